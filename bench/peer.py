"""MLflow's Skill Registry, on the same PostgreSQL. Its read checks no grant and records nothing."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial

from figures import Figure, Plan
from scene import CATALOG, SKILL_SIZE, Scene, push, search_for
from server import ROOT, Server
from serving import CLIENTS
from skills import Author
from tools import Request, free_port, listening, timed, wrk

VENV = ROOT / "target" / "bench" / "mlflow"
PACKAGES = ["mlflow==3.18.2", "psycopg2-binary==2.9.13"]
SETTINGS = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "DO_NOT_TRACK": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
}
REGISTER = """
import json, pathlib, sys, time
from mlflow.genai import register_skill
began = time.perf_counter()
versions = [register_skill(source=str(folder)) for folder in pathlib.Path(sys.argv[1]).iterdir()]
seconds = time.perf_counter() - began
print(json.dumps([seconds, [version.source.artifact_path for version in versions]]))
"""


def mlflow(plan: Plan, author: Author) -> list[Figure]:
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run(
        [VENV / "bin/pip", "install", "-q", "--disable-pip-version-check", *PACKAGES], check=True
    )
    count, port = 1000 // plan.shrink, free_port()
    reads = Figure("Recorded load, against MLflow's read", "/s", least=15)
    imports = Figure(f"Import of {count:,} skills, against MLflow's", "skills/s", least=30)

    with Server() as server:
        scene = Scene(server, author)
        server.sql("CREATE DATABASE mlflow")
        store = server.database_url("mlflow").replace("postgresql:", "postgresql+psycopg2:")
        command = [
            str(VENV / "bin/mlflow"),
            "server",
            "--host=127.0.0.1",
            f"--port={port}",
            "--workers=2",
        ]
        command += [
            f"--backend-store-uri={store}",
            f"--artifacts-destination={server.folder / 'artifacts'}",
        ]
        env = {
            "PATH": f"{VENV / 'bin'}:{os.environ['PATH']}",
            "HOME": str(server.folder),
            **SETTINGS,
        }
        with listening(command, port, env) as url:
            wrk(url, [Request("GET", "/health", "-")], server.folder, 4, 5)
            for number in range(plan.rounds):
                pack = f"round-{number}"
                archive, folder = (
                    author.archive(server.folder / "round.tar", pack, count, SKILL_SIZE),
                    server.folder / pack,
                )
                shutil.unpack_archive(archive, folder)
                script = [str(VENV / "bin/python"), "-c", REGISTER, str(folder)]
                output = subprocess.check_output(
                    script, env={**env, "MLFLOW_TRACKING_URI": url}, stderr=subprocess.DEVNULL
                )
                seconds, paths = json.loads(output.splitlines()[-1])
                imports.baselines.append(count / seconds)
                # Until the reply, as for MLflow, which indexes no text.
                imports.values.append(count / timed(partial(push, server, pack, folder)))

                search_for(server, f"{pack}-0")

                # As many different files as the workers load.
                paths = [path.removeprefix("mlflow-artifacts:/") for path in paths[:CATALOG]]
                files = [
                    Request("GET", f"/api/2.0/mlflow-artifacts/artifacts/{path}/SKILL.md", "-")
                    for path in paths
                ]
                server.sql("ANALYZE;\n\\connect mlflow\nANALYZE")
                if number == 0:
                    wrk(url, files, server.folder, CLIENTS, 5)
                    scene.loads(CLIENTS, 1)
                reads.baselines.append(wrk(url, files, server.folder, CLIENTS, plan.seconds).rate)
                reads.values.append(scene.loads(CLIENTS, plan.seconds).rate)
    return [reads, imports]
