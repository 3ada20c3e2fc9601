"""What one team can do to a shared server.

Each function prepares its noise, and returns it. A noise runs until it ends by itself, and raises
an error if the loud team is answered wrongly.
"""

import io
import json
import os
import select
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from typing import Any

from teams import AGENTS, WHOLE_LIBRARY, Team, add_empty_teams, edit_root

Noise = Callable[[], None]
KIB, MIB = 1 << 10, 1 << 20
# How long slow clients keep it up, in seconds.
DAWDLE = 4


def at_once(count: int, request: Callable[[int], int]) -> None:
    with ThreadPoolExecutor(count) as pool:
        statuses = set(pool.map(request, range(count)))
    assert statuses <= {200, 201, 429}, statuses


def report(first: int, name: Callable[[int], str]) -> bytes:
    """3,000 events of 64 names each, in a little under 4 MiB."""
    events = [
        {
            "id": str(first + event),
            "kind": "load",
            "ok": True,
            "skills": [name(64 * event + place) for place in range(64)],
        }
        for event in range(3000)
    ]
    return json.dumps({"events": events}).encode()


def report_path(worker: Any) -> str:
    return f"/v1/delegations/{worker['id']}/activity/events"


def archive(files: dict[str, bytes]) -> bytes:
    """A zip with a skill for each file."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(f"{name}/SKILL.md", f"---\nname: {name}\ndescription: Big.\n---\nB.\n")
            packed.writestr(f"{name}/data", content)
    return output.getvalue()


def begin(team: Team, method: str, path: str, length: int, token: str = "") -> HTTPConnection:
    """Sends a request's head alone."""
    connection = team.connect()
    connection.putrequest(method, path)
    connection.putheader("Authorization", f"Bearer {token or team.token}")
    connection.putheader("Content-Length", str(length))
    connection.endheaders()
    return connection


def until_idle(team: Team) -> None:
    while b'heavy_jobs{kind="upload"} 0' not in team.server.api.fetch("/metrics"):
        time.sleep(0.1)


def large_reports(team: Team) -> Noise:
    """One worker sends 20 large reports at once"""
    batch = {"assignments": [{"agent": AGENTS[0]}]}
    worker = team.send("POST", "delegations", batch)["delegations"][0]
    bodies = [report(3000 * number, lambda place: f"kit-{place % 64}") for number in range(20)]
    path, token = report_path(worker), worker["token"]
    return lambda: at_once(20, lambda n: team.status_of("POST", path, bodies[n], token))


def writers(team: Team) -> Noise:
    """20 writers wait behind one slow change"""
    slow = {"agents": {f"wide-{number}": {"skills": WHOLE_LIBRARY} for number in range(800)}}

    def write(number: int) -> int:
        if number == 0:
            return team.status_of("PUT", f"{team.path}/config", slow)
        time.sleep(0.2)
        return team.status_of("PUT", f"{team.path}/bundles/bundle-{number}", {"skills": []})

    return lambda: at_once(21, write)


def slow_uploads(team: Team) -> Noise:
    """Four uploads and four logs arrive at 8 KiB a second"""
    worker = team.delegate()
    log = f"/v1/delegations/{worker['id']}/activity/dsh-log"

    def noise() -> None:
        with ExitStack() as stack:
            paths = [f"{team.path}/packs/slow/versions", log] * 4
            slow = [stack.enter_context(closing(begin(team, "POST", to, MIB))) for to in paths]
            for _ in range(8 * DAWDLE):
                for connection in slow:
                    connection.send(b"PK\x03\x04".ljust(KIB))
                time.sleep(1 / 8)

    return noise


def abandoned_uploads(team: Team) -> Noise:
    """60 clients upload a zip that unpacks to 100 MiB, and disconnect"""
    body = archive({f"big-{n}": bytes([n]) * (20 * MIB) for n in range(5)})

    def noise() -> None:
        for _ in range(60):
            with closing(begin(team, "POST", f"{team.path}/packs/big/versions", len(body))) as sent:
                sent.send(body)
                time.sleep(0.03)
        until_idle(team)

    return noise


def slow_downloads(team: Team) -> Noise:
    """20 slow downloads of one 24 MiB archive"""
    versions = f"{team.path}/packs/large/versions"
    body = archive({"large": os.urandom(24 * MIB)})
    assert team.status_of("POST", f"{versions}?version=1", body) == 201

    def noise() -> None:
        with ExitStack() as stack:
            requests = (begin(team, "GET", f"{versions}/1/archive", 0) for _ in range(20))
            sockets = [stack.enter_context(closing(request)).sock for request in requests]
            for _ in range(8 * DAWDLE):
                for socket in select.select(sockets, [], [], 0)[0]:
                    socket.recv(KIB)
                time.sleep(1 / 8)

    return noise


def previews(team: Team) -> Noise:
    """100 empty teams each preview five library-wide agents"""
    teams = add_empty_teams(team.server, 100)
    paths = [f"{path}/agents/{agent}/effective" for path in teams for agent in AGENTS]

    def noise() -> None:
        with ThreadPoolExecutor(10) as pool:
            assert all(pool.map(lambda path: bool(team.server.api.fetch(path)), paths))

    return noise


def root_edits(team: Team) -> Noise:
    """Edits at the root, over 300 empty teams"""
    add_empty_teams(team.server, 300)

    def noise() -> None:
        for _ in range(30):
            edit_root(team.server)

    return noise


def made_up_names(team: Team) -> Noise:
    """A cancelled worker reports 192,000 made-up names"""
    worker = team.delegate()
    status = f"/v1/delegations/{worker['id']}/status"
    assert team.status_of("PUT", status, {"status": "cancelled"}) == 200
    body = report(0, lambda place: f"made-up-{place}")
    return lambda: at_once(
        1, lambda _: team.status_of("POST", report_path(worker), body, worker["token"])
    )


def large_preflights(team: Team) -> Noise:
    """40 preflights at once, with replies of 27 MB"""
    batch = {"assignments": [{"agent": AGENTS[0]}] * 76}
    return lambda: at_once(40, lambda _: team.status_of("POST", f"{team.path}/preflight", batch))


def many_workspaces(team: Team) -> Noise:
    """Six workspaces of one team each diagnose 100 library-wide agents"""
    wide = {"agents": {f"wide-{number}": {"skills": WHOLE_LIBRARY} for number in range(100)}}
    team.send("PUT", "config", wide)
    below = [Team(team.server, f"below-{number}", team.name) for number in range(6)]
    for workspace in below:
        workspace.send("PUT", "bundles/own", {"skills": []})
    return lambda: at_once(
        6, lambda n: below[n].status_of("GET", f"{below[n].path}/diagnostics", b"")
    )


ALL = [
    large_reports,
    writers,
    slow_uploads,
    abandoned_uploads,
    slow_downloads,
    previews,
    root_edits,
    made_up_names,
    large_preflights,
    many_workspaces,
]
