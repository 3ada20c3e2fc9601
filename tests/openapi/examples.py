"""Runs both example orchestrators, and holds what they print against the server's record."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

from server import DIRECT, ROOT, Api, Server

WORKSPACE = "/v1/workspaces/default"
PYTHON, TYPESCRIPT = map(Path, sys.argv[1:])
EXAMPLES = {
    "Python": [sys.executable, str(PYTHON / "orchestrator.py")],
    "TypeScript": ["node", str(TYPESCRIPT / "orchestrator.ts")],
}


def check_nothing_was_dropped() -> None:
    paths = json.loads((ROOT / "openapi" / "openapi.json").read_text())["paths"]
    wanted = {operation["operationId"] for item in paths.values() for operation in item.values()}
    modules = {module.stem for module in PYTHON.glob("skillhold_client/api/*/*.py")}
    assert wanted <= modules, f"The Python client lacks {wanted - modules}"
    types = set(re.findall(r'operations\["(\w+)"\]', (TYPESCRIPT / "skillhold.d.ts").read_text()))
    assert wanted <= types, f"The TypeScript client lacks {wanted - types}"
    print(f"both clients have all {len(wanted)} operations")


def run(command: list[str], url: str, token: str) -> subprocess.CompletedProcess[str]:
    env = {"PATH": os.environ["PATH"], "SKILLHOLD_URL": url, "SKILLHOLD_TOKEN": token}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert not any(part in done.stdout + done.stderr for part in token.split()), "A token was shown"
    return done


def key_is_taken(api: Api, key: str) -> bool:
    request = urllib.request.Request(
        f"{api.url}{WORKSPACE}/delegations",
        json.dumps({"assignments": [{"agent": "starter"}]}).encode(),
        {
            "Authorization": f"Bearer {api.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": key,
        },
    )
    try:
        DIRECT.open(request).close()
    except urllib.error.HTTPError as refusal:
        return bool(json.load(refusal)["code"] == "idempotency_key_reused")
    return False


def check_delegation(api: Api, command: list[str], token: str) -> None:
    done = run(command, api.url, token)
    assert done.returncode == 0, done.stderr
    job = api.send("GET", f"{WORKSPACE}/delegations?newestFirst=true")["items"][0]
    place = f"/v1/delegations/{job['id']}"
    skills = api.send("GET", f"{place}/manifest")["skills"]
    first, *others = names = [skill["name"] for skill in skills]

    # The output is known to the letter, so it holds no worker token either.
    assert done.stderr == "", done.stderr
    assert done.stdout.splitlines() == [
        f"delegation: {job['id']}",
        f"catalog: {', '.join(names)}",
        f"revision: {skills[0]['revision']}",
        f"loaded: {first}",
        f"unused: {', '.join(others)}",
    ], done.stdout

    history = api.send("GET", place)["statusHistory"]
    assert [step["status"] for step in history] == ["starting", "active", "completed"], history
    activity = api.send("GET", f"{place}/activity")
    assert activity["loadedSkillNames"] == [first], activity
    assert activity["unusedSkillNames"] == others, activity
    assert activity["served"] == {"calls": 1, "failed": 0}, activity
    [event] = api.send("GET", f"{place}/activity/events")["items"]
    assert (event["kind"], event["skill"], event["actor"]) == ("load", first, "worker"), event
    assert key_is_taken(api, job["run"]), "The dispatch had no idempotency key"


def check_refusals(api: Api, command: list[str], token: str) -> None:
    before = api.send("GET", f"{WORKSPACE}/delegations")
    for agent, given, causes in [
        ("broken", token, ["preflight_failed", "skill_not_available", "mcp_server_required"]),
        ("starter", token[:-1], ["unauthenticated"]),
        ("starter", f"{token}\n{token}", ["SKILLHOLD_TOKEN"]),
        ("starter", "", ["SKILLHOLD_TOKEN"]),
    ]:
        done = run([*command, agent], api.url, given)
        assert (done.returncode, done.stdout) == (1, ""), done
        assert all(cause in done.stderr for cause in causes), done.stderr
    assert api.send("GET", f"{WORKSPACE}/delegations") == before


check_nothing_was_dropped()
with Server() as server:
    api = server.api
    server.run("push", ROOT / "starter", "--pack", "starter")
    broken = {"skills": [{"type": "skill", "id": "absent"}], "mcpServers": [{"id": "github"}]}
    api.send("PUT", f"{WORKSPACE}/agents/broken", broken)
    role = {"name": "example", "role": "orchestrator", "workspace": "default"}
    token = api.send("POST", "/v1/tokens", role)["token"]
    for language, command in EXAMPLES.items():
        check_delegation(api, command, token)
        check_refusals(api, command, token)
        print(f"{language}: the server's record agrees, and refusals show their causes")
