"""A `sync` is killed before each system call that changes a file, and the next one finishes."""

import itertools
import json
import os
import re
import signal
import subprocess
import tarfile
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from archives import skill, zipped
from case import Case
from proxy import SILENCE, Proxy
from replica import W

from server import BINARY
from waiting import GUARD, until

# The calls that change nothing. Listing these makes any new kind of call a point to kill at.
READS = re.compile(
    r"(\w*stat\w*|p?read\w*|getdents\w*|f?access\w*|lseek|fcntl|ioctl|close|mmap|execve|flock"
    r"|f(data)?sync|getcwd)\(|open\w*\(.*O_RDONLY(?!\|O_CREAT)"
)
NOT_LITTER = re.compile(r"skills|lock|receipt\.json|revoked-\w+\.tar")


def version(name, text):
    return {"SKILL.md": skill(name, text), "more/notes.md": f"{text} notes".encode()}


OLD = {name: version(name, "Old") for name in ["dropped", "kept", "revoked", "updated"]}
NEW = {"added": version("added", "New"), "kept": OLD["kept"], "updated": version("updated", "New")}
PERSONAL = {"personal": version("personal", "Mine")}
EDITED = {"revoked": OLD["revoked"] | {"more/notes.md": b"An afternoon's work"}}


def flat(skills):
    return {f"{name}/{path}": it for name, files in skills.items() for path, it in files.items()}


class Laptop:
    """A home with a personal skill. Its member's token tells its delegations from the others'."""

    def __init__(self, home, server):
        self.home, self.folder = home, home / "skills"
        member = {"name": home.name, "role": "member", "workspace": "default"}
        self.token = server.ok("POST", "/v1/tokens", member)["token"]
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home)}
        self.env |= {"SKILLHOLD_URL": f"http://127.0.0.1:{server.port}"}
        self.env |= {"SKILLHOLD_TOKEN": self.token, "SKILLHOLD_WORKSPACE": "default"}
        self.write(PERSONAL)

    def write(self, skills):
        for path, content in flat(skills).items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(content)

    def start(self, *flags, under=()):
        command = [*under, BINARY, "--json", "sync", "coder", self.folder, *flags]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, env=self.env, stdout=pipe, stderr=pipe, text=True)

    def sync(self, *flags):
        return finish(self.start(*flags))

    def traced(self, kinds, *options):
        """Its exit status, and each call that changed its home, with its number in its kind."""
        # `-y` shows the path of a descriptor, and `-s0` hides what is written.
        log, counts, calls = self.home.with_suffix(".trace"), Counter(), []
        strace = ["strace", "-o", log, "-y", "-s0", "-e", f"trace={kinds}", *options]
        process = self.start(under=strace)
        process.communicate(timeout=GUARD)
        for line in log.read_text().splitlines():
            if call := re.match(r"(\w+)\(", line):
                counts[call[1]] += 1
                if str(self.home) in line and not READS.match(line) and " = -1 E" not in line:
                    calls.append((call[1], counts[call[1]], line))
        return process.returncode, calls

    def skills(self):
        def files(root):
            found = (file for file in root.rglob("*") if file.is_file())
            return {str(file.relative_to(root)): file.read_bytes() for file in found}

        return {it.name: files(it) for it in self.folder.iterdir() if it.name != ".skillhold"}

    def copies(self):
        def files(path):
            with tarfile.open(path) as tar:
                return {it.name: tar.extractfile(it).read() for it in tar if it.isfile()}

        return [files(path) for path in self.folder.glob(".skillhold/*.tar")]

    def litter(self):
        found = [*self.home.iterdir(), *self.folder.glob(".skillhold/*")]
        return [it.name for it in found if not NOT_LITTER.fullmatch(it.name)]


def finish(process):
    printed, errors = process.communicate(timeout=GUARD)
    assert process.returncode == 0, errors
    return json.loads(printed)


class FirstSync(Case):
    # What the folder holds before the sync under test, and what must be kept of it in a copy.
    before, set_aside = PERSONAL, {}

    def setUp(self):
        super().setUp()
        self.server = self.replica("--no-starter")
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.numbers = itertools.count()
        self.pool = self.enterContext(ThreadPoolExecutor(2))
        self.publish(NEW)
        self.server.ok("PUT", f"{W}/agents/coder", {"skills": [{"type": "pack", "id": "team"}]})

    def publish(self, skills):
        self.server.ok("POST", f"{W}/packs/team/versions", zipped(flat(skills)))

    def laptops(self, count):
        """Each is as `before` says, and the library is at NEW."""
        homes = [self.root / f"member-{next(self.numbers)}" for _ in range(count)]
        return [Laptop(home, self.server) for home in homes]

    def assert_whole(self, laptop):
        found, after = laptop.skills(), NEW | PERSONAL
        for name in {*found, *self.before, *after}:
            self.assertIn(found.get(name), [self.before.get(name), after.get(name)], name)
        if not self.set_aside.keys() <= found.keys():
            self.assertIn(flat(self.set_aside), laptop.copies())

    def assert_finished(self, laptop, summary):
        self.assertEqual(laptop.skills(), NEW | PERSONAL)
        self.assert_whole(laptop)
        # What a killed sync wrote is not taken for the user's work.
        self.assertEqual([it for it in laptop.copies() if it != flat(self.set_aside)], [])
        laptop.sync("--check")
        listed = self.server.ok("GET", f"{W}/delegations", token=laptop.token)["items"]
        live = [it["id"] for it in listed if it["status"] != "completed"]
        self.assertEqual(live, [summary["delegation"]])
        self.assertEqual(laptop.litter(), [])

    def test_killed_before_each_change_to_a_file(self):
        status, points = self.laptops(1)[0].traced("%file,%desc")
        self.assertEqual(status, 0)
        left = set()

        def kill(laptop, call, count, _):
            status, calls = laptop.traced(call, "-e", f"inject={call}:signal=KILL:when={count}")
            self.assertEqual((status, calls[-1][:2]), (-signal.SIGKILL, (call, count)))
            self.assert_whole(laptop)
            left.add(repr(sorted(flat(laptop.skills()).items())))
            self.assert_finished(laptop, laptop.sync())

        pairs = zip(self.laptops(len(points)), points, strict=True)
        for line, run in [(at[2], self.pool.submit(kill, laptop, *at)) for laptop, at in pairs]:
            with self.subTest(before=line):
                run.result()
        # The kills fell before, between and after the skills that change.
        after = NEW | PERSONAL
        changing = [it for it in {*self.before, *after} if self.before.get(it) != after.get(it)]
        self.assertEqual(len(left), len(changing) + 1)
        print(f"{type(self).__name__}: killed at {len(points)} points")

    def test_killed_halfway_through_the_download(self):
        [laptop], stalled, pieces = self.laptops(1), threading.Event(), []

        def stall(link, is_request, data):
            if not is_request and (pieces or b"PK\x03\x04" in data):
                pieces.append(data)
            if len(pieces) == 3:
                stalled.set()
                return SILENCE

        with Proxy(self.server.port, piece=200) as proxy:
            proxy.rule = stall
            with laptop.start(f"--url=http://127.0.0.1:{proxy.port}") as process:
                try:
                    self.assertTrue(stalled.wait(GUARD))
                    until(lambda: has_written(process.pid, laptop.home), "a part is on disk")
                finally:
                    process.kill()
        self.assertEqual(process.returncode, -signal.SIGKILL)
        self.assert_whole(laptop)
        self.assertNotIn("added", laptop.skills())
        self.assert_finished(laptop, laptop.sync())

    def test_two_at_once_do_the_work_once(self):
        for laptop in self.laptops(3):
            # Each rename waits, so that the two overlap however fast they are.
            slowly = ["strace", "-e", "trace=/rename", "-e", "inject=/rename:delay_enter=10ms"]
            both = [laptop.start(under=slowly) for _ in range(2)]
            first, second = map(finish, both)
            self.assertEqual(first["delegation"], second["delegation"])
            changed = [it for one in (first, second) for it in one["added"] + one["updated"]]
            self.assertCountEqual(changed, [it for it in NEW if NEW[it] != self.before.get(it)])
            self.assertEqual(len(laptop.copies()), len(self.set_aside))
            self.assert_finished(laptop, first)


def has_written(pid, home):
    """The download goes to a file that has no name."""
    files = Path(f"/proc/{pid}/fd").iterdir()
    return any(it.readlink().is_relative_to(home) and it.stat().st_size for it in files)


class LaterSync(FirstSync):
    """It adds a skill, updates one, removes one, and withdraws a revoked one that was edited."""

    before, set_aside = OLD | EDITED | PERSONAL, EDITED

    def laptops(self, count):
        revocation = f"{W}/revocations/names/revoked"
        self.server.ask("DELETE", revocation)
        self.publish(OLD)
        laptops = super().laptops(count)
        list(self.pool.map(Laptop.sync, laptops))
        for laptop in laptops:
            laptop.write(EDITED)
        self.publish(NEW | {"revoked": OLD["revoked"]})
        self.server.ok("PUT", revocation, {"reason": "Unsafe"})
        return laptops
