"""The load generators and the baselines. A run with a failed request is no result."""

import getpass
import os
import re
import select
import shutil
import signal
import socket
import socketserver
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from server import Server

PACKAGES = {
    "wrk": "wrk",
    "nginx": "nginx-light",
    "pgbench": "postgresql",
    "psql": "postgresql",
    "git": "git",
}
FOLDER = Path(__file__).resolve().parent


class Request(NamedTuple):
    method: str
    path: str
    token: str
    body: str = ""
    cookie: str = ""


@dataclass
class Load:
    answered: int
    rate: float
    median_ms: float
    p99_ms: float = 0
    most_ms: float = 0


def install() -> None:
    os.environ["PATH"] += ":/usr/sbin"
    missing = sorted({package for tool, package in PACKAGES.items() if not shutil.which(tool)})
    if missing and (os.geteuid() != 0 or not shutil.which("apt-get")):
        sys.exit(f"Install these first: {' '.join(missing)}")
    if missing:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", *missing], check=True, stdout=subprocess.DEVNULL
        )


def timed(work: Callable[[], object]) -> float:
    """In seconds."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def wrk(
    url: str,
    requests: list[Request],
    scratch: Path,
    connections: int,
    span: int | Callable[[], object],
    script: str = "requests.lua",
) -> Load:
    """Runs for `span` seconds, or for as long as `span()` takes."""
    listing = scratch / "requests.tsv"
    listing.write_text("".join("\t".join(request) + "\n" for request in requests))
    seconds = span if isinstance(span, int) else 3600
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{FOLDER / script}"]
    env = {**os.environ, "BENCH_FOLDER": str(FOLDER)}
    with subprocess.Popen(
        ["wrk", *options, url, "--", listing], env=env, stdout=subprocess.PIPE, text=True
    ) as process:
        if not isinstance(span, int):
            try:
                time.sleep(0.2)
                span()
            finally:
                process.send_signal(signal.SIGINT)
        output = process.communicate()[0]
    answered, micros, failed, median, p99, most = map(int, output.splitlines()[-1].split())
    if failed or not answered:
        sys.exit(
            f"{failed} of {answered} requests to {requests[0].path} failed, so there is no result."
        )
    return Load(answered, answered / micros * 1e6, median / 1000, p99 / 1000, most / 1000)


def pgbench(server: Server, clients: int, seconds: int) -> Load:
    """One prepared one-row INSERT for each commit, on the service's own PostgreSQL."""
    server.sql(
        "CREATE TABLE IF NOT EXISTS commits (id bigserial PRIMARY KEY, at timestamptz, note text)"
    )
    script, log = server.folder / "insert.sql", server.folder / "commits"
    script.write_text("INSERT INTO commits (at, note) VALUES (now(), 'load');")
    options = ["-n", "-M", "prepared", f"-c{clients}", f"-T{seconds}", "-f", str(script)]
    options += ["-l", f"--log-prefix={log}"] if clients == 1 else []
    output = subprocess.check_output(["pgbench", *options, server.database_url()], text=True)
    latencies = [0]
    for path in server.folder.glob("commits.*"):
        latencies = [int(line.split()[2]) for line in path.read_text().splitlines()]
        path.unlink()
    rate = float(re.findall(r"tps = ([0-9.]+)", output)[0])
    return Load(int(rate * seconds), rate, statistics.median(latencies) / 1000)


class Git:
    """A new repository of some files, which does no upkeep of its own."""

    SETTINGS = (
        "user.name=bench",
        "user.email=bench@example.invalid",
        "gc.auto=0",
        "maintenance.auto=false",
    )

    def __init__(self, repository: Path, files: Path) -> None:
        settings = (word for setting in self.SETTINGS for word in ("-c", setting))
        self.command = ["git", *settings, f"--git-dir={repository}", f"--work-tree={files}"]
        self.run("init", "-q")

    def run(self, *words: str) -> None:
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        subprocess.run([*self.command, *words], check=True, env=env, stderr=subprocess.DEVNULL)

    def commit(self) -> float:
        """The seconds that `git add -A && git commit` takes."""
        return timed(lambda: self.run("add", "-A")) + timed(
            lambda: self.run("commit", "-qm", "Add")
        )


@contextmanager
def counting_proxy(url: str) -> Iterator[tuple[str, list[int]]]:
    """Another address for a server, and the size of each piece that clients send to it."""
    sizes: list[int] = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", urlsplit(url).port or 80)) as server:
                while True:
                    source = select.select([self.request, server], [], [])[0][0]
                    if not (piece := source.recv(1 << 16)):
                        return
                    if source is self.request:
                        sizes.append(len(piece))
                    (server if source is self.request else self.request).sendall(piece)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}", sizes
        finally:
            proxy.shutdown()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def listening(command: list[str], port: int, env: dict[str, str] | None = None) -> Iterator[str]:
    """Runs a server of someone else's, and gives its address."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, env=env, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                if process.poll() is not None:
                    sys.exit(f"This did not start: {' '.join(command)}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def nginx(folder: Path, files: dict[str, bytes]) -> Iterator[str]:
    """Serves `files` with a worker for each core, open files cached, and no log."""
    root, port = folder / "nginx", free_port()
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        (root / name).write_bytes(content)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    (root / "nginx.conf").write_text(f"""
        daemon off; user {getpass.getuser()}; worker_processes auto; pid {root}/pid; events {{}}
        http {{
            {" ".join(f"{kind}_temp_path {root}/temp;" for kind in kinds)}
            access_log off; sendfile on; tcp_nopush on;
            keepalive_requests 100000000; open_file_cache max=16;
            server {{ listen 127.0.0.1:{port}; root {root}; }}
        }}""")
    with listening(["nginx", "-e", "stderr", "-c", str(root / "nginx.conf")], port) as url:
        yield url
