"""A simulated orchestrator, whose bad skill is stopped by an experiment. It runs no model.

It finds the server and an admin's token as `skillhold` does. All that it makes is in a workspace of
its own, and stays there until it is run again, or with --clean.
"""

import argparse
import io
import json
import os
import random
import sys
import time
import zipfile
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

URL = (os.environ.get("SKILLHOLD_URL") or "http://127.0.0.1:7420").rstrip("/")
WORKSPACE = "/v1/workspaces/skillhold-simulation"
PACK = f"{WORKSPACE}/packs/simulated"
AGENT = f"{WORKSPACE}/agents/simulated-coder"
EXPERIMENT = f"{WORKSPACE}/experiments/shorter"
ASSIGNMENTS = [{"agent": "simulated-coder"}]
SKILL = "simulated-fixing"
VERSIONS = {"1": "Fix the bug. Run the tests before you finish.", "2": "Fix the bug."}
MOST_RUNS = 600


def work(worker: dict[str, Any]) -> bool:
    """The worker. It knows nothing of its arm: only the text that it is served affects it."""
    load = f"/v1/delegations/{worker['id']}/skills/{SKILL}/load"
    text = call("POST", load, token=worker["token"])["content"]
    return random.random() < (0.8 if "Run the tests" in text else 0.4)


def run_task(number: int) -> None:
    """The orchestrator. It gives each task a run of its own, and reports how that went."""
    batch = {"run": f"task-{number}", "assignments": ASSIGNMENTS}
    [worker] = call("POST", f"{WORKSPACE}/delegations", batch)["delegations"]
    call("PUT", f"/v1/delegations/{worker['id']}/outcome", {"success": work(worker)})
    call("PUT", f"/v1/delegations/{worker['id']}/status", {"status": "completed"})


def set_up() -> None:
    """The curator. Version 1 is active, and half of the runs are to get version 2."""
    call("PUT", WORKSPACE, {"parent": os.environ.get("SKILLHOLD_WORKSPACE") or "default"})
    for version, text in VERSIONS.items():
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            head = f"---\nname: {SKILL}\ndescription: How to fix a bug.\n---\n"
            files.writestr(f"{SKILL}/SKILL.md", head + text)
        query = f"version={version}&activate={json.dumps(version == '1')}"
        call("POST", f"{PACK}/versions?{query}", archive.getvalue())
    call("PUT", AGENT, {"skills": [{"type": "skill", "id": SKILL}]})
    plan = call("POST", f"{WORKSPACE}/preflight", {"assignments": ASSIGNMENTS})
    for other in plan["assignments"][0]["experiments"]:
        sys.exit(f"Your experiment `{other['id']}` would count these runs. Use another server.")
    call("PUT", EXPERIMENT, {"candidate": {"packs": {"simulated": "2"}}, "windowSeconds": 2})


def simulate() -> None:
    print("Version 2 of a skill has lost the line about tests. Half of the runs get it.")
    for number in range(1, MOST_RUNS + 1):
        run_task(number)
        time.sleep(0.04)
        if number % 20 == 0:
            experiment = call("GET", EXPERIMENT)
            print(f"{number:3} tasks: {experiment['summary']}", flush=True)
            if experiment["reason"] == "worse":
                print("The experiment has stopped itself. New workers get version 1.")
                return
    sys.exit(f"Version 2 was not found worse in {MOST_RUNS} runs.")


def clean() -> None:
    """Deletes what an earlier simulation made, and nothing else."""
    if not call("GET", WORKSPACE, allow=(404,)):
        return
    call("POST", f"{EXPERIMENT}/stop", allow=(404, 409))
    while workers := call("GET", f"{WORKSPACE}/delegations?agent=simulated-coder")["items"]:
        for worker in workers:
            if worker["status"] in ("starting", "active"):
                call("PUT", f"/v1/delegations/{worker['id']}/status", {"status": "cancelled"})
            call("DELETE", f"/v1/delegations/{worker['id']}")
    for path in [EXPERIMENT, AGENT, PACK, WORKSPACE]:
        call("DELETE", path, allow=(404,))


def call(
    method: str, path: str, body: object = None, token: str = "", allow: tuple[int, ...] = ()
) -> Any:
    """The reply's JSON, or None if it has none or its status is among `allow`."""
    kind = "application/zip" if isinstance(body, bytes) else "application/json"
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token or own_token()}", "Content-Type": kind}
    try:
        with urlopen(Request(URL + path, data, headers, method=method), timeout=60) as reply:
            return json.loads(reply.read() or "null")
    except HTTPError as refusal:
        if refusal.code in allow:
            return None
        sys.exit(f"{method} {path}: {refusal.read().decode()}")
    except URLError as error:
        sys.exit(f"Cannot reach {URL}: {error.reason}. Is `skillhold serve` running?")


def own_token() -> str:
    env = os.environ.get
    if token := env("SKILLHOLD_TOKEN"):
        return token
    # This machine's admin token must never go to another.
    if urlsplit(URL).hostname in ("127.0.0.1", "::1", "localhost"):
        if token := env("SKILLHOLD_ADMIN_TOKEN"):
            return token
        usual = env("XDG_DATA_HOME") or Path.home() / ".local/share"
        if sys.platform == "darwin":
            usual = Path.home() / "Library/Application Support"
        if os.geteuid() == 0:
            usual = "/var/lib"
        folder = Path(env("SKILLHOLD_DATA_DIR") or Path(usual, "skillhold"))
        file = Path(env("SKILLHOLD_ADMIN_TOKEN_FILE") or folder / "admin-token")
        if file.is_file():
            return file.read_text().strip()
    sys.exit("There is no token. Start `skillhold serve`, or set SKILLHOLD_TOKEN to an admin's.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clean", action="store_true", help="only delete the last simulation")
    only_clean = parser.parse_args().clean
    clean()
    if not only_clean:
        set_up()
        simulate()
