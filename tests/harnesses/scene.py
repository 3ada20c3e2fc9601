"""One server for all the tests, with the agents that they run."""

import base64
import functools
import json
import unittest

from server import ROOT, Server

WORKSPACE = "/v1/workspaces/default"
EIGHT = [f"skill-{number}" for number in range(1, 9)]
# With what a shell, TOML or OpenCode's configuration would take for syntax.
PROMPT = 'Answer as "Ada" would.\n\\ $HOME {env:HOME} 技能 \x7f'


def write_skill(root, name, content=None):
    folder = root / name
    folder.mkdir(parents=True)
    text = f"---\nname: {name}\ndescription: Does {name}.\n---\n\nBody of {name}.\n"
    (folder / "SKILL.md").write_bytes(content or text.encode())
    (folder / "notes.md").write_text(f"Notes of {name}.\n")
    return folder


@functools.cache
def server():
    server = Server().__enter__()
    unittest.addModuleCleanup(stop)
    packs = {name: server.folder / name for name in ["eight", "shelf", "odd", "many"]}
    for name in EIGHT:
        write_skill(packs["eight"], name)
    write_skill(packs["odd"], "404", b"---\nname: '404'\ndescription: Digits.\n---\nLost.\n")
    write_skill(write_skill(packs["odd"], "outer") / "examples", "inner")
    write_skill(packs["shelf"], "theodolite")
    for number in range(600):
        write_skill(packs["many"], f"one-of-a-great-many-skills-with-long-names-{number}")
    for line in (ROOT / "tests/fixtures/skill-files.jsonl").read_text().splitlines():
        case = json.loads(line)
        content = base64.b64decode(case["base64"])
        name = f"odd-{case['id']}"
        write_skill(packs["odd"], name, content.replace(case["folder"].encode(), name.encode()))
    plugin = write_skill(packs["odd"], "also-a-plugin") / ".codex-plugin"
    plugin.mkdir()
    (plugin / "plugin.json").write_text('{"name": "other"}')
    for name, folder in packs.items():
        server.command("push", folder, "--pack", name)

    def pack(name, **fields):
        return {"type": "pack", "id": name, **fields}

    agents = {
        "coder": {"skills": [pack("eight")], "systemPrompt": PROMPT},
        "seeker": {"skills": [pack("eight"), pack("shelf", onDemand=True)]},
        "collector": {"skills": [pack("odd", **{"except": ["inner"]}), pack("many")]},
        "careful": {"skills": [pack("eight")], "tools": {"denied": ["Bash"]}},
    }
    for name, agent in agents.items():
        server.api.send("PUT", f"{WORKSPACE}/agents/{name}", agent)
    return server


def stop():
    server().__exit__()
    server.cache_clear()


def get(delegation, route=""):
    return server().api.send("GET", f"/v1/delegations/{delegation}{route}")


def hinted_run(agent, objective):
    """A run in the candidate arm of an experiment with hints. Its preflight reserves the arm."""
    send = server().api.send
    send("PUT", f"{WORKSPACE}/experiments/hints", {"candidate": {"hint": True}})
    batch = {"assignments": [{"agent": agent, "objective": objective}]}
    for _ in range(50):
        plan = send("POST", f"{WORKSPACE}/preflight", batch)
        if plan["assignments"][0]["experiments"] == [{"id": "hints", "arm": "candidate"}]:
            return plan["run"]
    raise AssertionError("No run got the candidate")


def usage(person):
    """The usage of one person's `coder` workers, as {skill: the counts that are not 0}."""
    rows = server().api.send(
        "GET", f"{WORKSPACE}/usage?agent=coder&groupBy=person,skill&limit=1000"
    )["items"]
    counts = ["loaded", "unused", "unobserved", "leaked"]
    own = (row for row in rows if row["person"] == person)
    return {row["skill"]: [count for count in counts if row[count]] for row in own}
