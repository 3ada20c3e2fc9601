"""A library with a loud team and a quiet one, and the quiet one's work."""

import http.client
import json
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from scene import WORKSPACE, upload
from server import Server
from skills import Author

AGENTS = [f"agent-{number}" for number in range(5)]
STAGES = [f"stage-{number}" for number in range(5)]
WHOLE_LIBRARY = [{"type": "library"}]
LIBRARY_SIZE = 1300
# It only keeps a broken server from hanging the caller.
GUARD = 120


class Team:
    """A workspace, and a token of its own admin."""

    def __init__(self, server: Server, name: str, parent: str = "default") -> None:
        self.server, self.name, self.path = server, name, f"/v1/workspaces/{name}"
        server.api.send("PUT", self.path, {"parent": parent})
        request = {"name": name, "role": "admin", "workspace": name}
        self.token = server.api.send("POST", "/v1/tokens", request)["token"]

    def send(self, method: str, route: str, body: object = None) -> Any:
        return self.server.api.send(method, f"{self.path}/{route}", body, self.token)

    def delegate(self) -> Any:
        batch = {"assignments": [{"agent": "typical"}]}
        return self.send("POST", "delegations", batch)["delegations"][0]

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(urlsplit(self.server.api.url).netloc, timeout=GUARD)

    def status_of(self, method: str, path: str, body: object, token: str | None = None) -> int:
        """For a request that may be refused. A 429 must say when to try again."""
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with closing(self.connect()) as connection:
            headers = {"Authorization": f"Bearer {token or self.token}"}
            connection.request(method, path, content, headers)
            reply = connection.getresponse()
            reply.read()
        assert reply.status != 429 or reply.getheader("Retry-After")
        return reply.status


def fill_library(server: Server, author: Author, size: int = LIBRARY_SIZE) -> None:
    """Five agents that are granted all of it, five stages, and an agent with ten skills."""
    upload(server, "kit", author.archive(server.folder / "kit.tar", "kit", size, 1000))
    agents: dict[str, object] = {
        name: {"skills": WHOLE_LIBRARY, "systemPrompt": name} for name in AGENTS
    }
    agents["typical"] = {"skills": [{"type": "skill", "id": f"kit-{n}"} for n in range(10)]}
    stages: dict[str, object] = {name: {} for name in STAGES}
    config = {"agents": agents, "capabilities": {"stages": stages}}
    server.api.send("PUT", f"{WORKSPACE}/config", config)


def add_empty_teams(server: Server, count: int) -> list[str]:
    paths = [f"/v1/workspaces/empty-{number}" for number in range(count)]
    for path in paths:
        server.api.send("PUT", path, {})
    return paths


def edit_root(server: Server) -> None:
    """Changes one skill, which every agent of every team is then checked against."""
    skill = f"---\nname: edited\ndescription: Edited.\n---\n{time.monotonic_ns()}\n"
    server.api.fetch(f"{WORKSPACE}/skills/edited", method="PUT", body=skill.encode())


def work_beside(team: Team, noise: Callable[[], object]) -> dict[str, list[float]]:
    """Sees workers through until `noise` ends, and returns the seconds that each step took.

    A step that is refused raises an error.
    """
    seconds: dict[str, list[float]] = defaultdict(list)

    def step(name: str, method: str, path: str, body: object, token: str) -> Any:
        began = time.perf_counter()
        reply = team.server.api.send(method, path, body, token)
        seconds[name].append(time.perf_counter() - began)
        return reply

    batch = {"assignments": [{"agent": "typical"}]}
    # With a definition of its own, it resolves again after each revocation.
    team.send("PUT", "bundles/own", {"skills": []})
    revocation = f"{team.path}/revocations/names/kit-9"
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(noise)
        while not (seconds and running.done()):
            made = step("dispatch", "POST", f"{team.path}/delegations", batch, team.token)
            worker = made["delegations"][0]
            path = f"/v1/delegations/{worker['id']}"
            step("manifest", "GET", f"{path}/manifest", None, worker["token"])
            step("load", "POST", f"{path}/skills/kit-0/load", None, worker["token"])
            step("cancellation", "PUT", f"{path}/status", {"status": "cancelled"}, team.token)
            step("revocation", "PUT", revocation, {"reason": "A drill."}, team.token)
            team.server.api.send("DELETE", revocation, None, team.token)
        running.result()
    return seconds
