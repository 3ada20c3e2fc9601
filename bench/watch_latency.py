"""Measures how long a saved edit in a watched folder takes to reach the library."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from server import BINARY, Server

TIMEOUT = 60


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not holds():
        if time.monotonic() > deadline:
            raise SystemExit(f"nothing happened in {TIMEOUT} s")
        time.sleep(0.02)


def time_edit(server: Server, file: Path, name: str) -> float:
    """Saves as editors do, by a rename, and waits until the library serves the new text."""
    mark = f"Edited at {time.time_ns()}."
    draft = server.folder / "draft"
    draft.write_bytes(file.read_bytes() + f"\n{mark}\n".encode())
    began = time.monotonic()
    draft.replace(file)
    wait_until(lambda: mark.encode() in server.api.fetch(f"/v1/workspaces/default/skills/{name}"))
    return time.monotonic() - began


def measure(server: Server, folder: Path, edits: int) -> list[float]:
    wait_until(lambda: server.run("pack", "list")["items"])
    skills = json.loads(server.api.fetch("/v1/workspaces/default/skills?limit=1000"))["items"]
    server.run("grant", "pack:watched", "--agent", "worker")
    archive = f"/v1/delegations/{server.run('delegate', 'worker')['delegations'][0]['id']}/archive"
    frozen = server.api.fetch(archive)

    chance, seconds = random.Random(1), []
    for skill in chance.choices(skills, k=edits):
        # Edits fall at any point of the polling cycle.
        time.sleep(1 + chance.random())
        seconds.append(time_edit(server, folder / skill["path"], skill["name"]))
    if server.api.fetch(archive) != frozen:
        raise SystemExit("an existing delegation changed")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skills", type=Path, help="a folder or an archive; it is copied first")
    parser.add_argument("--edits", type=int, default=20)
    parser.add_argument("--poll", action="store_true", help="go without file events")
    options = parser.parse_args()

    with Server() as server:
        folder = server.folder / "skills"
        if options.skills.is_dir():
            shutil.copytree(options.skills, folder)
        else:
            shutil.unpack_archive(options.skills, folder)
        command = [
            str(BINARY),
            "watch",
            str(folder),
            "--pack",
            "watched",
            *["--poll"] * options.poll,
        ]
        with subprocess.Popen(command, env=server.env, stdout=subprocess.DEVNULL) as watcher:
            try:
                seconds = measure(server, folder, options.edits)
            finally:
                watcher.terminate()
    median = statistics.median(seconds)
    print(f"{len(seconds)} edits: median {median:.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
