"""The same work at a small size and at a large one."""

import itertools
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from figures import Figure, Plan, interleave
from importing import SETTLE
from scene import ROOMY, WORKSPACE, Scene, searches, upload
from server import Server
from skills import Author
from tools import Request, timed, wrk

HISTORY = Path(__file__).with_name("history.sql")


def libraries(plan: Plan, author: Author) -> list[Figure]:
    """Imports have three rounds at most, since the largest takes over a minute."""
    sizes = [size // plan.shrink for size in (1000, 10_000, 100_000)]
    edits = itertools.count()

    def search_ms(server: Server) -> float:
        return wrk(server.api.url, queries[server], server.folder, 1, plan.seconds).median_ms

    def first_freeze_ms(server: Server) -> float:
        server.api.fetch(
            f"{WORKSPACE}/skills/edited",
            method="PUT",
            body=author.skill("edited", 4000 + next(edits)),
        )
        batch = {"assignments": [{"agent": "typical"}]}
        return 1000 * timed(partial(server.api.send, "POST", f"{WORKSPACE}/delegations", batch))

    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archives = [author.archive(scratch / f"{size}.tar", "made", size) for size in sizes]
        seconds: list[list[float]] = [[] for _ in sizes]
        last_round = stack.enter_context(ExitStack())
        for _ in range(min(plan.rounds, 3)):
            last_round.close()
            servers = [last_round.enter_context(Server(*ROOMY)) for _ in sizes]
            for server, archive, times in zip(servers, archives, seconds, strict=True):
                times.append(timed(partial(upload, server, "made", archive)))
        for server in servers:
            grants = [
                {"type": "skill", "id": name}
                for name in ["edited", *(f"made-{n}" for n in range(9))]
            ]
            server.api.send("PUT", f"{WORKSPACE}/agents/typical", {"skills": grants})
        queries = {server: searches(server, Author()) for server in servers}
        time.sleep(SETTLE / plan.shrink)

        figures = [
            Figure(
                f"Memory with {sizes[2]:,} skills (one run)",
                "MiB",
                [servers[2].memory_mib("VmRSS")],
                most=1024,
            ),
            Figure("Its peak, during their import", "MiB", [servers[2].memory_mib("VmHWM")]),
        ]
        for large in (1, 2):
            step, is_target = f"{sizes[large]:,} skills, against {sizes[large - 1]:,}", large == 2
            figures.append(
                Figure(
                    f"Import of {step}",
                    "s",
                    seconds[large],
                    seconds[large - 1],
                    most=12 if is_target else None,
                )
            )
            figures += interleave(
                plan,
                [
                    (
                        Figure(f"{name} {step}", "ms", most=10 if is_target else None),
                        partial(work, servers[large]),
                        partial(work, servers[large - 1]),
                    )
                    for name, work in [
                        ("Search in", search_ms),
                        ("First freeze after an edit in", first_freeze_ms),
                    ]
                ],
            )
        return figures


def history(plan: Plan, author: Author) -> list[Figure]:
    """10,000 delegations with 100,000 events, against a million with 10 million."""
    sizes = [size // plan.shrink for size in (10_000, 1_000_000)]
    yesterday = f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%dT%H:%M:%SZ}"
    routes = [
        ("Activity of one delegation", "/v1/delegations/{{}}/activity"),
        ("Its timeline", "/v1/delegations/{{}}/activity/events"),
        ("The newest delegations", "{workspace}/delegations?newestFirst=true"),
        ("Those of one run", "{workspace}/delegations?run=run-7"),
        ("Those that are live", "{workspace}/delegations?status=starting"),
        ("Those of a rare agent", "{workspace}/delegations?agent=ten"),
        ("Exposure of a revision", "{workspace}/revisions/{revision}/exposure"),
        ("Exposure of one that nobody held", "{workspace}/revisions/{unheld}/exposure"),
        ("Usage in the last day", "{workspace}/usage?since=" + yesterday),
        ("Usage in all 400 days", "{workspace}/usage"),
    ]

    def latency(server: Server, path: str, ids: list[str]) -> Callable[[], float]:
        if "/usage" in path:
            # One request may outlast a load, so these are timed singly.
            return lambda: 1000 * timed(partial(server.api.fetch, path))
        requests = [Request("GET", path.format(id), server.api.token) for id in ids]
        return lambda: wrk(server.api.url, requests, server.folder, 1, 1).median_ms

    with ExitStack() as stack:
        measures = []
        for size in sizes:
            server = stack.enter_context(Server())
            Scene(server, author, workers=100)
            server.sql(f"\\set size {size}\n{HISTORY.read_text()}")
            ids = server.sql("SELECT id FROM delegations ORDER BY random() LIMIT 1000").split()
            places = {
                "workspace": WORKSPACE,
                "unheld": server.api.send("GET", f"{WORKSPACE}/skills/kit-999")["revision"],
                "revision": server.api.send("GET", f"{WORKSPACE}/skills/kit-0")["revision"],
            }
            measures.append([latency(server, route.format(**places), ids) for _, route in routes])
        figures = [Figure(name, "ms") for name, _ in routes]
        figures[0] = Figure(
            f"Activity at {10 * sizes[1]:,} events, against {10 * sizes[0]:,}", "ms", most=1.5
        )
        return interleave(plan, list(zip(figures, measures[1], measures[0], strict=True)))
