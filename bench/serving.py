"""Reads against nginx, and records against PostgreSQL's own commits."""

from collections.abc import Callable
from functools import partial

from figures import Figure, Plan, interleave
from scene import ROOMY, Scene, searches, upload
from server import Server
from skills import Author
from tools import Request, nginx, pgbench, wrk

CLIENTS = 32


def reads(plan: Plan, author: Author) -> list[Figure]:
    with Server(*ROOMY) as server:
        scene = Scene(server, author)
        count = 10_000 // plan.shrink
        upload(
            server, "more", author.archive(server.folder / "more.tar", "more", max(1, count - 1000))
        )
        works = [
            ("Manifest, against nginx", scene.requests("GET", "manifest"), 0.65),
            ("Catalog, against nginx", scene.requests("GET", "catalog"), 0.65),
            (
                f"Search in {max(count, 1001):,} skills, against nginx",
                searches(server, author),
                0.1,
            ),
        ]
        files = {
            str(number): server.api.fetch(work[1][0].path) for number, work in enumerate(works)
        }

        def rate(url: str, requests: list[Request]) -> Callable[[], float]:
            return lambda: wrk(url, requests, server.folder, CLIENTS, plan.seconds).rate

        with nginx(server.folder, files) as url:
            pairs = [
                (
                    Figure(name, "/s", least=least),
                    rate(server.api.url, requests),
                    rate(url, [Request("GET", f"/{number}", scene.token)]),
                )
                for number, (name, requests, least) in enumerate(works)
            ]
            for _, ours, theirs in pairs:
                ours()
                theirs()
            return interleave(plan, pairs)


def records(plan: Plan, author: Author) -> list[Figure]:
    with Server() as server:
        scene, seconds = Scene(server, author), plan.seconds
        scene.loads(CLIENTS, 1)
        scene.dispatches(1, 1, "thousand")

        def commits() -> float:
            return pgbench(server, CLIENTS, seconds).rate

        def commit_ms() -> float:
            return pgbench(server, 1, seconds).median_ms

        def dispatch_ms(agent: str) -> Callable[[], float]:
            return lambda: scene.dispatches(1, seconds, agent).median_ms

        return interleave(
            plan,
            [
                (
                    Figure("Recorded load, against pgbench", "/s", least=0.7),
                    lambda: scene.loads(CLIENTS, seconds).rate,
                    commits,
                ),
                (
                    Figure("Dispatch into new runs, against pgbench", "/s", least=0.55),
                    lambda: scene.dispatches(CLIENTS, seconds).rate,
                    commits,
                ),
                (
                    Figure("Dispatch into one run, against pgbench", "/s", least=0.55),
                    lambda: scene.dispatches(CLIENTS, seconds, run="one").rate,
                    commits,
                ),
                (
                    Figure("Dispatch with a lease, against pgbench", "/s", least=0.55),
                    lambda: scene.dispatches(CLIENTS, seconds, leaseSeconds=3600).rate,
                    commits,
                ),
                (
                    Figure("A whole worker, against seven commits of pgbench", "/s", least=0.5),
                    lambda: scene.whole_workers(CLIENTS, seconds),
                    lambda: commits() / 7,
                ),
                (
                    Figure("Load on one connection, against one commit", "ms", most=3.5),
                    lambda: scene.loads(1, seconds).median_ms,
                    commit_ms,
                ),
                (
                    Figure("Dispatch on one connection, against one commit", "ms", most=3.5),
                    dispatch_ms("typical"),
                    commit_ms,
                ),
                (
                    Figure("Dispatch of 1,000 skills, against 10", "ms", most=1.2),
                    dispatch_ms("thousand"),
                    dispatch_ms("ten"),
                ),
            ],
        )


def stalls(plan: Plan, author: Author) -> list[Figure]:
    count = 10_000 // plan.shrink
    name = f"Loads' 99th percentile while {count:,} skills are imported, against when quiet"
    importing = Figure(name, "ms", most=3)
    indexing = Figure(
        "The same after a restart, with cold caches and the index being rebuilt", "ms"
    )
    for _ in range(plan.rounds):
        with Server(*ROOMY) as server:
            scene = Scene(server, author)
            archive = author.archive(server.folder / "more.tar", "more", count)
            scene.loads(CLIENTS, 1)
            importing.baselines.append(scene.loads(CLIENTS, plan.seconds).p99_ms)
            importing.values.append(
                scene.loads(CLIENTS, partial(upload, server, "more", archive)).p99_ms
            )
            server.stop()
            server.start()
            search = partial(server.api.fetch, searches(server, author)[0].path)
            indexing.values.append(scene.loads(CLIENTS, search).p99_ms)
    indexing.baselines = importing.baselines
    return [importing, indexing]
