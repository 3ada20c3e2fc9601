"""The `skills` CLI installs the catalog's skills and no other, byte for byte."""

import codecs
import subprocess
import tempfile
from pathlib import Path

from library import CATALOG, delegate, refused_workers, stock, timeline

from server import Server

FILES = {
    f"{name}/{path}": content for name, files in CATALOG.items() for path, content in files.items()
}
# From an index the CLI checks the archive's digest, then writes SKILL.md as text, less its BOM.
FROM_INDEX = FILES | {"windows/SKILL.md": FILES["windows/SKILL.md"].removeprefix(codecs.BOM_UTF8)}
ROUTES = {"/plugin.zip": FILES, "": FROM_INDEX}


def install(url):
    """The finished command, and the files that it left in a new project's skills folder."""
    with tempfile.TemporaryDirectory() as project:
        command = ["skills", "add", url, "--skill", "*", "--agent", "codex", "--copy", "--yes"]
        done = subprocess.run(
            command, cwd=project, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        folder = Path(project, ".agents", "skills")
        files = [file for file in folder.rglob("*") if file.is_file()]
        return done, {str(file.relative_to(folder)): file.read_bytes() for file in files}


with Server() as server:
    stock(server)
    refused = refused_workers(server)
    for route, expected in ROUTES.items():
        worker = delegate(server)
        done, files = install(worker.url + route)
        assert done.returncode == 0, done
        assert files == expected, (sorted(dict(files.items() ^ expected.items())), done)
        served = {(kind, skill) for kind, skill, _, ok in timeline(server, worker) if ok}
        assert served == {("export", name) for name in CATALOG}, served

        for fault, worker in refused.items():
            done, files = install(worker.url + route)
            assert done.returncode == 1 and "HTTP 401" in done.stdout and not files, (fault, done)
        print(f"skills add URL{route}: {len(expected)} files match; bad tokens install nothing")
