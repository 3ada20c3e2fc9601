"""Wherever a connection is cut, all of the work is stored or none, and a retry makes no twin."""

import contextlib
import itertools

from archives import skills, zipped
from case import Case
from proxy import AtPiece, AtReplyTo, Proxy
from replica import BROKEN, W, ask, batch

from waiting import until

MOST_POINTS = 400


class Cuts:
    """A subclass has `request(name)`, the `ROWS` that it adds, and messages that `COMMIT` it."""

    def setUp(self):
        super().setUp()
        self.server, self.to_database = self.proxied_replica("--max-connections", "2")
        self.to_server = self.enterContext(Proxy(self.server.port, piece=48))
        self.names = (f"attempt{number}" for number in itertools.count())
        self.server.ok(*self.request("warm"), key="warm")

    def attempt(self, proxy, rule, name=None):
        """Returns the reply, if one came, and whether the work was stored before the retry."""
        name = name or next(self.names)
        request, before = self.request(name), self.counts(*self.ROWS)
        whole = [count + added for count, added in zip(before, self.ROWS.values(), strict=True)]
        reply, proxy.rule = None, rule
        with contextlib.suppress(*BROKEN):
            reply = ask(self.to_server.port, *request, key=name)
        proxy.rule = None
        found = self.counts(*self.ROWS)
        self.assertIn(found, [before, whole], name)
        if reply and reply.status < 300:
            self.assertEqual(found, whole, name)
        elif reply:
            self.assert_unavailable(reply, "database_unavailable")
        again = self.server.retried(*request, key=name)
        if found == whole:
            self.assertEqual(again.status, 200, name)
        self.assertEqual(self.counts(*self.ROWS), whole, name)
        return reply, found == whole

    def sweep(self, proxy, **action):
        """Cuts at the first piece, then at the second, until the request is over before the cut."""
        outcomes = set()
        for number in range(1, MOST_POINTS):
            rule = AtPiece(number, **action)
            reply, is_stored = self.attempt(proxy, rule)
            if not rule.fired:
                break
            outcomes.add((reply and reply.status, is_stored))
        else:
            self.fail("the request has more points than the test cuts")
        held = "pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'"
        until(lambda: self.counts(held) == [0], "no transaction is left open")
        gaps = "(SELECT FROM delegations GROUP BY run HAVING max(number) <> count(*)) AS runs"
        self.assertEqual(self.counts(gaps), [0])
        self.assert_intact(self.server)
        return outcomes

    def test_the_database_is_cut_off_at_every_message(self):
        self.assertIn((503, False), self.sweep(self.to_database))

    def test_the_answer_to_the_commit_is_lost(self):
        rule = AtReplyTo(*self.COMMIT)
        _, is_stored = self.attempt(self.to_database, rule, "unconfirmed")
        self.assertTrue(rule.fired and is_stored)

    def test_the_client_is_cut_off_within_its_request_and_its_reply(self):
        self.assertEqual(self.sweep(self.to_server), {(None, False), (None, True)})

    def test_the_client_is_cut_off_at_every_message_to_the_database(self):
        outcomes = self.sweep(self.to_database, action=self.to_server.cut)
        self.assertIn(None, [status for status, _ in outcomes])


class Imports(Cuts, Case):
    ROWS = {
        "pack_versions WHERE activated_at IS NOT NULL": 1,
        "pack_versions": 1,
        "pack_entries": 2,
        "revisions": 2,
        "blobs": 2,
        "audit WHERE action = 'version.upload'": 1,
    }
    COMMIT = [b"version.upload", b"COMMIT"]

    def request(self, name):
        return "POST", f"{W}/packs/team/versions", zipped(skills(name, 2))


class Dispatches(Cuts, Case):
    """Of a snapshot that is stored already, which takes one shared statement."""

    ROWS = {"delegations": 2, "dispatches": 1}
    COMMIT = [b"key:unconfirmed"]

    def request(self, name):
        return "POST", f"{W}/delegations", batch(workers=2, run="shared")


class FirstDispatches(Cuts, Case):
    """Of a new snapshot, which takes a transaction of its own."""

    ROWS = {"delegations": 2, "dispatches": 1, "snapshots": 1, "provenances": 1}
    COMMIT = [b"key:unconfirmed", b"COMMIT"]

    def request(self, name):
        self.server.retried("POST", f"{W}/packs/team/versions", zipped(skills("s", 1, name)))
        self.server.retried("PUT", f"{W}/agents/a", {"skills": [{"type": "pack", "id": "team"}]})
        return "POST", f"{W}/delegations", batch("a", workers=2, run="shared")
