"""A real standby, behind a proxy that stands for the database's one address."""

import itertools
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

from cluster import Cluster, Standby
from proxy import Proxy
from replica import Replica, W, batch, load_path

from waiting import until

CLIENTS = 6


class Failover(unittest.TestCase):
    def setUp(self):
        self.primary = self.enterContext(Cluster())
        self.database = self.primary.create_database()
        self.standby = self.enterContext(Standby(self.primary))
        self.primary.sql("postgres", "ALTER SYSTEM SET synchronous_standby_names = 'standby'")
        self.primary.sql("postgres", "SELECT pg_reload_conf()")
        state = "SELECT sync_state FROM pg_stat_replication"
        until(lambda: self.primary.sql("postgres", state) == "sync", "the standby is synchronous")
        self.address = self.enterContext(Proxy(self.primary.port))
        self.replicas = [self.replica() for _ in range(2)]

    def replica(self):
        replica = Replica(self.primary.url(self.database, self.address.port))
        self.addCleanup(replica.close)
        return replica.listening()

    def stored(self, query):
        return self.standby.sql(self.database, query).splitlines()

    def test_a_replica_on_a_standby_is_not_ready_until_that_is_promoted(self):
        server = self.replicas[0]
        worker = server.delegate()
        self.address.target = self.standby.port
        self.address.cut()
        until(lambda: "read-only" in server.ask("GET", "/readyz").body.get("detail", ""), "it sees")
        for request in [("GET", "/readyz"), ("POST", load_path(worker))]:
            self.assertEqual(server.ask(*request).status, 503)
        server.ok("GET", "/healthz")
        self.standby.promote()
        server.retried("GET", "/readyz")
        server.retried("POST", load_path(worker))

    def test_a_replica_leaves_a_standby_once_the_address_leads_to_the_primary(self):
        server = self.replicas[0]
        self.address.target = self.standby.port
        self.address.cut()
        until(lambda: "read-only" in server.ask("GET", "/readyz").body.get("detail", ""), "it sees")
        server.retried("GET", f"{W}/delegations")
        self.address.target = self.primary.port
        server.retried("GET", "/readyz")
        server.ok("PUT", f"{W}/revocations/names/other", {"reason": "wrong"})

    def test_promotion_under_load_loses_no_answered_request(self):
        answered = {"dispatch": [], "load": [], "cancellation": [], "revocation": []}
        enough = threading.Event()

        def client(number):
            """A request that is refused is not sent again, but for a dispatch, under its key."""
            for turn in itertools.takewhile(lambda _: not enough.is_set(), itertools.count()):
                server, name = self.replicas[turn % 2], f"name-{number}-{turn}"
                made = server.retried("POST", f"{W}/delegations", batch(), key=name)
                worker = made.body["delegations"][0]
                answered["dispatch"].append(worker["id"])
                status = f"/v1/delegations/{worker['id']}/status"
                for kind, key, request in [
                    ("load", worker["id"], ("POST", load_path(worker))),
                    ("cancellation", worker["id"], ("PUT", status, {"status": "cancelled"})),
                    ("revocation", name, ("PUT", f"{W}/revocations/names/{name}", {"reason": "x"})),
                ]:
                    reply = server.ask(*request)
                    self.assertIn(reply.status, (200, 201, 503), reply)
                    if reply.status != 503:
                        answered[kind].append(key)

        def until_more_are_answered(clients):
            goal = len(answered["revocation"]) + 100
            until(
                lambda: len(answered["revocation"]) >= goal or any(one.done() for one in clients),
                "more requests are answered",
            )

        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(client, number) for number in range(CLIENTS)]
            try:
                until_more_are_answered(clients)
                self.primary.crash()
                self.address.target = self.standby.port
                self.standby.promote()
                until_more_are_answered(clients)
            finally:
                enough.set()
        for one in clients:
            one.result()

        self.assertCountEqual(self.stored("SELECT id FROM delegations"), answered["dispatch"])
        for kind, query in [
            ("load", "SELECT delegation_id FROM events"),
            ("cancellation", "SELECT id FROM delegations WHERE status = 'cancelled'"),
            ("revocation", "SELECT target FROM revocations"),
        ]:
            self.assertEqual(set(answered[kind]) - set(self.stored(query)), set(), kind)
        self.assertEqual(self.replicas[0].run("verify")["faults"], [])
