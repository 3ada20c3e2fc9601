"""A small library with awkward files, and delegations of it."""

from dataclasses import dataclass

from server import Server

WORKSPACE = "/v1/workspaces/default"
EXECUTABLE = "scripts/run.sh"
BINARY = "assets/every-byte.bin"
AWKWARD_PATHS = [
    "notes/two words.md",
    "notes/c#.md",
    "notes/100%.md",
    "notes/a%20b.md",
    "参考/说明.md",
]


def skill_md(name, description, extra=""):
    return (
        f"---\nname: {name}\ndescription: {description}\n{extra}---\n\nBody of {name}.\n".encode()
    )


# The conformance suite reads the folders of the first skill by name, so that one has some.
CATALOG = {
    "awkward-paths": {
        "SKILL.md": skill_md("awkward-paths", "Has files of every kind."),
        EXECUTABLE: b"#!/bin/sh\necho ran\n",
        BINARY: bytes(range(256)),
        "notes/windows.txt": b"\xef\xbb\xbfone\r\ntwo\r\n",
        # What `a%20b.md` would be if it were decoded once too often.
        "notes/a b.md": b"The name with a space.\n",
        **{path: f"This is {path}.\n".encode() for path in AWKWARD_PATHS},
    },
    "plain": {
        "SKILL.md": skill_md(
            "plain", "Is one file <&> 中文.", "metadata:\n  since: 2026-01-31\n  level: 2\n"
        )
    },
    "windows": {
        "SKILL.md": b"\xef\xbb\xbf" + skill_md("windows", "Has a BOM.").replace(b"\n", b"\r\n")
    },
}
OUTSIDE_CATALOG = {
    "on-demand": {"SKILL.md": skill_md("on-demand", "Calibrates a theodolite.")},
    "not-granted": {"SKILL.md": skill_md("not-granted", "Repairs a theodolite.")},
    "users-only": {
        "SKILL.md": skill_md("users-only", "Is closed.", "disable-model-invocation: true\n")
    },
}


@dataclass(frozen=True)
class Worker:
    place: str
    token: str
    url: str


def stock(server: Server):
    """Pushes the skills, and defines the agent `worker`."""
    pack = server.folder / "pack"
    for name, files in (CATALOG | OUTSIDE_CATALOG).items():
        for path, content in files.items():
            file = pack / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            file.chmod(0o755 if path == EXECUTABLE else 0o644)
    server.run("push", pack, "--pack", "samples")
    grants = [{"type": "skill", "id": name} for name in [*CATALOG, "users-only"]]
    grants.append({"type": "skill", "id": "on-demand", "onDemand": True})
    server.api.send("PUT", f"{WORKSPACE}/agents/worker", {"skills": grants})


def delegate(server: Server):
    [job] = server.run("delegate", "worker")["delegations"]
    return Worker(f"/v1/delegations/{job['id']}", job["token"], job["url"])


def end(server: Server, worker: Worker):
    server.api.send("PUT", f"{worker.place}/status", {"status": "completed"})


def refused_workers(server: Server):
    """Workers whose tokens must open nothing, by what is wrong with them."""
    ended, live = delegate(server), delegate(server)
    end(server, ended)
    # Not the last character, whose low bits an encoding may ignore.
    typo = live.token[:-5] + ("b" if live.token[-5] == "a" else "a") + live.token[-4:]
    return {
        "ended": ended,
        "mistyped": Worker(live.place, typo, live.url.replace(live.token, typo)),
    }


def timeline(server: Server, worker: Worker):
    """Each event as (kind, skill, path, ok), oldest first."""
    events = server.api.send("GET", f"{worker.place}/activity/events")["items"]
    return [(event["kind"], event["skill"], event["path"], event["ok"]) for event in events]
