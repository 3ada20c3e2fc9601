"""A connection that is dropped in silence is replaced, and its request is served, once.

The proxy goes on acknowledging packets, so TCP alone would never notice.
"""

import time

from case import Case
from proxy import SILENCE, AtReplyTo
from replica import W, batch, load_path


class DeadConnections(Case):
    def setUp(self):
        super().setUp()
        self.server, self.proxy = self.proxied_replica()
        self.server.delegate()
        self.worker = self.server.delegate()
        self.server.ok("POST", load_path(self.worker))

    def losses(self):
        metrics = self.server.ok("GET", "/metrics").decode()
        return int(metrics.split("\nskillhold_db_connections_lost_total ")[1].split()[0])

    def drop_open_connections(self):
        dropped = list(self.proxy.links)
        self.proxy.rule = lambda link, *_: SILENCE if link in dropped else None

    def see_a_worker_through(self):
        """Every request must succeed at its first try."""
        worker = self.server.delegate()
        path = f"/v1/delegations/{worker['id']}"
        self.server.ok("GET", f"{path}/manifest", token=worker["token"])
        self.server.ok("POST", load_path(worker), token=worker["token"])
        self.server.ok("PUT", f"{path}/status", {"status": "cancelled"})
        self.server.ok("PUT", f"{W}/revocations/names/other", {"reason": "wrong"})
        self.assertEqual(self.counts("delegations", "events"), [3, 2])

    def test_idle_connections(self):
        self.drop_open_connections()
        time.sleep(1.5)
        self.see_a_worker_through()
        self.assertGreater(self.losses(), 0)

    def test_connections_that_were_just_used(self):
        self.drop_open_connections()
        self.see_a_worker_through()

    def test_the_pools_connections_alone(self):
        def rule(link, is_request, data):
            if is_request and b"marked" in data:
                dropped.append(link)
            return SILENCE if is_armed and link in dropped else None

        dropped, is_armed, self.proxy.rule = [], False, rule
        for _ in range(10):
            self.server.ok("GET", f"{W}/delegations?run=marked")
        is_armed = True
        for _ in range(10):
            self.server.ok("GET", f"{W}/delegations")
        self.assertGreater(self.losses(), 0)

    def lose_request_with(self, marker):
        def rule(_, is_request, data):
            if is_request and marker in data:
                self.proxy.rule = None
                return SILENCE

        self.proxy.rule = rule

    def test_a_shared_statement_that_never_arrives(self):
        self.lose_request_with(b"served")
        self.server.ok("POST", load_path(self.worker))
        self.lose_request_with(b"lost-run")
        self.server.ok("POST", f"{W}/delegations", batch(run="lost-run"))
        self.assertEqual(self.counts("delegations", "events"), [3, 2])
        self.assertEqual(self.losses(), 2)

    def test_a_shared_statement_whose_answer_never_arrives(self):
        self.proxy.rule = AtReplyTo(b"served", action=lambda: SILENCE)
        self.server.ok("POST", load_path(self.worker))
        self.server.delegate()
        self.proxy.rule = AtReplyTo(b"lost-run", action=lambda: SILENCE)
        made = self.server.ok("POST", f"{W}/delegations", batch(run="lost-run"))["delegations"][0]
        self.assertEqual(made["label"], "D-001")
        self.server.ok("GET", f"/v1/delegations/{made['id']}/manifest", token=made["token"])
        self.assertEqual(self.counts("delegations", "events"), [4, 2])
        self.assertEqual(self.losses(), 2)

    def test_a_slow_statement_is_not_taken_for_a_dead_connection(self):
        self.sql(
            "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN PERFORM pg_sleep(3); RETURN NULL; END';"
            "CREATE TRIGGER dawdle AFTER INSERT ON events EXECUTE FUNCTION dawdle()"
        )
        self.server.ok("POST", load_path(self.worker))
        self.assertEqual((self.counts("events"), self.losses()), ([2], 0))
