"""What an experiment costs a dispatch, and how reading one grows with its runs."""

import http.client
import itertools
import json
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from figures import Figure, Plan, interleave
from scene import CATALOG, SKILL_SIZE, WORKSPACE
from server import Server
from serving import CLIENTS
from skills import Author
from tools import Request, wrk

HOUR = 3600
# A wait is given up once no run has been counted for so many seconds.
PATIENCE = 60
LANES = 4
DISPATCH = {"assignments": [{"agent": "typical"}]}


class Trial:
    """An experiment on version 2 of `kit`. It holds at a verdict, so every run is enrolled."""

    numbers = itertools.count()

    def __init__(self, server: Server, window: int) -> None:
        self.server, self.path = server, f"{WORKSPACE}/experiments/trial-{next(self.numbers)}"
        design = {"candidate": {"packs": {"kit": "2"}}, "windowSeconds": window, "onWorse": "hold"}
        server.api.send("PUT", self.path, design)

    def runs(self) -> tuple[int, int]:
        """Those that are counted, and those that are pending."""
        result = self.server.api.send("GET", self.path)
        return sum(arm["runs"] for arm in result["arms"].values()), result["pending"]

    def wait_for(self, goal: int) -> float:
        """Until so many runs are counted. Gives the seconds since it last saw none counted."""
        began = moved = time.perf_counter()
        counted = 0
        while counted < goal:
            time.sleep(0.05)
            before, counted, now = counted, self.runs()[0], time.perf_counter()
            began, moved = began if counted else now, now if counted > before else moved
            if now - moved > PATIENCE:
                sys.exit(f"Counting has stopped at {counted} of {goal} runs.")
        return time.perf_counter() - began

    def stop(self) -> None:
        self.server.api.send("POST", f"{self.path}/stop")


def experiments(plan: Plan, author: Author) -> list[Figure]:
    return dispatching(plan, author) + reading(plan, author)


def stock(server: Server, author: Author) -> None:
    """Two versions of a pack, in which each of the agent's skills differs."""
    for query in ("version=1", "version=2&activate=false"):
        archive = author.archive(server.folder / "kit.tar", "kit", CATALOG, SKILL_SIZE)
        with archive.open("rb") as body:
            server.api.fetch(f"{WORKSPACE}/packs/kit/versions?{query}", method="POST", body=body)
    grants = [{"type": "skill", "id": f"kit-{number}"} for number in range(CATALOG)]
    server.api.send("PUT", f"{WORKSPACE}/agents/typical", {"skills": grants})


def dispatching(plan: Plan, author: Author) -> list[Figure]:
    """Both sides use one server, so that their tables are of one size."""
    waiting = Figure("Dispatch with an experiment, against none", "/s", least=0.8)
    counting = Figure("Dispatch while its runs are counted", "/s", least=0.8)
    keeping_up = Figure("Runs counted meanwhile, against those enrolled", "/s")
    # Counting comes in bursts about a second apart, which a short load could fall between.
    longer = max(plan.seconds, 10 // plan.shrink)

    with Server() as server:
        stock(server, author)
        orchestrator = {"name": "bench", "role": "orchestrator", "workspace": "default"}
        token = server.api.send("POST", "/v1/tokens", orchestrator)["token"]
        request = Request("POST", f"{WORKSPACE}/delegations", token, json.dumps(DISPATCH))
        dispatch = partial(wrk, server.api.url, [request], server.folder, CLIENTS)

        def without(span: int) -> float:
            before = int(server.sql("SELECT count(*) FROM runs"))
            load = dispatch(span)
            if (made := int(server.sql("SELECT count(*) FROM runs")) - before) < load.answered:
                sys.exit(f"{load.answered} runs were dispatched, and only {made} are on record.")
            return load.rate

        def measure(trial: Trial, span: int) -> tuple[float, float, float]:
            """Dispatches answered, runs counted and runs enrolled, each in a second."""
            before, began = trial.runs(), time.perf_counter()
            load = dispatch(span)
            after, seconds = trial.runs(), time.perf_counter() - began
            trial.stop()
            if (enrolled := sum(after) - sum(before)) < load.answered:
                sys.exit(f"{load.answered} runs were dispatched, and only {enrolled} enrolled.")
            return load.rate, (after[0] - before[0]) / seconds, enrolled / seconds

        def while_waiting() -> float:
            return measure(Trial(server, HOUR), plan.seconds)[0]

        def while_counting() -> float:
            trial = Trial(server, 1)
            # So that runs fall due from the load's start, as fast as they are enrolled.
            dispatch(partial(trial.wait_for, 1))
            rate, counted, enrolled = measure(trial, longer)
            keeping_up.values.append(counted)
            keeping_up.baselines.append(enrolled)
            # A backlog would slow the next load down, which may be a baseline.
            trial.wait_for(sum(trial.runs()))
            return rate

        dispatch(1)
        pairs: list[tuple[Figure, Callable[[], float], Callable[[], float]]] = [
            (waiting, while_waiting, partial(without, plan.seconds)),
            (counting, while_counting, partial(without, longer)),
        ]
        return [*interleave(plan, pairs), keeping_up]


def enrol(server: Server, runs: range) -> None:
    """Each has one worker and an outcome. wrk can neither stop at a count nor read a reply."""
    chance, headers = random.Random(runs.start), {"Authorization": f"Bearer {server.api.token}"}
    with closing(http.client.HTTPConnection(server.api.url.removeprefix("http://"))) as connection:

        def send(method: str, path: str, body: object) -> Any:
            connection.request(method, path, json.dumps(body).encode(), headers)
            reply = connection.getresponse()
            if reply.status >= 300:
                sys.exit(f"{method} {path} got {reply.status}, so there is no result.")
            return json.load(reply)

        for _ in runs:
            (worker,) = send("POST", f"{WORKSPACE}/delegations", DISPATCH)["delegations"]
            outcome = {"success": chance.random() < 0.7}
            send("PUT", f"/v1/delegations/{worker['id']}/outcome", outcome)


def fill(server: Server, author: Author, size: int) -> tuple[Trial, float]:
    """An experiment of `size` counted runs, and the seconds that counting them took."""
    stock(server, author)
    trial = Trial(server, HOUR)
    with ThreadPoolExecutor(LANES) as pool:
        list(pool.map(partial(enrol, server), [range(lane, size, LANES) for lane in range(LANES)]))
    # The hour is skipped. All fall due at once, so the pace of dispatch does not limit counting.
    server.sql(
        "UPDATE experiment_queue"
        " SET closes_at = closes_at - (SELECT max(closes_at) - now() FROM experiment_queue)"
    )
    seconds = trial.wait_for(size)
    arms = server.api.send("GET", trial.path)["arms"].values()
    if trial.runs() != (size, 0) or any(arm["missing"] for arm in arms):
        sys.exit(f"{size} runs have outcomes, and the experiment says {list(arms)}.")
    return trial, seconds


def reading(plan: Plan, author: Author) -> list[Figure]:
    """Each size has a server of its own, so that a scan of a whole table would show."""
    few, many = (size // plan.shrink for size in (1000, 100_000))

    def read_ms(trial: Trial) -> float:
        server = trial.server
        requests = [Request("GET", trial.path, server.api.token)]
        return wrk(server.api.url, requests, server.folder, 1, 1).median_ms

    with Server() as one, Server() as other:
        (small, _), (large, seconds) = fill(one, author, few), fill(other, author, many)
        reads = Figure(f"Reading an experiment of {many:,} runs, against {few:,}", "ms", most=10)
        return [
            *interleave(plan, [(reads, partial(read_ms, large), partial(read_ms, small))]),
            Figure(f"Counting a backlog of {many:,} runs (one run)", "runs/s", [many / seconds]),
        ]
