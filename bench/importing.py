"""An import against a git commit of the same files, and the memory that it leaves in use."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from figures import Figure, Plan
from scene import ROOMY, WORKSPACE, push, search_for
from server import Server
from skills import Author
from tools import git_commit, timed

# What the allocator takes to give freed memory back.
SETTLE = 32


def search_for_any(server: Server) -> None:
    skills = server.api.send("GET", f"{WORKSPACE}/skills?limit=20")["items"]
    search_for(server, next(s["name"] for s in skills if s["invocation"]["modelInvocable"]))


def imports(plan: Plan, author: Author) -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        scratch, files = Path(name), Path(name) / "files"
        source = plan.skills or author.archive(scratch / "skills.tar", "made", 1300)
        if source.is_dir():
            # git would pass over the contents of another repository.
            shutil.copytree(source, files, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        else:
            shutil.unpack_archive(source, files)
        sizes = [path.stat().st_size for path in files.rglob("*") if path.is_file()]
        what = f"{len(sizes):,} files ({sum(sizes) / 1e6:.1f} MB)"
        speed = Figure(f"Import of {what} until searchable, against git", "s", most=0.7)
        idle = Figure("Memory when idle afterwards (one run)", "MiB", most=64)
        for number in range(plan.rounds):
            with Server(*ROOMY) as server:
                speed.baselines.append(git_commit(files, scratch / "git"))
                pushing = timed(partial(push, server, "skills", files))
                speed.values.append(pushing + timed(partial(search_for_any, server)))
                if number == 0:
                    time.sleep(SETTLE / plan.shrink)
                    idle.values.append(server.memory_mib("VmRSS"))
    return [speed, idle]
