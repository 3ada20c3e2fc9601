"""Deliveries are signed, outlast a crash, and tell only of what was committed."""

import secrets
import socket
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from archives import skills, zipped
from loopback import Loopback
from replica import BROKEN, W
from standardwebhooks import Webhook, WebhookVerificationError
from watched import Watched

from waiting import until

SECRET_PATH = secrets.token_hex(16)
WORDS = "Überholt, 古い 🚫"
PROMISED_SECONDS = 30


class Delivery(NamedTuple):
    body: bytes
    headers: dict[str, str]
    at: float


class Receiver(Loopback):
    """Knows a webhook by the last part of its path."""

    def __init__(self):
        super().__init__()
        self.deliveries = defaultdict(list)
        # By webhook, what answers its next delivery in place of a 204.
        self.faults = {}

    def answer(self, request):
        name = request.path.rsplit("/", 1)[1]
        fault = self.faults.pop(name, None)
        delivery = Delivery(request.body, dict(request.headers), time.monotonic())
        self.deliveries[name].append(delivery)
        return fault(request) if fault else request.reply(204)


class Webhooks(Watched):
    def setUp(self):
        super().setUp()
        self.receiver, self.verifiers = self.enterContext(Receiver()), {}
        self.prefix = f"{self.receiver.url}/{SECRET_PATH}"

    def sender(self, *flags, **options):
        return self.replica("--allow-webhook", self.prefix, *flags, **options)

    def subscribe(self, replica, name, **fields):
        made = replica.ok("PUT", f"{W}/webhooks/{name}", {"url": f"{self.prefix}/{name}"} | fields)
        self.verifiers[name] = Webhook(made["secret"])

    def revoke(self, replica, reason, name="debugging"):
        return replica.ask("PUT", f"{W}/revocations/names/{name}", {"reason": reason})

    def received(self, name, count):
        """All that a webhook was sent, verified, once that is `count` messages or more."""
        deliveries = self.receiver.deliveries[name]
        until(lambda: len(deliveries) >= count, f"`{name}` has {count} deliveries")
        return [self.verifiers[name].verify(it.body, it.headers) for it in deliveries]

    def events(self, replica):
        """Since the starter pack's activation, which came before any webhook."""
        items = replica.ok("GET", f"{W}/events")["items"]
        return [event for event in items if event["data"].get("pack") != "starter"]

    def on_each_event(self, statement, timing):
        """Runs in the transaction of each event: at once if `IMMEDIATE`, else in its commit."""
        self.sql(
            f"""CREATE FUNCTION interfere() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN {statement}; RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER interfere AFTER INSERT ON feed_events
                DEFERRABLE INITIALLY {timing} FOR EACH ROW EXECUTE FUNCTION interfere()"""
        )

    def stop_interfering(self):
        """It waits for the transactions that have stored an event to end."""
        self.sql("SET client_min_messages = warning; DROP FUNCTION interfere CASCADE")

    def kill_during_a_change(self, replica, reason, timing):
        self.sql("CREATE TABLE gate (); INSERT INTO gate DEFAULT VALUES")
        wait = "WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.02); END LOOP"
        self.on_each_event(wait, timing)
        with ThreadPoolExecutor(1) as pool:
            change = pool.submit(self.revoke, replica, reason)
            waiting = "pg_stat_activity WHERE wait_event = 'PgSleep'"
            until(lambda: self.counts(waiting)[0], "the change waits")
            replica.kill()
            self.assertRaises(BROKEN, change.result)
        self.sql("DELETE FROM gate")
        self.stop_interfering()

    def test_standardwebhooks_verifies_each_delivery(self):
        one, other = self.sender(), self.sender()
        self.subscribe(one, "json")
        self.subscribe(other, "slack", format="slack")
        versions = f"{W}/packs/team/versions"
        for version, decision in [("1", "approve"), ("2", "reject")]:
            pack = zipped(skills("s", body=decision))
            one.ok("POST", f"{versions}?version={version}&activate=false", pack)
            other.ok("POST", f"{versions}/{version}/review", {"decision": decision, "note": WORDS})
        self.revoke(one, WORDS)

        events = self.events(other)
        self.assertEqual(
            [event["type"].split(".")[1] for event in events],
            ["pending", "activated", "pending", "rejected", "revoked"],
        )
        self.assertEqual(self.received("json", 5), events)
        self.assertEqual(events[-1]["data"]["reason"], WORDS)
        has_words = [WORDS in message["text"] for message in self.received("slack", 5)]
        self.assertEqual(has_words, [False, False, False, True, True])
        for name, stranger in [("json", "slack"), ("slack", "json")]:
            test = one.ok("POST", f"{W}/webhooks/{name}/test")
            self.assertEqual(len(self.received(name, 6)), 6)
            deliveries = self.receiver.deliveries[name]
            ids = [delivery.headers["webhook-id"] for delivery in deliveries]
            self.assertEqual(ids, [*(event["id"] for event in events), test["eventId"]])
            with self.assertRaises(WebhookVerificationError):
                self.verifiers[stranger].verify(deliveries[0].body, deliveries[0].headers)
        self.assert_never_shown(one, SECRET_PATH)

    def test_a_server_is_killed_between_a_commit_and_its_delivery(self):
        doomed = self.sender()
        self.subscribe(doomed, "json")
        # PostgreSQL finishes a commit that it has begun, though the server is dead by then.
        self.kill_during_a_change(doomed, "Committed.", "DEFERRED")
        self.assertEqual(self.receiver.deliveries["json"], [])

        [event] = self.events(self.sender())
        self.assertEqual(event["data"]["reason"], "Committed.")
        self.assertEqual(self.received("json", 1), [event])

    def test_a_delivery_that_a_crash_cut_off_is_tried_again(self):
        """By another replica, and after a restart. Two databases wait out their leases together."""
        urls = {
            "takeover": self.cluster.url(self.database),
            "restart": self.cluster.url(self.cluster.create_database()),
        }
        doomed = {name: self.sender(url=url) for name, url in urls.items()}
        for name, replica in doomed.items():
            self.subscribe(replica, name)
            self.receiver.faults[name] = lambda _: self.receiver.stall()
            self.revoke(replica, "Cut off.")
        for name in doomed:
            self.received(name, 1)
        heirs = {"takeover": self.sender(url=urls["takeover"])}
        killed_at = time.monotonic()
        for replica in doomed.values():
            self.revoke(replica, "Queued behind it.", "planning")
            replica.kill()
        heirs["restart"] = self.sender(url=urls["restart"])

        for name, heir in heirs.items():
            cut_off, queued = self.events(heir)
            self.assertEqual(self.received(name, 3), [cut_off, cut_off, queued])
            again = self.receiver.deliveries[name][1]
            self.assertTrue(0 < again.at - killed_at < PROMISED_SECONDS, again.at - killed_at)
            self.assert_never_shown(heir, SECRET_PATH)

    def test_a_change_that_is_rolled_back_sends_nothing(self):
        doomed, replica = self.sender(), self.sender()
        self.subscribe(replica, "json")
        upload, pack = f"{W}/packs/starter/versions", zipped(skills("s"))
        replica.ok("PUT", f"{W}/agents/a", {"skills": [{"type": "skill", "id": "debugging"}]})
        self.assertEqual(replica.ask("POST", upload, pack).status, 409)
        replica.ok("POST", f"{upload}?force=true&dryRun=true", pack)
        self.kill_during_a_change(doomed, "Killed before its commit.", "IMMEDIATE")
        self.on_each_event("RAISE 'no commit'", "DEFERRED")
        self.assertEqual(self.revoke(replica, "Its commit failed.").status, 500)
        self.stop_interfering()

        # A webhook gets its events in order, so any of those would come before this one.
        self.revoke(replica, "Committed.")
        [event] = self.events(replica)
        self.assertEqual(event["data"]["reason"], "Committed.")
        self.assertEqual(self.received("json", 1), [event])

    def test_no_failure_shows_the_secret_path(self):
        # It is bound and does not listen, so it refuses connections.
        deaf = self.enterContext(socket.socket())
        deaf.bind(("127.0.0.1", 0))
        down = f"http://127.0.0.1:{deaf.getsockname()[1]}/{SECRET_PATH}"
        replica = self.sender("--allow-webhook", down)
        self.subscribe(replica, "down", url=down)
        self.receiver.faults = {
            "broken": lambda request: request.reply(500),
            "moved": lambda request: request.reply(307, {"Location": f"{self.prefix}/elsewhere"}),
            "garbled": lambda request: request.wfile.write(request.path.encode() + b"\r\n\r\n"),
        }
        for name in self.receiver.faults:
            self.subscribe(replica, name)
        outside = {"url": f"{self.receiver.url}/other/{SECRET_PATH}"}
        refusal = replica.ask("PUT", f"{W}/webhooks/outside", outside)
        self.assertEqual((refusal.status, refusal.body["code"]), (422, "url_not_allowed"))

        self.revoke(replica, "Undeliverable.")
        for name, status in [("down", None), ("broken", 500), ("moved", 307), ("garbled", None)]:
            path = f"{W}/webhooks/{name}/deliveries"
            first = until(lambda path=path: replica.ok("GET", path)["items"], "it is tried")[0]
            self.assertEqual((first["ok"], first["status"]), (False, status), first)
        self.assertNotIn("elsewhere", self.receiver.deliveries)
        replica.ok("GET", f"{W}/webhooks")
        self.assert_never_shown(replica, SECRET_PATH)
