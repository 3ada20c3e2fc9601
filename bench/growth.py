"""The same work in a small library and in a large one."""

import itertools
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from figures import Figure, Plan, interleave
from importing import SETTLE
from scene import ROOMY, WORKSPACE, searches, upload
from server import Server
from skills import Author
from tools import timed, wrk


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
