"""A full disk gives a clear error, loses nothing, and needs no restart of Skillhold."""

import subprocess
import tempfile
from pathlib import Path

from archives import noise
from case import Case
from cluster import Cluster, hand_over
from replica import W, load_path


class FullDisk(Case):
    def small_disk(self, size):
        """Needs root. It stays mounted for the whole class, whose cluster may have files there."""
        folder = Path(self.enterClassContext(tempfile.TemporaryDirectory(dir="/tmp")))
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder], check=True)
        self.addClassCleanup(subprocess.run, ["umount", "--lazy", folder], check=True)
        hand_over(folder)
        return folder

    def overfill(self, server, disk, mebibytes, codes, repair=lambda: None):
        worker = server.delegate()
        loaded = server.ok("POST", load_path(worker))
        tables = ("packs", "pack_versions", "revisions", "blobs", "delegations", "events")
        before, upload = self.counts(*tables), noise("big", mebibytes)

        self.assert_unavailable(server.ask("POST", f"{W}/packs/big/versions", upload), *codes)

        subprocess.run(["mount", "-o", "remount,size=256m", disk], check=True)
        repair()
        self.assertEqual(self.counts(*tables), before)
        self.assertEqual(server.retried("POST", load_path(worker)).body, loaded)
        self.assertEqual(server.retried("POST", f"{W}/packs/big/versions", upload).status, 201)
        self.assert_intact(server)

    def test_under_the_tables(self):
        disk = self.small_disk("16m")
        self.sql(f"CREATE TABLESPACE small LOCATION '{disk}'")
        self.database = self.cluster.create_database("TABLESPACE small")
        self.overfill(self.replica(), disk, 16, ["storage_full"])

    def test_under_the_write_ahead_log(self):
        """PostgreSQL itself stops then, and may not get to say why."""
        disk = self.small_disk("32m")
        self.cluster = self.enterContext(Cluster(f"--waldir={disk}/wal", "--wal-segsize=1"))
        self.database = self.cluster.create_database()

        def restart():
            self.cluster.stop()
            self.cluster.start()

        self.overfill(self.replica(), disk, 32, ["storage_full", "database_unavailable"], restart)

    def test_under_the_temporary_folder(self):
        disk = self.small_disk("1m")
        self.overfill(self.replica(TMPDIR=str(disk)), disk, 56, ["storage_full"])
