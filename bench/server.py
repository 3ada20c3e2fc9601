"""Runs the release build, for the benchmarks and for the checks on public data."""

import json
import os
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "skillhold"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    """`skillhold serve` on an embedded database in a temporary folder."""

    def __enter__(self) -> Self:
        self.scratch = tempfile.TemporaryDirectory(prefix="skillhold-check-", dir="/tmp")
        self.folder = Path(self.scratch.name)
        self.folder.chmod(0o755)
        self.env = {"PATH": os.environ["PATH"], "SKILLHOLD_DATA_DIR": str(self.folder / "data")}
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        self.scratch.cleanup()

    def start(self) -> None:
        command = [str(BINARY), "serve", "--listen", "127.0.0.1:0", "--log", "warn", "--no-starter"]
        self.process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.env["SKILLHOLD_URL"] = self.process.stdout.readline().split()[-1]
        self.token = (self.folder / "data" / "admin-token").read_text().strip()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def command(self, *words: object, check: bool = True) -> str:
        """Runs a command against this server, and returns what it prints."""
        command = [str(BINARY), *map(str, words)]
        return subprocess.run(
            command, env=self.env, stdout=subprocess.PIPE, check=check
        ).stdout.decode()

    def run(self, *words: object) -> Any:
        """The same, as JSON."""
        return json.loads(self.command("--json", *words))

    def fetch(self, path: str, token: str | None = None, method: str = "GET") -> bytes:
        headers = {"Authorization": f"Bearer {token or self.token}"}
        url = self.env["SKILLHOLD_URL"] + path
        with DIRECT.open(urllib.request.Request(url, method=method, headers=headers)) as reply:
            return bytes(reply.read())

    def peak_memory_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
