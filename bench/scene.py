"""A server with skills, agents and workers, and loads that are checked against the record."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from server import Server
from skills import Author
from tools import Load, Request, wrk

WORKSPACE = "/v1/workspaces/default"
SKILL_SIZE = 8000
# So many descriptions make a catalog of about 8 KB.
CATALOG = 30
ROOMY = ["--max-upload=4GiB", "--max-unpacked=4GiB"]


def upload(server: Server, pack: str, archive: Path) -> None:
    """Returns once its first skill, which has the pack's name and `-0`, is found."""
    with archive.open("rb") as body:
        server.api.fetch(f"{WORKSPACE}/packs/{pack}/versions", method="POST", body=body)
    search_for(server, f"{pack}-0")


def search_for(server: Server, name: str) -> None:
    hits = server.api.send("GET", f"{WORKSPACE}/search?q={name}")["hits"]
    if name not in [hit["name"] for hit in hits]:
        sys.exit(f"{name} was imported, and a search does not find it.")


def push(server: Server, pack: str, folder: Path) -> None:
    """As a user does it: the command reads the folder, and sends it."""
    server.command("push", folder, "--pack", pack)


def searches(server: Server, author: Author) -> list[Request]:
    request = {"name": "searcher", "role": "reader", "workspace": "default"}
    token = server.api.send("POST", "/v1/tokens", request)["token"]
    return [
        Request("GET", f"{WORKSPACE}/search?q={quote(author.query())}", token) for _ in range(1000)
    ]


class Scene:
    def __init__(self, server: Server, author: Author, workers: int = 1000) -> None:
        self.server, self.api = server, server.api
        upload(server, "kit", author.archive(server.folder / "kit.tar", "kit", 1000, SKILL_SIZE))
        for agent, count in [("ten", 10), ("typical", CATALOG), ("thousand", 1000)]:
            grants = [{"type": "skill", "id": f"kit-{number}"} for number in range(count)]
            self.api.send("PUT", f"{WORKSPACE}/agents/{agent}", {"skills": grants})
        request = {"name": "bench", "role": "orchestrator", "workspace": "default"}
        self.token = self.api.send("POST", "/v1/tokens", request)["token"]
        batch = {"assignments": [{"agent": "typical"}] * 100}
        self.workers: list[Any] = []
        while len(self.workers) < workers:
            self.workers += self.api.send("POST", f"{WORKSPACE}/delegations", batch)["delegations"]

    def requests(self, method: str, route: str) -> list[Request]:
        """One from each worker, with its own token."""
        return [
            Request(
                method,
                f"/v1/delegations/{worker['id']}/{route.format(number % CATALOG)}",
                worker["token"],
            )
            for number, worker in enumerate(self.workers)
        ]

    def send(
        self, requests: list[Request], connections: int, span: int | Callable[[], object]
    ) -> Load:
        return wrk(self.api.url, requests, self.server.folder, connections, span)

    def loads(self, connections: int, span: int | Callable[[], object]) -> Load:
        return self.on_record(
            "events", self.requests("POST", "skills/kit-{}/load"), connections, span
        )

    def dispatches(
        self, connections: int, seconds: int, agent: str = "typical", **fields: object
    ) -> Load:
        return self.on_record("delegations", [self.dispatch(agent, fields)], connections, seconds)

    def dispatch(self, agent: str, fields: dict[str, object]) -> Request:
        body = json.dumps({**fields, "assignments": [{"agent": agent}]})
        return Request("POST", f"{WORKSPACE}/delegations", self.token, body)

    def whole_workers(self, connections: int, seconds: int) -> float:
        """How many a second are seen through to their outcomes."""
        before = int(self.server.sql("SELECT count(*) FROM outcomes"))
        first = [self.dispatch("typical", {})]
        load = wrk(self.api.url, first, self.server.folder, connections, seconds, "worker.lua")
        ended = int(self.server.sql("SELECT count(*) FROM outcomes")) - before
        return ended * load.rate / load.answered

    def on_record(
        self,
        table: str,
        requests: list[Request],
        connections: int,
        span: int | Callable[[], object],
    ) -> Load:
        before = int(self.server.sql(f"SELECT count(*) FROM {table}"))
        load = self.send(requests, connections, span)
        recorded = int(self.server.sql(f"SELECT count(*) FROM {table}")) - before
        if recorded < load.answered:
            sys.exit(f"{load.answered} requests were answered, and only {recorded} are in {table}.")
        return load
