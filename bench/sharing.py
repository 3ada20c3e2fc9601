"""One team's latency beside another's noise, and what many teams cost."""

import math
import statistics
from functools import partial

import noise
from figures import Figure, Plan, interleave
from server import Server
from skills import Author
from teams import LIBRARY_SIZE, Team, add_empty_teams, edit_root, fill_library, work_beside
from tools import timed

SMALL_CACHE = "--cache-size=16MiB"


def slowest_p99_ms(seconds: dict[str, list[float]]) -> float:
    """Each step has its own 99th percentile, and this is the highest of them."""
    return 1000 * max(sorted(took)[math.ceil(0.99 * len(took)) - 1] for took in seconds.values())


def neighbours(plan: Plan, author: Author) -> list[Figure]:
    """It has three rounds at most, since each noise needs a new server."""
    figures = []
    for prepare in noise.ALL:
        figure = Figure(str(prepare.__doc__), "ms", most=1000)
        for _ in range(min(plan.rounds, 3)):
            with Server(SMALL_CACHE) as server:
                fill_library(server, author)
                loud, quiet = Team(server, "loud"), Team(server, "quiet")
                figure.values.append(slowest_p99_ms(work_beside(quiet, prepare(loud))))
        figures.append(figure)
    return figures


def teams(plan: Plan, author: Author) -> list[Figure]:
    def edit_ms(server: Server) -> float:
        return 1000 * statistics.median(timed(partial(edit_root, server)) for _ in range(20))

    many = max(10, 1000 // plan.shrink)
    with Server() as small, Server() as large:
        for server, count in [(small, 10), (large, many)]:
            fill_library(server, author)
            add_empty_teams(server, count)
            edit_root(server)
        edit = Figure(f"A root edit with {many:,} empty teams, against 10", "ms", most=2)
        interleave(plan, [(edit, partial(edit_ms, large), partial(edit_ms, small))])
    with Server(SMALL_CACHE) as server:
        fill_library(server, author)
        noise.previews(Team(server, "loud"))()
        name = f"Peak memory once 100 teams have previewed 5 agents of {LIBRARY_SIZE:,} skills"
        return [edit, Figure(name, "MiB", [server.memory_mib("VmHWM")], most=200)]
