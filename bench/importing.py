"""An import against a git commit of the same files, and the memory that it leaves in use."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from figures import Figure, Plan
from scene import ROOMY, upload
from server import Server
from skills import Author
from tools import git_commit, timed

# What the allocator takes to give freed memory back.
SETTLE = 12


def imports(plan: Plan, author: Author) -> list[Figure]:
    speed = Figure("Import until searchable, against a git commit", "s", most=0.7)
    idle = Figure("Memory when idle afterwards", "MiB", most=64)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archive = plan.skills or author.archive(scratch / "skills.tar", "made", 1300)
        if archive.is_dir():
            archive = Path(shutil.make_archive(str(scratch / "skills"), "tar", archive))
        shutil.unpack_archive(archive, scratch / "files")
        for number in range(plan.rounds):
            with Server(*ROOMY) as server:
                speed.baselines.append(git_commit(scratch / "files", scratch / "git"))
                speed.values.append(timed(partial(upload, server, "skills", archive)))
                if number == 0:
                    time.sleep(SETTLE / plan.shrink)
                    idle.values.append(server.memory_mib("VmRSS"))
    return [speed, idle]
