"""Runs the release build for the checks on public data, which lives in ../shared."""

import json
import os
import subprocess
import tarfile
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "skillhold"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "data" / "corpus.tar.gz"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def corpus_files():
    with tarfile.open(CORPUS) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}


class Server:
    """`skillhold serve` on an embedded database in a temporary folder."""

    def __enter__(self):
        self.scratch = tempfile.TemporaryDirectory(prefix="skillhold-check-", dir="/tmp")
        self.folder = Path(self.scratch.name)
        self.folder.chmod(0o755)
        self.env = {"PATH": os.environ["PATH"], "SKILLHOLD_DATA_DIR": str(self.folder / "data")}
        self.start()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.scratch.cleanup()

    def start(self):
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--log", "warn"]
        self.process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)
        self.env["SKILLHOLD_URL"] = self.process.stdout.readline().split()[-1]
        self.token = (self.folder / "data" / "admin-token").read_text().strip()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *words):
        """Runs a command, and returns what it prints as JSON."""
        command = [BINARY, "--json", *map(str, words)]
        done = subprocess.run(command, env=self.env, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    def fetch(self, path, token=None, method="GET"):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        url = self.env["SKILLHOLD_URL"] + path
        with DIRECT.open(urllib.request.Request(url, method=method, headers=headers)) as reply:
            return reply.read()

    def peak_memory_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
