"""Writes down what the release build promises for good, in a folder named after its version.

Run it once for each release, with bench/ on PYTHONPATH. `cargo test` holds later code to it.
"""

import hashlib
import http.client
import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import lab

from server import ROOT, Server

SKILLS = Path(__file__).with_name("skills")
HOME, TEAM = "/v1/workspaces/default", "/v1/workspaces/team"
ODD_PATH = "参考/50% #1.md"
# Wording may improve, and a token is new each time.
FREE_FIELDS = {"detail", "title", "message", "summary", "requestId", "token", "tokenExpiresAt"}
# The one thing that no route can do: make tokens, plans, keys and sessions outlast the tests.
LASTING = """
    UPDATE delegations SET token_expires_at = '2999-01-01' WHERE token_expires_at IS NOT NULL;
    UPDATE worker_tokens SET expires_at = '2999-01-01';
    UPDATE plans SET expires_at = '2999-01-01';
    UPDATE console_sessions SET expires_at = '2999-01-01';
    UPDATE dispatches SET created_at = '2999-01-01';
"""


def send(server, token, request, body=None, headers=()):
    connection = http.client.HTTPConnection(server.api.url.removeprefix("http://"))
    headers = {"Authorization": f"Bearer {token}", **dict(headers)}
    connection.request(*request.split(), body and body.encode(), headers)
    reply = connection.getresponse()
    return reply, reply.read()


def promised(value):
    if isinstance(value, dict):
        free = FREE_FIELDS | ({"url"} if "token" in value else set())
        return {key: promised(field) for key, field in value.items() if key not in free}
    return [promised(item) for item in value] if isinstance(value, list) else value


def harness_log():
    """A call that has its result, and then one that waits for it. The last line is that result."""
    lines = [{"type": "session", "version": 0, "id": "child-1"}]
    for name in ["triage", "host-only"]:
        call = {"turn": 1, "callId": name, "name": "skill", "arguments": json.dumps({"name": name})}
        result = {"message": {"content": [{"isError": False}]}}
        for kind, data in [("tool/call", call), ("tool/result", result)]:
            seq = len(lines) - 1
            event = {"type": kind, "seq": seq, "time": 1_790_000_000_000 + seq, "data": data}
            lines.append({**event, "surfaceOp": "append", "sourceEventSeqs": [max(seq - 1, 0)]})
    return [json.dumps(line) + "\n" for line in lines]


def fill_library(server):
    """Adds the files that git would not keep as they are."""
    folder = shutil.copytree(SKILLS, server.folder / "kit")
    (folder / "triage" / ODD_PATH).parent.mkdir()
    (folder / "triage" / ODD_PATH).write_text("Notes.\n")
    (folder / "triage/logo.bin").write_bytes(bytes(range(256)))
    for name, encoding in [("wide", "utf-16"), ("han", "gb18030")]:
        (folder / name).mkdir()
        text = f"---\r\nname: {name}\r\ndescription: 审查数据库\r\n---\r\n先看索引。\r\n"
        (folder / name / "SKILL.md").write_bytes(text.encode(encoding))
    server.command("push", folder, "--version", "1")
    with (folder / "triage/SKILL.md").open("a") as file:
        file.write("\nClose what is a duplicate.\n")
    server.command("push", folder, "--version", "2")
    server.command("push", folder / "wide", "--pack", "staged", "--no-activate")
    server.command("workspace", "create", "team")
    server.command("skill", "put", folder / "triage/labels", "--workspace", "team")
    server.command("apply", "-f", SKILLS.with_name("team.yaml"), "--workspace", "team")
    server.api.send("PUT", f"{HOME}/packs/kit/watcher", {"ok": False, "detail": "It is gone."})


def fill_history(server, tokens):
    """Returns the requests to record, each as its caller, its line, its body and its key."""
    api, log = server.api, harness_log()
    assignment = {"agent": "coder", "stage": "review", "allowUserInvocation": True}
    first = {**assignment, "sessionId": "child-1", "objective": "Sort.", "metadata": {"a": "\0"}}
    batch = {"run": "r-1", "availableMcpServers": ["github"], "assignments": [first, assignment]}
    dispatch = (f"POST {TEAM}/delegations", json.dumps(batch))
    made = send(server, tokens["orchestrator"], *dispatch, {"Idempotency-Key": "once"})[1]
    live, ended = json.loads(made)["delegations"]
    job, done = (f"/v1/delegations/{delegation['id']}" for delegation in (live, ended))
    tokens["worker"] = live["token"]
    tokens["second worker"] = api.send("POST", f"{job}/token", {})["token"]
    plan = api.send("POST", f"{TEAM}/preflight", {"assignments": [{"agent": "triager"}]})

    api.send("PUT", f"{job}/status", {"status": "active", "reason": "Two\nlines."})
    for name in ["triage", "absent"]:
        send(server, live["token"], f"POST {job}/skills/{name}/load")
    api.fetch(f"{job}/skills/triage/files/sort.sh", live["token"])
    report = {"events": [{"id": "c-1", "kind": "load", "skills": ["wide"], "ok": True}]}
    api.send("POST", f"{job}/activity/events", report, live["token"])
    api.fetch(f"{job}/activity/dsh-log", live["token"], "POST", "".join(log[:-1]).encode())
    api.fetch(f"{done}/archive", ended["token"])
    api.send("PUT", f"{done}/status", {"status": "completed"})
    revision = api.send("GET", f"{TEAM}/skills/triage")["revision"]
    retired = api.send("GET", f"{TEAM}/skills/retired")["revision"]
    api.send("PUT", f"{TEAM}/revocations/revisions/{retired}", {"reason": "It is wrong."})
    api.send("PUT", f"{HOME}/revocations/names/unwritten", {"reason": "Reserved."})

    reads = {
        "/v1/": "tokens workspaces",
        f"{HOME}/": "packs packs/kit/versions packs/kit/versions/1 packs/kit/versions/1/archive "
        "audit diagnostics",
        f"{TEAM}/": "config skills skills/triage skills/han skills/wide catalog agents bundles "
        "agents/coder/effective?stage=review revocations audit delegations usage "
        f"usage?groupBy=agent,pack,day revisions/{revision} revisions/{revision}/exposure",
        "/v1/delegations/": live["id"],
        f"{job}/": "capabilities drift explain?skill=manual activity activity/events",
        f"{done}/": "activity",
    }
    served = f"""manifest catalog?render=true search?q=database skills/triage/files
        skills/triage/files/{quote(ODD_PATH)}
        skills/triage/files/logo.bin skills/wide/files/SKILL.md archive plugin.zip
        .well-known/agent-skills/index.json"""
    return [
        *(("admin", f"GET {base}{read}") for base in reads for read in reads[base].split()),
        *(("worker", f"GET {job}/{route}") for route in served.split()),
        *(
            ("second worker", f"POST {job}/skills/{name}/load?render=true")
            for name in ["triage", "wide", "han", "manual", "retired"]
        ),
        ("worker", f"POST {job}/skills/manual/load?invoker=user"),
        ("worker", f"GET {done}/manifest"),
        ("worker", f"POST {job}/activity/events", json.dumps(report)),
        ("worker", f"POST {job}/activity/dsh-log", log[0] + log[-1]),
        ("admin", f"GET {job}/activity"),
        ("orchestrator", *dispatch, "once"),
        ("orchestrator", f"POST {TEAM}/delegations", json.dumps({"planId": plan["planId"]})),
    ]


def exchange(server, tokens, caller, request, body=None, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    reply, content = send(server, tokens[caller], request, body, headers)
    found = {"as": caller, "request": request, "body": body, "idempotencyKey": key}
    found = {**{name: value for name, value in found.items() if value}, "status": reply.status}
    if (
        request.endswith("/manifest")
        and reply.status == 200
        or "json" not in reply.headers["Content-Type"]
    ):
        return {**found, "sha256": hashlib.sha256(content).hexdigest()}
    value = promised(json.loads(content))
    if request == f"GET {lab.LAB}/events":
        # This cursor holds the day on which it was given.
        del value["nextCursor"]
    if reply.status == 201:
        # A new delegation has new ids.
        kept = ["agent", "label", "snapshot"]
        value = {"delegations": [{key: made[key] for key in kept} for made in value["delegations"]]}
    return {**found, "json": value}


def dump(server):
    """As plain statements, so that a test needs no psql to load it."""
    flags = ["--no-owner", "--no-privileges", "--no-toast-compression", "--column-inserts"]
    text = subprocess.check_output(["pg_dump", *flags, server.database_url()], text=True)
    lines = text.split("\n")
    return "\n".join(line for line in lines if not line.startswith(("\\restrict", "\\unrestrict")))


def main():
    with Server() as server:
        folder = Path(__file__).with_name(server.command("--version").split()[-1])
        if folder.exists():
            sys.exit(f"{folder.name} is recorded already. Raise the version in Cargo.toml.")
        fill_library(server)
        tokens = {}
        for role, workspace in [("admin", "default"), ("orchestrator", "team")]:
            request = {"name": role, "role": role, "workspace": workspace}
            tokens[role] = server.api.send("POST", "/v1/tokens", request)["token"]
        requests = [*lab.Lab(server, tokens).fill(), *fill_history(server, tokens)]
        signed_in = send(server, "", "POST /console/login", f"token={tokens['admin']}")[0]
        server.sql(LASTING + lab.LASTING)

        folder.mkdir()
        (folder / "database.sql").write_text(dump(server))
        server.command("backup", folder / "database.backup")
        (folder / "database.backup").chmod(0o644)
        replies = {
            "tokens": tokens,
            "cookie": signed_in.headers["Set-Cookie"].split(";")[0],
            "exchanges": [exchange(server, tokens, *request) for request in requests],
        }
        text = json.dumps(replies, indent=1, ensure_ascii=False)
        (folder / "replies.json").write_text(text + "\n")
        (folder / "openapi.json").write_text(server.command("openapi"))
        shutil.copy(ROOT / "docs/reference.md", folder)


if __name__ == "__main__":
    main()
