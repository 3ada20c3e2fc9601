"""Compares every corpus skill with what DeepSeek Harness's own reader makes of it.

Usage: dsh_reader.py RIG, an installed copy of ../shared/tools/dsh-rig.
docs/deepseek-harness.md lists the differences that are intended.
"""

import hashlib
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from corpus import CORPUS, corpus_files
from server import Server


def lay_out(server):
    """The harness reads one skill of a name, so each copy goes into another folder."""
    files, copies, rounds = corpus_files(), Counter(), defaultdict(list)
    for skill in server.run("push", CORPUS, "--pack", "corpus", "--dry-run")["skills"]:
        copies[skill["name"]] += 1
        folder = server.folder / f"round-{copies[skill['name']]}"
        (folder / skill["name"]).mkdir(parents=True)
        (folder / skill["name"] / "SKILL.md").write_bytes(files[skill["path"]])
        rounds[folder].append(skill["name"])
    return rounds


def catalog_lines(text):
    listed = text.split("<available_skills>\n")[1].split("\n</available_skills>")[0]
    return {line.split("`")[1]: line for line in listed.split("\n")}


def compare(server, rig, folder, names, tally):
    workspace = folder.name
    server.run("workspace", "create", workspace)
    server.run("push", folder, "--workspace", workspace)
    environment = {"PATH": server.env["PATH"], "HOME": str(server.folder), "DO_NOT_TRACK": "1"}
    with (server.folder / "discovered.json").open("w+") as output:
        subprocess.run(
            ["node", "discover.mjs", folder], cwd=rig, env=environment, stdout=output, check=True
        )
        output.seek(0)
        discovered = json.load(output)
    theirs = {Path(skill["path"]).parent.name: skill for skill in discovered["skills"]}
    catalog = json.loads(server.api.fetch(f"/v1/workspaces/{workspace}/catalog?render=true"))
    our_lines, their_lines = (
        catalog_lines(catalog["rendered"]),
        catalog_lines(discovered["catalog"]["text"]),
    )

    for name in names:
        ours = json.loads(server.api.fetch(f"/v1/workspaces/{workspace}/skills/{name}"))
        assert ours["portable"] == (name in theirs), name
        if name not in theirs:
            tally["only Skillhold reads"] += 1
            continue
        other = theirs[name]
        assert ours["name"] == other["name"]
        assert ours["description"] == other["description"].strip(), name
        assert ours["invocation"] == {
            flag: other[flag] for flag in ("modelInvocable", "userInvocable")
        }
        assert hashlib.sha256(ours["content"].encode()).hexdigest() == other["bodySha256"], name
        assert our_lines.get(name) == their_lines.get(name), name
        tally["agree"] += 1
        tally["of which the harness leaves untrimmed"] += (
            ours["description"] != other["description"]
        )


def main():
    tally = Counter()
    with Server() as server:
        for folder, names in lay_out(server).items():
            compare(server, sys.argv[1], folder, names, tally)
    assert tally["agree"] + tally["only Skillhold reads"] == 1287 and tally["agree"] > 1200, tally
    print(dict(tally))


if __name__ == "__main__":
    main()
