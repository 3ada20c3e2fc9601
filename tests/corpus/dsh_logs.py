"""The projection of logs that the real DeepSeek Harness wrote, which are of format 0.

Usage: dsh_logs.py RIG, an installed copy of ../shared/tools/dsh-rig.
"""

import subprocess
import sys
from pathlib import Path

from corpus import SHARED
from server import Server

GRANTED = ["alpha", "beta", "delta", "gamma"]


def check(server, log, session, loaded, calls, failed):
    workspace = f"w{len(server.run('workspace', 'list')['items'])}"
    server.run("workspace", "create", workspace)
    made = server.run("delegate", "coder", "--session-id", session, "--workspace", workspace)
    job = made["delegations"][0]["id"]
    first, again = (server.run("log", log, "--workspace", workspace) for _ in range(2))
    assert (first["accepted"], again["accepted"], again["duplicates"]) == (calls, 0, calls), log

    activity = server.run("activity", job)
    assert activity["reported"] == {"calls": calls, "failed": failed, "complete": True}, activity
    assert activity["loadedSkillNames"] == loaded, activity
    assert activity["outsideGrant"] == [name for name in loaded if name not in GRANTED]
    assert "PRIVATE" not in server.command("activity", job, "--timeline", "--json")
    print(f"{session}: {calls} calls, {failed} failed; loaded {', '.join(loaded)}")


def main():
    with Server() as server:
        skills, logs = server.folder / "skills", server.folder / "logs"
        for name in [*GRANTED, "host-only"]:
            (skills / name).mkdir(parents=True)
            text = f"---\nname: {name}\ndescription: About {name}.\n---\nBody.\n"
            (skills / name / "SKILL.md").write_text(text)
        server.run("push", skills)
        server.run("grant", *GRANTED, "--agent", "coder")

        everything = ["alpha", "beta", "gamma", "host-only"]
        for name in ("mixed.jsonl", "mixed.jsonl.zstd"):
            check(server, SHARED / "data" / "dsh-logs" / name, "mixed", everything, 7, 2)

        script = Path(__file__).with_name("write_logs.mjs")
        environment = {"PATH": server.env["PATH"], "HOME": str(server.folder), "DO_NOT_TRACK": "1"}
        for compression in ("none", "zstd"):
            root = logs / compression
            command = ["node", script, Path(sys.argv[1]).resolve(), root, skills, compression]
            subprocess.run(command, env=environment, check=True)
            expected = {"parent": (everything, 7, 3), "fork": (["delta"], 1, 0)}
            for role, outcome in expected.items():
                (log,) = root.glob(f"**/{role}-{compression}/*.jsonl*")
                check(server, log, f"{role}-{compression}", *outcome)


if __name__ == "__main__":
    main()
