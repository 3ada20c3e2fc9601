"""Imports and edits against git's commits of the same files, and what they leave in use."""

import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from figures import Figure, Plan
from scene import ROOMY, WORKSPACE, push, search_for
from server import Server
from skills import Author
from tools import Git, counting_proxy, timed

# What the allocator takes to give freed memory back.
SETTLE = 32
EDITS_PER_ROUND = 3


@contextmanager
def unpacked(plan: Plan, author: Author) -> Iterator[Path]:
    """A copy of the plan's skills, or 1,300 made-up ones of one file each."""
    with tempfile.TemporaryDirectory() as name:
        scratch, files = Path(name), Path(name) / "files"
        source = plan.skills or author.archive(scratch / "skills.tar", "made", 1300)
        if source.is_dir():
            # git would pass over the contents of another repository.
            shutil.copytree(source, files, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        else:
            shutil.unpack_archive(source, files)
        yield files


def search_for_any(server: Server) -> None:
    skills = server.api.send("GET", f"{WORKSPACE}/skills?limit=20")["items"]
    search_for(server, next(s["name"] for s in skills if s["invocation"]["modelInvocable"]))


def imports(plan: Plan, author: Author) -> list[Figure]:
    found = import_against_git(plan, author, 0.7) if plan.skills else []
    return found + import_against_git(replace(plan, skills=None), author, 1)[: 1 if found else 2]


def import_against_git(plan: Plan, author: Author, most: float) -> list[Figure]:
    with unpacked(plan, author) as files:
        sizes = [path.stat().st_size for path in files.rglob("*") if path.is_file()]
        what = f"{len(sizes):,} files ({sum(sizes) / 1e6:.1f} MB)"
        speed = Figure(f"Import of {what} until searchable, against git", "s", most=most)
        idle = Figure("Memory when idle afterwards (one run)", "MiB", most=64)
        for number in range(plan.rounds):
            with Server(*ROOMY) as server:
                speed.baselines.append(Git(server.folder / "git", files).commit())
                pushing = timed(partial(push, server, "skills", files))
                speed.values.append(pushing + timed(partial(search_for_any, server)))
                if number == 0:
                    time.sleep(SETTLE / plan.shrink)
                    idle.values.append(server.memory_mib("VmRSS"))
    return [speed, idle]


class Edits:
    """A pack that is granted whole to an agent, and one-line edits of its skills."""

    def __init__(self, server: Server, files: Path) -> None:
        self.server, self.files, self.chance = server, files, random.Random(1)
        self.git = Git(server.folder / "git", files)
        self.git.commit()
        push(server, "skills", files)
        server.run("grant", "pack:skills", "--agent", "worker")
        self.granted = self.dispatch()
        self.paths = [skill["path"] for skill in server.run("skill", "list")["items"]]

    def dispatch(self) -> int:
        batch = {"assignments": [{"agent": "worker"}]}
        made = self.server.api.send("POST", f"{WORKSPACE}/delegations", batch)
        return int(made["delegations"][0]["skillCount"])

    def save(self, *, by_rename: bool = True, count: int = 1) -> None:
        """It first waits until git need not doubt any file's time."""
        time.sleep(1.1)
        for path in self.chance.sample(self.paths, count):
            file = self.files / path
            draft = self.files.with_name("draft") if by_rename else file
            draft.write_bytes(file.read_bytes() + f"\nEdited at {time.time_ns()}.\n".encode())
            if by_rename:
                draft.replace(file)

    def stored_kib(self) -> float:
        """Every table with its indexes, as it is after a `VACUUM FULL`."""
        tables = "pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace"
        size = f"VACUUM FULL; SELECT sum(pg_total_relation_size(oid)) FROM {tables}"
        return int(self.server.sql(size)) / 1024


def edits(plan: Plan, author: Author) -> list[Figure]:
    count = EDITS_PER_ROUND * plan.rounds
    with unpacked(plan, author) as files, Server(*ROOMY) as server:
        scene = Edits(server, files)
        pushed = Figure("Push of a one-line edit, against git", "ms", most=2)
        before = scene.stored_kib()
        for _ in range(count):
            scene.save()
            pushed.baselines.append(1000 * scene.git.commit())
            pushed.values.append(1000 * timed(partial(push, server, "skills", files)))
            scene.dispatch()
        what = f"Stored for an edit and a dispatch of {scene.granted:,} skills (the mean)"
        stored = Figure(what, "KiB", [(scene.stored_kib() - before) / count], most=150)

        scene.save()
        with counting_proxy(server.api.url) as (url, sent):
            server.command("--url", url, "push", files, "--pack", "skills")
        upload = Figure("Sent for a one-line edit", "KB", [sum(sent) / 1000], most=100)
        return [pushed, upload, stored, *watched_edits(scene, count)]


def read_report(output: IO[bytes]) -> None:
    while output.readline() not in (b"}\n", b""):
        pass


def watched_edits(scene: Edits, count: int) -> list[Figure]:
    """From the save until the watcher says that the version is active."""
    saves = [
        (Figure("Watch, from a save by a rename, against git", "ms", most=2), True, 1),
        (Figure("Watch, from a save in place, against git", "ms", most=2), False, 1),
        (Figure("Watch, from a save of two files, which waits 200 ms", "ms"), False, 2),
    ]
    command = [str(scene.server.binary), "watch", str(scene.files), "--pack", "skills", "--json"]
    with subprocess.Popen(command, env=scene.server.env, stdout=subprocess.PIPE) as watcher:
        try:
            assert watcher.stdout
            read_report(watcher.stdout)
            for figure, by_rename, files in saves * count:
                scene.save(by_rename=by_rename, count=files)
                figure.values.append(1000 * timed(watcher.stdout.readline))
                read_report(watcher.stdout)
                # Saves fall anywhere between two of the watcher's polls.
                time.sleep(0.5 + scene.chance.random())
                figure.baselines.append(1000 * scene.git.commit())
        finally:
            watcher.terminate()
    return [figure for figure, _, _ in saves]
