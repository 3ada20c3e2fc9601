"""Runs this build beside release 0.1.0, whose binary is the argument. Put bench/ on PYTHONPATH."""

import json
import re
import shlex
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError

from lab import write_skill

from server import ROOT, Server

RELEASE = "804a2b0"
HOME = "/v1/workspaces/default"
WORKERS, SECONDS = 8, 5
FLAGS = ["--allow-source", "file:///nowhere", "--allow-webhook", "http://127.0.0.1:9"]


def status_of(server, method, path, body=None, token=None):
    try:
        server.api.send(method, path, body, token)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)["code"]
    return "ok"


def dispatch(server, batch=(), **assignment):
    request = {**dict(batch), "assignments": [{"agent": "coder", **assignment}]}
    return server.api.send("POST", f"{HOME}/delegations", request)["delegations"][0]


def push(server, body, *flags):
    write_skill(server.folder / "kit", "alpha", body)
    write_skill(server.folder / "kit", "beta", "Beta.")
    server.command("push", server.folder / "kit", *flags)


@contextmanager
def replicas(binary):
    """The old release with an agent `coder`, and this build on its database, not yet started."""
    with Server(binary=binary) as old:
        push(old, "Edit 0.", "--version", "1")
        old.command("grant", "pack:kit", "--agent", "coder")
        new = old.replica()
        new.flags = FLAGS
        try:
            yield old, new
        finally:
            if new.api.url:
                new.stop()


def run_old_readme(binary):
    readme = subprocess.check_output(["git", "show", f"{RELEASE}:README.md"], cwd=ROOT, text=True)
    commands = re.findall(r"^skillhold (?!serve)(.*)", readme, re.MULTILINE)
    with Server() as server:
        server.command("push", ROOT / "starter", "--pack", "starter")
        write_skill(server.folder / "path/to/skills", "deploy", "Take care.")
        for command in commands:
            words = [binary, *shlex.split(command)]
            subprocess.run(
                words, env=server.env, cwd=server.folder, stdout=subprocess.PIPE, check=True
            )
    print(f"The old command line ran the {len(commands)} commands of its README.")


def push_to_old_server(binary):
    with replicas(binary) as (old, new):
        for body in ["Edit 1.", "Edit 2."]:
            push(new, body)
            assert old.api.send("GET", f"{HOME}/skills/alpha")["content"] == body
    print("The new command line pushed to the old server.")


def see_workers_through(servers, stop):
    """Each step goes to the next replica. Any refusal raises."""
    done = []
    while not stop.is_set():
        first, second = servers[len(done) % len(servers)], servers[(len(done) + 1) % len(servers)]
        made = dispatch(first)
        job, token = f"/v1/delegations/{made['id']}", made["token"]
        second.api.send("PUT", f"{job}/status", {"status": "active"})
        loads = [one.api.send("POST", f"{job}/skills/alpha/load", token=token) for one in servers]
        assert all(load["content"] == loads[0]["content"] for load in loads), loads
        first.api.send("PUT", f"{job}/status", {"status": "completed"})
        done.append((job, len(loads)))
    return done


def change_and_see(writer, reader, number):
    push(writer, f"Edit {number}.")
    made = dispatch(reader)
    load = f"/v1/delegations/{made['id']}/skills/%s/load"
    assert reader.api.send("POST", load % "alpha")["content"] == f"Edit {number}."
    writer.command("revoke", "beta", "--reason", "A trial.")
    assert status_of(reader, "POST", load % "beta") == (410, "skill_revoked")
    writer.command("revocation", "lift", "beta")
    assert status_of(reader, "POST", load % "beta") == "ok"


def serve_through_migration(binary):
    with replicas(binary) as (old, new), ThreadPoolExecutor(WORKERS) as pool:
        servers, stop, edits = [old], threading.Event(), 0
        workers = [pool.submit(see_workers_through, servers, stop) for _ in range(WORKERS)]
        try:
            time.sleep(SECONDS)
            new.start()
            servers.append(new)
            end = time.monotonic() + SECONDS
            while time.monotonic() < end or edits < 2:
                edits += 1
                change_and_see(servers[edits % 2], servers[1 - edits % 2], edits)
        finally:
            stop.set()
        done = [job for worker in workers for job in worker.result()]
        for job, loads in done:
            for server in servers:
                assert server.api.send("GET", job)["status"] == "completed", job
                assert server.api.send("GET", f"{job}/activity")["served"]["calls"] == loads, job
        theirs, ours = (server.api.send("GET", f"{HOME}/usage")["items"] for server in servers)
        assert [{key: row[key] for key in theirs[0]} for row in ours] == theirs
        new.command("verify")
    print(f"Both served {len(done)} workers and saw {edits} edits, and lost nothing.")


def make_child(server):
    parent = dispatch(server)["id"]
    server.api.send("POST", f"/v1/delegations/{parent}/children", {"assignments": [{}]})


def reject(server):
    push(server, "Unwanted.", "--version", "2", "--no-activate")
    server.command("review", "reject", "kit", "2")


SHUTTING_OUT = [
    lambda server: dispatch(server, {"leaseSeconds": 60}),
    make_child,
    reject,
    "preflight coder --on-behalf-of ada",
    "preflight coder --max-children 1",
    "grant alpha --agent other --with-required",
    "token create ada --role member",
    "experiment start trial --remove beta",
    "pack require kit scan",
    lambda server: server.api.send("PUT", f"{HOME}/packs/far/source", {"url": FLAGS[1]}),
    f"webhook put ci {FLAGS[3]}",
    "finish-upgrade",
]


def shut_out(binary):
    """By each thing that docs/upgrading.md lists."""
    for use in SHUTTING_OUT:
        with replicas(binary) as (old, new):
            new.start()
            job = f"/v1/delegations/{dispatch(new, onBehalfOf='ada')['id']}"
            new.api.send("PUT", f"{job}/outcome", {"success": True})
            assert status_of(old, "GET", job) == "ok"
            use(new) if callable(use) else new.command(*use.split())
            for path in [job, "/readyz"]:
                assert status_of(old, "GET", path) == (503, "server_outdated"), use
            again = [binary, "serve", "--listen", "127.0.0.1:0"]
            start = subprocess.run(again, env=new.env, capture_output=True, text=True, timeout=60)
            assert start.returncode != 0 and "newer" in start.stderr, start.stderr
    print(f"Each of {len(SHUTTING_OUT)} features shut the old release out.")


if __name__ == "__main__":
    for check in [run_old_readme, push_to_old_server, serve_through_migration, shut_out]:
        check(Path(sys.argv[1]).resolve())
