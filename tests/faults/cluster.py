"""A PostgreSQL of the tests' own, on loopback, which they may crash."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from waiting import GUARD, until

# PostgreSQL refuses to run as root.
OWNER = "nobody" if os.geteuid() == 0 else None


def program(name):
    """Debian's folder comes first, since what it puts on `PATH` is a slow wrapper."""
    found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="") or shutil.which(name)
    assert found, f"these tests need PostgreSQL's `{name}`"
    return str(found)


def hand_over(path):
    if OWNER:
        shutil.chown(path, OWNER)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, *initdb_flags):
        self.initdb_flags, self.numbers = initdb_flags, itertools.count()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="skillhold-faults-", dir="/tmp"))
        hand_over(self.folder)
        self.data, self.port = self.folder / "data", free_port()
        self.fill()
        self.start()
        return self

    def fill(self):
        flags = ["-D", self.data, "-U", "skillhold", "-A", "trust", "-E", "UTF8", "--no-locale"]
        assert self.spawn("initdb", *flags, "--no-sync", *self.initdb_flags).wait(GUARD) == 0

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def spawn(self, name, *flags):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [program(name), *flags], user=OWNER, cwd=self.folder, stdout=log, stderr=log
            )

    def start(self, *settings):
        flags = ["-D", self.data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = self.spawn("postgres", *flags, *(f"--{setting}" for setting in settings))
        until(self.is_ready, "PostgreSQL starts")

    def is_ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()[-2000:]
        return subprocess.call([program("pg_isready"), "-qd", self.url("postgres")]) == 0

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(GUARD)

    def crash(self):
        """SIGKILL for the postmaster and its children, so that none writes out what it holds."""
        self.process.send_signal(signal.SIGSTOP)
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], stdout=subprocess.PIPE)
        children = [int(child) for child in listed.stdout.split()]
        for child in children:
            os.kill(child, signal.SIGKILL)
        self.process.kill()
        self.process.wait(GUARD)
        until(lambda: all(map(has_ended, children)), "PostgreSQL's children end")

    def url(self, database, port=None, query="sslmode=disable", host="127.0.0.1"):
        return f"postgresql://skillhold@{host}:{port or self.port}/{database}?{query}"

    def create_database(self, options=""):
        name = f"test{next(self.numbers)}"
        self.sql("postgres", f"CREATE DATABASE {name} {options}")
        return name

    def sql(self, database, statement):
        command = [program("psql"), "-XAtq", "-c", statement, self.url(database)]
        return subprocess.check_output(command, text=True, timeout=GUARD).strip()


class Standby(Cluster):
    """A copy of `primary` that follows it, under the name `standby`."""

    def __init__(self, primary):
        super().__init__()
        self.primary = primary

    def fill(self):
        source = self.primary.url("postgres", query="application_name=standby")
        flags = ["-D", self.data, "-d", source, "-R", "-c", "fast", "--no-sync"]
        assert self.spawn("pg_basebackup", *flags).wait(GUARD) == 0

    def promote(self):
        assert self.sql("postgres", "SELECT pg_promote()") == "t"


def has_ended(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] == "Z"
    return True
