"""The same reads of a short history and of a long one, and the upgrade of a long one."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial

from figures import Figure, Plan, interleave
from past import FLAGS, SKILLS, make_history, wait_for_upkeep
from scene import WORKSPACE, Scene
from server import Server
from serving import CLIENTS
from skills import Author
from tools import Request, timed, wrk

CONSOLE = "/console/workspaces/default"
LIST = f"{WORKSPACE}/delegations"
EVERY_TEAM = f"{WORKSPACE}/usage?descendants=true"
# Each with its target. A `{}` takes the ids of a thousand delegations in turn.
READS = [
    ("Activity of one delegation", "/v1/delegations/{{}}/activity", 1.5),
    ("Its timeline", "/v1/delegations/{{}}/activity/events", None),
    ("The newest delegations", LIST + "?newestFirst=true", None),
    ("Those of one run", LIST + "?run={run}", None),
    ("Those that are live", LIST + "?status=starting", None),
    ("Delegations of a rare agent", LIST + "?agent=rare", None),
    ("Delegations of a rare stage", LIST + "?stage=rare", 2),
    ("Delegations of a rare status", LIST + "?status=cancelled", 2),
    ("Exposure of a revision", WORKSPACE + "/revisions/{revision}/exposure", None),
    ("Exposure of one that nobody held", WORKSPACE + "/revisions/{unheld}/exposure", None),
    ("Usage of one workspace over 400 days", WORKSPACE + "/usage", 3),
    ("Usage of every workspace, its first page", EVERY_TEAM, 3),
    ("Usage of every workspace, as CSV", EVERY_TEAM + "&format=csv", 3),
    ("Usage of every workspace by agent, as CSV", EVERY_TEAM + "&format=csv&groupBy=agent", 3),
    ("Their usage in the last 24 hours", EVERY_TEAM + "&format=csv&since={yesterday}", None),
    ("The console's page for one skill", CONSOLE + "/skills/kit-20", 3),
    ("The console's Usage page", CONSOLE + "/usage", 3),
]


def median_ms(server: Server, path: str, ids: list[str], cookie: str) -> Callable[[], float]:
    token = server.api.token
    requests = [Request("GET", path.format(id), token, cookie=cookie) for id in ids]
    return lambda: wrk(server.api.url, requests, server.folder, 1, 2).median_ms


def readers(server: Server) -> list[Callable[[], float]]:
    ids = server.sql("SELECT id FROM delegations ORDER BY random() LIMIT 1000").split()
    places = {
        "run": server.sql("SELECT run FROM delegations WHERE workspace_id = 1 LIMIT 1"),
        "unheld": server.api.send("GET", f"{WORKSPACE}/skills/kit-{SKILLS - 1}")["revision"],
        "revision": server.api.send("GET", f"{WORKSPACE}/skills/kit-0")["revision"],
        "yesterday": f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%dT%H:%M:%SZ}",
    }
    cookie = server.api.sign_in()
    return [median_ms(server, path.format(**places), ids, cookie) for _, path, _ in READS]


def history(plan: Plan, _: Author) -> list[Figure]:
    """10,000 delegations with 100,000 events, against a million with 10 million."""
    with ExitStack() as stack:
        measures = []
        for size in (10_000, 1_000_000):
            server = stack.enter_context(Server(*FLAGS))
            make_history(server, plan, size // plan.shrink)
            server.api.send("POST", LIST, {"assignments": [{"agent": "agent-0"}] * 20})
            wait_for_upkeep(server)
            server.sql("VACUUM ANALYZE usage_totals")
            measures.append(readers(server))
        figures = [Figure(name, "ms", most=most) for name, _, most in READS]
        brief = Plan(min(plan.rounds, 3), plan.seconds, plan.shrink)
        found = interleave(brief, list(zip(figures, measures[1], measures[0], strict=True)))
        room = "SELECT pg_total_relation_size('usage_totals'), pg_database_size('postgres')"
        totals, whole = (int(size) / 2**20 for size in server.sql(room).split("|"))
        return [*found, Figure("Totals of usage, against all data", "MiB", [totals], [whole])]


def upgrade(plan: Plan, author: Author) -> list[Figure]:
    """Release 0.1.0 goes on serving loads, while this build migrates its database."""
    if not plan.old:
        print("The part `upgrade` is left out, since it needs --old.", file=sys.stderr)
        return []
    size = 1_000_000 // plan.shrink
    with Server(*FLAGS, binary=plan.old) as old:
        make_history(old, plan, size, has_outcomes=False)
        scene, new = Scene(old, author), old.replica()
        scene.loads(CLIENTS, 1)
        quiet = scene.loads(CLIENTS, plan.seconds)
        seconds: list[float] = []
        starting = scene.loads(CLIENTS, lambda: seconds.append(timed(new.start)))
        try:
            # One connection, so that the loads do not outweigh the history.
            calm = scene.loads(1, plan.seconds)
            upkeep = scene.loads(1, lambda: seconds.append(timed(partial(wait_for_upkeep, old))))
            until = f"&until={datetime.now(UTC) - timedelta(days=1):%Y-%m-%d}&limit=1000"
            theirs, ours = (one.api.send("GET", EVERY_TEAM + until)["items"] for one in (old, new))
        finally:
            new.stop()
    if [
        {key: row[key] for key in first} for row, first in zip(ours, theirs, strict=True)
    ] != theirs:
        sys.exit("Usage from the totals is not what release 0.1.0 counts.")
    return [
        Figure(f"Migrating {size:,} delegations, until the server answers", "s", seconds[:1]),
        Figure(
            "The slowest load meanwhile, against before", "ms", [starting.most_ms], [quiet.most_ms]
        ),
        Figure("Making indexes and totals afterwards", "s", [seconds[1] + plan.seconds]),
        Figure("Loads' 99th percentile meanwhile", "ms", [max(calm.p99_ms, upkeep.p99_ms)]),
        Figure("The slowest load meanwhile", "ms", [max(calm.most_ms, upkeep.most_ms)]),
    ]
