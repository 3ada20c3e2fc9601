"""Real repositories arrive whole: their revisions, `gather`, and what their skills require."""

import hashlib
import io
import posixpath
import re
import shutil
import zipfile
from urllib.parse import quote

from corpus import CORPUS
from server import Server

LIBRARY = "/v1/workspaces/default"
# A second reading of paths, apart from the product's: any word that climbs, or starts at a plugin.
PATH = re.compile(r"(?<![\w./])(\.\./|\$\{CLAUDE_PLUGIN_ROOT\}/)[\w./-]*\w", re.ASCII)


def revision_of(folder):
    """The digest that release 0.1.0 gives a skill's folder."""
    listing = "skillhold-revision-v1\n"
    files = {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}
    for name, path in sorted(files.items(), key=lambda item: item[0].encode()):
        mode = "x" if path.stat().st_mode & 0o100 else "-"
        listing += f"{hashlib.sha256(path.read_bytes()).hexdigest()} {mode} {name}\n"
    return hashlib.sha256(listing.encode()).hexdigest()


def pointing_outside(files):
    """The skills whose Markdown points to one of `files` that lies in no skill."""
    skills = {posixpath.dirname(path) for path in files if posixpath.basename(path) == "SKILL.md"}

    def folders(path):
        while path:
            path = posixpath.dirname(path)
            yield path

    def owner(path):
        return next((folder for folder in folders(path) if folder in skills), None)

    found = set()
    for path in (path for path in files if path.endswith(".md") and owner(path) is not None):
        for match in PATH.finditer(files[path].decode(errors="replace")):
            if match[1] == "../":
                targets = [posixpath.join(posixpath.dirname(path), match[0])]
            else:
                targets = [posixpath.join(top, match[0][len(match[1]) :]) for top in folders(path)]
            if any(it in files and owner(it) is None for it in map(posixpath.normpath, targets)):
                found.add(owner(path))
    return found


def stored_files(server, report):
    route = f"{LIBRARY}/packs/{report['pack']}/versions/{report['version']}/archive"
    with zipfile.ZipFile(io.BytesIO(server.api.fetch(route))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def warned(report, text):
    return {
        skill["path"]
        for skill in report["skills"]
        if any(text in found["message"] for found in skill["diagnostics"])
    }


def check_gathering(server, folders):
    total = outside = gatherable = changed = 0
    for folder in folders:
        pack = folder.name.lower().replace("--", "-")
        plain = server.run("push", folder, "--pack", pack)
        for skill in plain["skills"]:
            assert skill["revision"] == revision_of((folder / skill["path"]).parent), skill["path"]
        missed = pointing_outside(stored_files(server, plain))
        assert {f"{skill}/SKILL.md" for skill in missed} <= warned(plain, "--gather"), missed

        whole = server.run("push", folder, "--pack", pack, "--gather", "--no-activate")
        assert all(skill["outcome"] != "rejected" for skill in whole["skills"])
        assert not warned(whole, "--gather") and not pointing_outside(stored_files(server, whole))
        total += len(plain["skills"])
        outside += len(warned(plain, "leaves the skill's folder"))
        gatherable += len(warned(plain, "--gather"))
        pairs = zip(plain["skills"], whole["skills"], strict=True)
        changed += sum(before["revision"] != after["revision"] for before, after in pairs)
    assert total == 1287 and gatherable > 0
    print(
        f"{total} revisions hold; {outside} skills point outside themselves, {gatherable} of them "
        f"to a file that the corpus has; gather changes {changed}, and leaves none such"
    )


def check_superpowers(server):
    grant = ["grant", "executing-plans", "--pack", "obra-superpowers", "--agent", "executor"]
    server.run(*grant)
    (warning,) = server.run("preflight", "executor")["assignments"][0]["warnings"]
    assert warning["code"] == "skill_requirement_missing"

    server.run(*grant, "--with-required")
    (worker,) = server.run("delegate", "executor")["delegations"]
    assert worker["warningCount"] == 0

    def load(name):
        route = f"/v1/delegations/{worker['id']}/skills/{quote(name)}/load"
        return server.api.send("POST", route, token=worker["token"])

    names = set(re.findall(r"superpowers:[a-z-]+", load("executing-plans")["content"]))
    assert len(names) >= 2
    for name in names:
        bare = name.partition(":")[2]
        assert bare in warning["message"] and load(name)["name"] == bare
        call = {"name": "skill", "arguments": {"name": name}}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        result = server.api.send("POST", "/mcp", request, worker["token"])["result"]
        assert load(name)["content"] in result["content"][0]["text"]


def main():
    with Server() as server:
        shutil.unpack_archive(CORPUS, server.folder / "corpus")
        check_gathering(server, sorted((server.folder / "corpus").iterdir()))
        check_superpowers(server)


if __name__ == "__main__":
    main()
