"""All that the fuzzer's server may call: a repository in a scratch folder, and a receiver."""

import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SKILL = "---\nname: upstream\ndescription: From a repository.\n---\nStart.\n"


class Accept(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def receiver() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Accept) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/hooks"
        finally:
            server.shutdown()


@contextmanager
def repository() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="skillhold-fuzz-") as scratch:
        root = Path(scratch, "skills")
        (root / "upstream").mkdir(parents=True)
        (root / "upstream" / "SKILL.md").write_text(SKILL)
        git = ["git", "-c", "user.name=Upstream", "-c", "user.email=upstream@example.com"]
        for words in ["init -q -b main", "add .", "commit -q -m Start"]:
            env = {"PATH": os.environ["PATH"]}
            subprocess.run([*git, *words.split()], cwd=root, env=env, check=True)
        yield root.as_uri()
