"""Gives a server a long history, of many workspaces and many states of the library."""

import random
import sys
import time
from pathlib import Path

from figures import Plan
from scene import CATALOG, WORKSPACE, upload
from server import Server
from skills import Author

SCRIPT = Path(__file__).with_name("history.sql")
TEAMS, AGENTS, SKILLS, EDITIONS = 300, 5, 100, 80
WORKERS_PER_AGENT = 4
# Every timeline is kept.
FLAGS = ["--activity-retention", "1000d"]


def make_history(server: Server, plan: Plan, size: int, has_outcomes: bool = True) -> None:
    """Real workers run under each edition of the library, and SQL copies them to other times."""
    api, author, chance = server.api, Author(), random.Random(24)
    editions = max(2, EDITIONS // plan.shrink)
    for team in range(max(3, TEAMS // plan.shrink) - 1):
        api.send("PUT", f"/v1/workspaces/team-{team}", {})
    upload(server, "kit", author.archive(server.folder / "kit.tar", "kit", SKILLS, 2000))
    api.send("PUT", f"{WORKSPACE}/capabilities/stages/build", {})
    # Nobody is granted the last skill.
    grants = {
        f"agent-{number}": ["edited", *(f"kit-{15 * number + n}" for n in range(CATALOG - 1))]
        for number in range(AGENTS)
    }
    for edition in range(editions):
        api.fetch(f"{WORKSPACE}/skills/edited", method="PUT", body=author.skill("edited", 2000))
        for agent, names in grants.items():
            if edition == 0:
                skills = [{"type": "skill", "id": name} for name in names]
                api.send("PUT", f"{WORKSPACE}/agents/{agent}", {"skills": skills})
            batch = {"assignments": [{"agent": agent, "stage": "build"}] * WORKERS_PER_AGENT}
            for worker in api.send("POST", f"{WORKSPACE}/delegations", batch)["delegations"]:
                path = f"/v1/delegations/{worker['id']}"
                api.send("PUT", f"{path}/status", {"status": "active"})
                for name in (chance.sample(names, 3) * 4)[:10]:
                    api.fetch(f"{path}/skills/{name}/load", worker["token"], "POST")
                status = "completed" if chance.random() < 0.8 else "failed"
                api.send("PUT", f"{path}/status", {"status": status})
                if has_outcomes:
                    api.send("PUT", f"{path}/outcome", {"success": chance.random() < 0.7})
    values = {"size": size, "editions": editions, "per_edition": AGENTS * WORKERS_PER_AGENT}
    settings = "".join(f"\\set {name} {value}\n" for name, value in values.items())
    server.sql(settings + SCRIPT.read_text())


def wait_for_upkeep(server: Server) -> None:
    """Until the jobs have indexed the history, and added it to the totals of usage."""
    jobs = "FROM jobs WHERE kind IN ('total_usage', 'make_indexes')"
    began = server.sql("UPDATE jobs SET run_at = now() WHERE kind = 'total_usage' RETURNING now()")
    is_busy = (
        f"lease IS NOT NULL OR run_at <= now() OR kind = 'total_usage' AND ended_at < '{began}'"
    )
    while server.sql(f"SELECT kind {jobs} AND ({is_busy})"):
        time.sleep(0.5)
    if error := server.sql(f"SELECT error {jobs}"):
        sys.exit(f"A job has failed: {error}")
