"""The main job on 1,287 real skills: import, grant, delegate, load, and outlive a kill."""

import io
import json
import time
import zipfile
from collections import Counter

from corpus import CORPUS, SHARED, corpus_files
from server import Server


def check_report(report):
    outcomes = Counter(skill["outcome"] for skill in report["skills"])
    assert outcomes == {"imported": 939, "copy": 59, "shadowed": 289}, outcomes

    found = {skill["path"]: skill for skill in report["skills"]}
    lines = (SHARED / "data" / "corpus-expected.jsonl").read_text().rstrip("\n").split("\n")
    assert len(lines) == len(found) == 1287
    for expected in map(json.loads, lines):
        skill = found[f"{expected['repo']}/{expected['path']}"]
        # Null marks the files that strict YAML parsers cannot read.
        description = (expected["description"] or skill["description"]).strip()
        assert description and skill["description"] == description, skill["path"]


def served(server, worker, names):
    """All that the worker can read, as bytes."""
    base, token = f"/v1/delegations/{worker['id']}", worker["token"]
    replies = {path: server.api.fetch(f"{base}/{path}", token) for path in ("manifest", "archive")}
    for name in names:
        replies[name] = server.api.fetch(f"{base}/skills/{name}/load", token, "POST")
    return replies


def check_archive(archive, winners):
    files = corpus_files()
    expected = {
        f"{skill['name']}.skill/{path.removeprefix(folder)}": content
        for skill in winners
        for folder in [skill["path"].removesuffix("SKILL.md")]
        for path, content in files.items()
        if path.startswith(folder)
    }
    with zipfile.ZipFile(io.BytesIO(archive)) as exported:
        found = {path: exported.read(path) for path in exported.namelist() if ".skill/" in path}
    assert found == expected


def main():
    with Server() as server:
        began = time.monotonic()
        report = server.run("push", CORPUS, "--pack", "corpus")
        seconds, peak = time.monotonic() - began, server.memory_mib("VmHWM")
        check_report(report)
        print(f"imported 1,287 skills in {seconds:.2f} s; the server peaked at {peak:.0f} MiB")

        server.run("grant", "pack:corpus", "--agent", "generalist")
        worker = server.run("delegate", "generalist")["delegations"][0]
        assert worker["skillCount"] == 939
        catalog = server.run("delegation", "catalog", worker["id"])
        names = [entry["name"] for entry in catalog["entries"]]
        before = served(server, worker, names)
        winners = [s for s in report["skills"] if s["outcome"] == "imported" and s["name"] in names]
        check_archive(before["archive"], winners)

        replacement = server.folder / "replacement" / names[0]
        replacement.mkdir(parents=True)
        (replacement / "SKILL.md").write_text("---\ndescription: Replaced.\n---\nReplaced.\n")
        server.run("push", replacement.parent, "--pack", "corpus")
        server.run("pack", "delete", "corpus", "--force")
        server.kill()
        server.start()

        activity = server.run("activity", worker["id"])
        assert activity["loadedSkillNames"] == names
        assert activity["served"] == {"calls": len(names), "failed": 0}
        assert served(server, worker, names) == before
        print(f"after a kill, the manifest, the archive and {len(names)} loads are unchanged")


if __name__ == "__main__":
    main()
