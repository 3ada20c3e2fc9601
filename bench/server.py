"""Runs the release build, for the benchmarks and for the checks on public data."""

import http.client
import json
import os
import secrets
import subprocess
import tempfile
import urllib.request
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO, Self
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "skillhold"
BINARY = Path(os.environ.get("SKILLHOLD_BIN", BUILT))
TOKEN = secrets.token_hex(16)
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Api:
    """Sends requests with one token."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self.token = url.rstrip("/"), token

    def fetch(
        self,
        path: str,
        token: str | None = None,
        method: str = "GET",
        body: bytes | BinaryIO | None = None,
    ) -> bytes:
        headers = {
            "Authorization": f"Bearer {token or self.token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
        }
        if body and not isinstance(body, bytes):
            headers["Content-Length"] = str(os.fstat(body.fileno()).st_size)
        with DIRECT.open(
            urllib.request.Request(self.url + path, body, headers, method=method)
        ) as reply:
            return bytes(reply.read())

    def send(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """The same, with JSON both ways."""
        encoded = None if body is None else json.dumps(body).encode()
        return json.loads(self.fetch(path, token, method, encoded) or "null")

    def sign_in(self) -> str:
        """The cookie of a session in the console."""
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc)) as connection:
            headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.url}
            connection.request("POST", "/console/login", f"token={self.token}", headers)
            return connection.getresponse().headers["Set-Cookie"].split(";")[0]


class Server:
    """`skillhold serve` on an embedded database in a temporary folder."""

    def __init__(self, *flags: str, binary: Path = BINARY) -> None:
        self.flags, self.binary = flags, binary
        self.api = Api("", "")

    def __enter__(self) -> Self:
        self.scratch = tempfile.TemporaryDirectory(prefix="skillhold-check-", dir="/tmp")
        self.folder = Path(self.scratch.name)
        self.folder.chmod(0o755)
        self.env = {
            "PATH": os.environ["PATH"],
            "SKILLHOLD_ADMIN_TOKEN": TOKEN,
            "SKILLHOLD_DATA_DIR": str(self.folder / "data"),
        }
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.scratch.cleanup()

    def start(self) -> None:
        command = [str(self.binary), "serve", "--listen", "127.0.0.1:0", "--log", "warn"]
        self.process = subprocess.Popen(
            [*command, "--no-starter", *self.flags], env=self.env, stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout
        self.env["SKILLHOLD_URL"] = self.process.stdout.readline().split()[-1]
        self.api.url, self.api.token = self.env["SKILLHOLD_URL"], TOKEN

    def replica(self) -> "Server":
        """The release build on this one's database, yet to be started."""
        replica = Server(*self.flags)
        replica.folder = self.folder
        replica.env = {**self.env, "DATABASE_URL": self.database_url().replace("@/", "@localhost/")}
        return replica

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def command(self, *words: object, check: bool = True) -> str:
        """Runs a command against this server, and returns what it prints."""
        command = [str(self.binary), *map(str, words)]
        return subprocess.run(
            command, env=self.env, stdout=subprocess.PIPE, check=check
        ).stdout.decode()

    def run(self, *words: object) -> Any:
        """The same, as JSON."""
        return json.loads(self.command("--json", *words))

    def database_url(self, database: str = "postgres") -> str:
        sockets = (self.folder / "data/postgres/postmaster.pid").read_text().splitlines()[4]
        return f"postgresql://skillhold@/{database}?host={sockets}"

    def sql(self, script: str) -> str:
        command = ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", self.database_url()]
        script = f"SET client_min_messages = warning;\n{script}"
        return subprocess.check_output(command, input=script, text=True).strip()

    def memory_mib(self, measure: str) -> float:
        """`VmRSS` is what is in use, and `VmHWM` its peak. PostgreSQL's is not counted."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{measure}:")[1].split()[0]) / 1024
