"""Beside each of the benchmark's noises, another team is served, and the caps hold."""

import contextlib
import json
import os
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from archives import skills, zipped

import noise
from server import Server
from skills import Author
from teams import Team, fill_library, work_beside

MIB = 1 << 20


class Neighbours(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.author = Author()

    def setUp(self):
        self.server = self.enterContext(Server("--cache-size=16MiB"))
        fill_library(self.server, self.author)
        self.loud, self.quiet = Team(self.server, "loud"), Team(self.server, "quiet")

    def endure(self, prepare, meanwhile=lambda: 0):
        """Returns the highest value of `meanwhile`, which is called while the noise lasts."""
        loud = prepare(self.loud)
        with ThreadPoolExecutor(1) as pool:
            working, values = pool.submit(work_beside, self.quiet, loud), []
            while not (values and working.done()):
                values.append(meanwhile())
                with contextlib.suppress(TimeoutError):
                    working.result(0.05)
        self.assertEqual(len(working.result()), 5)
        return max(values)

    def scratch_mib(self):
        """Temporary files have no names, and so are found among those that the server has open."""
        total = 0
        for link in Path(f"/proc/{self.server.process.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                total += link.stat().st_size * str(link.readlink()).endswith("(deleted)")
        return total / MIB

    def test_large_reports(self):
        self.endure(noise.large_reports)
        self.assertEqual(
            self.server.sql(
                "SELECT max(n) FROM (SELECT count(*) FROM events GROUP BY delegation_id) AS t (n)"
            ),
            "1000000",
        )

    def test_writers(self):
        self.endure(noise.writers)
        self.assertEqual(len(self.loud.send("GET", "bundles")["items"]), 20)

    def test_slow_uploads(self):
        worker = self.quiet.delegate()
        header = json.dumps({"type": "session", "id": worker["sessionId"], "version": 0}).encode()
        requests = [
            (f"{self.quiet.path}/packs/own/versions", zipped(skills("own"))),
            (f"/v1/delegations/{worker['id']}/activity/dsh-log", header),
        ]

        def send_both():
            time.sleep(0.5)
            slots_held = self.server.api.fetch("/metrics").count(b'heavy_jobs{kind="log"} 4')
            for request in requests:
                self.assertLess(self.quiet.status_of("POST", *request), 300)
            return slots_held

        self.assertEqual(self.endure(noise.slow_uploads, send_both), 0)

    def test_abandoned_uploads(self):
        self.assertLess(self.endure(noise.abandoned_uploads, self.scratch_mib), 200)
        self.assertLess(self.server.memory_mib("VmHWM"), 600)

    def test_slow_downloads(self):
        self.assertTrue(24 < self.endure(noise.slow_downloads, self.scratch_mib) < 200)

    def test_previews(self):
        self.endure(noise.previews)
        self.assertLess(self.server.memory_mib("VmHWM"), 200)

    def test_root_edits(self):
        self.endure(noise.root_edits)
        self.assertEqual(
            self.server.sql("SELECT count(*) FROM audit WHERE action = 'skill.put'"), "30"
        )

    def test_made_up_names(self):
        self.endure(noise.made_up_names)
        tables = "('events'), ('tallies'), ('reported_ids')"
        stored = f"SELECT sum(pg_total_relation_size(name)) FROM (VALUES {tables}) AS t (name)"
        self.assertLess(int(self.server.sql(stored)), 4 * MIB)
        self.assertEqual(self.server.sql("SELECT sum(overflow) FROM tallies"), "191000")

    def test_large_preflights(self):
        self.endure(noise.large_preflights)
        self.assertLess(self.server.memory_mib("VmHWM"), 400)

    def test_many_workspaces(self):
        def requests_waiting():
            metrics = self.server.api.fetch("/metrics").decode()
            waiting = metrics.split('capacity_waiting{resource="compute"} ')[1]
            return int(waiting.split()[0])

        waiting = self.endure(noise.many_workspaces, requests_waiting)
        # A machine with many cores has room for all six.
        self.assertGreaterEqual(waiting, 6 - os.cpu_count())
