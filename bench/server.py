"""Runs the release build, for the benchmarks and for the checks on public data."""

import json
import os
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[1]
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "skillhold"
BINARY = Path(os.environ.get("SKILLHOLD_BIN", BUILT))
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Api:
    """Sends requests with one token."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self.token = url.rstrip("/"), token

    def fetch(
        self, path: str, token: str | None = None, method: str = "GET", body: bytes | None = None
    ) -> bytes:
        headers = {
            "Authorization": f"Bearer {token or self.token}",
            "Content-Type": "application/json",
        }
        with DIRECT.open(
            urllib.request.Request(self.url + path, body, headers, method=method)
        ) as reply:
            return bytes(reply.read())

    def send(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """The same, with JSON both ways."""
        encoded = None if body is None else json.dumps(body).encode()
        return json.loads(self.fetch(path, token, method, encoded) or "null")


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
        token = (self.folder / "data" / "admin-token").read_text().strip()
        self.api = Api(self.env["SKILLHOLD_URL"], token)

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

    def peak_memory_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024
