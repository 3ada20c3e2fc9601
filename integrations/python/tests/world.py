"""A library of skills, and a workspace for one test, whose record is read without the package."""

import time
from itertools import count

EIGHT = ["debugging", "deploys", "docs", "linting", "profiling", "review", "sql", "testing"]
SEVEN = EIGHT[1:]
ON_DEMAND = "surveying"
PROMPT = "You are a {careful} coder."
OBJECTIVE = "Calibrate the theodolite."
HINT = f"Skills that may fit this task: `{ON_DEMAND}` (Calibrates a theodolite.)"
SCRIPT = "scripts/run.sh"
FILES = {
    SCRIPT: b"#!/bin/sh\necho the script ran\n",
    "notes/c# 100%?.md": b"An awkward name.\n",
    "参考/说明.md": b"A name in Chinese.\n",
    "assets/bytes.bin": bytes(range(256)),
}
numbers = count()


def write_skill(folder, name, body=None, description=None):
    file = folder / name / "SKILL.md"
    file.parent.mkdir(parents=True)
    head = f"---\nname: {name}\ndescription: {description or f'Helps with {name}.'}\n---\n"
    file.write_text(f"{head}\n{body or f'Body of {name}.'}\n")


def stock(server):
    pack = server.folder / "pack"
    for name in [*EIGHT, "ungranted"]:
        write_skill(pack, name)
    write_skill(pack, ON_DEMAND, description="Calibrates a theodolite.")
    for path, content in FILES.items():
        file = pack / "debugging" / path
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        file.chmod(0o755 if path == SCRIPT else 0o644)
    server.run("push", pack, "--pack", "samples")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)


class World:
    def __init__(self, server):
        self.server, self.send = server, server.api.send
        self.workspace = f"test-{next(numbers)}"
        self.place = f"/v1/workspaces/{self.workspace}"
        server.run("workspace", "create", self.workspace)
        role = {"name": self.workspace, "role": "orchestrator", "workspace": self.workspace}
        self.token = self.send("POST", "/v1/tokens", role)["token"]
        grants = [{"type": "skill", "id": name} for name in EIGHT]
        self.define("coder", skills=grants, systemPrompt=PROMPT)
        on_demand = {"type": "skill", "id": ON_DEMAND, "onDemand": True}
        self.define("surveyor", extends="coder", skills=[on_demand])

    def define(self, agent, **definition):
        self.send("PUT", f"{self.place}/agents/{agent}", definition)

    def hint_job(self, arm="candidate"):
        """Starts an experiment with hints. Gives `delegate`'s arguments for a run in that arm."""
        self.send("PUT", f"{self.place}/experiments/hints", {"candidate": {"hint": True}})
        job = {"agent": "surveyor", "objective": OBJECTIVE}
        # The draw is secret, but a preflight tells a run's arm and reserves it.
        for _ in range(50):
            plan = self.send("POST", f"{self.place}/preflight", {"assignments": [job]})
            if plan["assignments"][0]["experiments"] == [{"id": "hints", "arm": arm}]:
                return job | {"run": plan["run"]}
        raise AssertionError(f"No run got the {arm}")

    def delegations(self):
        return self.send("GET", f"{self.place}/delegations")["items"]

    def children(self, worker):
        return [one for one in self.delegations() if one["parentId"] == worker.id]

    def get(self, delegation, part=""):
        return self.send("GET", f"/v1/delegations/{getattr(delegation, 'id', delegation)}{part}")

    def ending(self, delegation):
        last = self.get(delegation)["statusHistory"][-1]
        return last["status"], last["reason"]

    def loaded(self, delegation):
        return self.get(delegation, "/activity")["loadedSkillNames"]

    def leaked(self, delegation):
        return self.get(delegation, "/activity")["outsideGrant"]

    def events(self, delegation, kind):
        events = self.get(delegation, f"/activity/events?kind={kind}")["items"]
        return [(event["origin"], event["skill"]) for event in events if event["ok"]]

    def cancel(self, worker):
        self.send("PUT", f"/v1/delegations/{worker.id}/status", {"status": "cancelled"})

    def revoke(self, name):
        self.send("PUT", f"{self.place}/revocations/names/{name}", {"reason": "It is unsafe."})

    def usage(self):
        rows = self.send("GET", f"{self.place}/usage")["items"]
        return {row["skill"]: (row["loaded"], row["unused"], row["unobserved"]) for row in rows}

    def assert_one_of_eight(self, worker, origin):
        activity = self.get(worker, "/activity")
        assert activity["loadedSkillNames"] == ["debugging"]
        assert activity["unusedSkillNames"] == SEVEN
        assert activity["outsideGrant"] == []
        assert self.events(worker, "load") == [(origin, "debugging")]
        assert self.usage() == {"debugging": (1, 0, 0)} | dict.fromkeys(SEVEN, (0, 1, 0))
        assert self.ending(worker) == ("completed", None)
