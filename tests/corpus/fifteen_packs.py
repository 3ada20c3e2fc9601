"""Fifteen overlapping repositories as fifteen packs: contests, their remedy, and plugins."""

import json
import shutil
from collections import defaultdict

from corpus import CORPUS
from server import Server


def main():
    with Server() as server:
        shutil.unpack_archive(CORPUS, server.folder / "corpus")
        revisions, bundles = defaultdict(set), []
        folders = sorted((server.folder / "corpus").iterdir())
        assert len(folders) == 15
        for folder in folders:
            pack = folder.name.lower().replace("--", "-")
            report = server.run("push", folder, "--pack", pack)
            for skill in report["skills"]:
                assert skill["outcome"] != "rejected", skill
                if skill["outcome"] == "imported":
                    revisions[skill["name"]].add(skill["revision"])
            added = report["changes"]["added"]
            bundles += [(pack, item["id"]) for item in added if item["kind"] == "bundle"]

        contested = {name for name, found in revisions.items() if len(found) > 1}
        findings = json.loads(server.command("doctor", "--json", check=False))["items"]
        assert contested == {f["skill"] for f in findings if f["code"] == "skill_duplicate_name"}
        advice = server.command("doctor", check=False)
        assert contested and contested <= set(advice.replace(",", " ").split())

        # Plugins name their pack and their paths, so they resolve while the names are contested.
        skill_count = 0
        for n, (pack, bundle) in enumerate(bundles):
            server.run("grant", f"bundle:{bundle}", "--pack", pack, "--agent", f"plugin-{n}")
            skills = server.run("preflight", f"plugin-{n}")["assignments"][0]["skills"]
            assert all(skill["pack"] == pack for skill in skills), bundle
            skill_count += len(skills)
        assert len(bundles) > 50 and skill_count > 700, (len(bundles), skill_count)

        for line in advice.splitlines():
            if line.startswith("  skillhold pack rank "):
                server.run(*line.split()[1:])
        assert server.run("doctor")["items"] == []
        assert {skill["name"] for skill in server.run("skill", "list")["items"]} == set(revisions)
        print(
            f"ranks cleared {len(contested)} contested names; {len(bundles)} plugins pass preflight"
        )


if __name__ == "__main__":
    main()
