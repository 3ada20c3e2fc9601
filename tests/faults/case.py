"""What each test starts from: a cluster for its class, and a database of its own."""

import subprocess
import unittest

from cluster import Cluster
from proxy import Proxy
from replica import Replica

from server import BINARY
from waiting import GUARD


class Case(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cluster = cls.enterClassContext(Cluster())

    def setUp(self):
        self.database = self.cluster.create_database()

    def launch(self, *flags, url=None, **env):
        replica = Replica(url or self.cluster.url(self.database), *flags, **env)
        self.addCleanup(replica.close)
        return replica

    def replica(self, *flags, **options):
        return self.launch(*flags, **options).listening()

    def proxied_replica(self, *flags):
        """A replica, and the proxy between it and the database."""
        proxy = self.enterContext(Proxy(self.cluster.port))
        return self.replica(*flags, url=self.cluster.url(self.database, proxy.port)), proxy

    def sql(self, statement):
        return self.cluster.sql(self.database, statement)

    def counts(self, *tables):
        """Their rows at one moment."""
        row = self.sql("SELECT " + ", ".join(f"(SELECT count(*) FROM {name})" for name in tables))
        return [int(count) for count in row.split("|")]

    def assert_unavailable(self, reply, *codes):
        self.assertEqual(reply.status, 503, reply)
        self.assertIn(reply.body["code"], codes)
        self.assertTrue(reply.retry_after)

    def assert_does_not_start(self, url, reason):
        command = [BINARY, "serve", "--listen", "127.0.0.1:0"]
        ended = subprocess.run(
            command, env={"DATABASE_URL": url}, capture_output=True, text=True, timeout=GUARD
        )
        self.assertEqual(ended.returncode, 1)
        self.assertRegex(ended.stderr, reason)
        self.assertEqual(self.counts("pg_tables WHERE schemaname = 'public'"), [0])

    def assert_intact(self, replica):
        self.assertEqual(replica.run("verify")["faults"], [])
