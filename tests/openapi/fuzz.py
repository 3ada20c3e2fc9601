"""Runs schemathesis on a new server, and checks that each operation succeeded at least once."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import outside

from server import ROOT, Server

HERE = Path(__file__).resolve().parent
DOCUMENT = ROOT / "openapi" / "openapi.json"
CONFIG = HERE / "schemathesis.toml"

paths = json.loads(DOCUMENT.read_text())["paths"]
operations = {operation["operationId"] for item in paths.values() for operation in item.values()}
for rule in tomllib.loads(CONFIG.read_text())["operations"]:
    if rule.get("enabled") is False:
        operations.remove(rule["include-operation-id"])

with (
    outside.repository() as repository,
    outside.receiver() as receiver,
    Server(
        *["--allow-source", repository, "--allow-webhook", receiver, "--oidc-issuer", receiver],
        *["--oidc-audience", "skillhold", "--oidc-cli-client-id", "skillhold-cli"],
    ) as server,
):
    log = server.folder / "statuses"
    log.touch()
    # Nothing else is passed on, so no proxy takes the requests off this machine.
    env = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(ROOT / "bench"),
        "RECEIVER_URL": receiver,
        "REPOSITORY_URL": repository,
        "SCHEMATHESIS_HOOKS": str(HERE / "hooks.py"),
        "SKILLHOLD_URL": server.api.url,
        "SKILLHOLD_TOKEN": server.api.token,
        "STATUS_LOG": str(log),
    }
    command = ["schemathesis", "--config-file", str(CONFIG), "run", str(DOCUMENT)]
    command += ["--url", server.api.url, "--seed", sys.argv[1]]
    done = subprocess.run(command, env=env, cwd=server.folder, timeout=1200)
    replies = [line.split() for line in log.read_text().splitlines()]

successes = [operation for operation, status in replies if status.startswith("2")]
print(f"{len(successes)} of {len(replies)} requests succeeded, on {len(set(successes))} operations")
if unreached := operations - set(successes):
    sys.exit(f"No request succeeded on {sorted(unreached)}. Give them what they need in hooks.py.")
sys.exit(done.returncode)
