"""Under load, a replica or PostgreSQL is killed, and nothing that was answered is lost."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from case import Case
from replica import BROKEN, W, batch, load_path

from waiting import until


class Caller:
    """Dispatches two workers and loads a skill for each, over and over, and notes the answers."""

    def __init__(self, name, replica):
        self.name, self.replica = name, replica
        self.dispatches, self.unanswered = {}, []
        self.answered_loads, self.tried_loads, self.statuses = Counter(), Counter(), Counter()

    def ask(self, *request, **options):
        try:
            reply = self.replica.ask(*request, **options)
        except BROKEN:
            self.statuses["broken"] += 1
            return None
        self.statuses[reply.status] += 1
        return reply.body if reply.status < 300 else None

    def work(self, stop):
        for key in (f"{self.name}-{number}" for number in itertools.count()):
            if stop.is_set():
                return
            made = self.ask("POST", f"{W}/delegations", batch(workers=2, run="shared"), key=key)
            if not made:
                self.unanswered.append(key)
                stop.wait(0.1)
                continue
            self.dispatches[key] = made["delegations"]
            for worker in made["delegations"]:
                self.tried_loads[worker["id"]] += 1
                if self.ask("POST", load_path(worker), token=worker["token"]):
                    self.answered_loads[worker["id"]] += 1


class Crashes(Case):
    def setUp(self):
        super().setUp()
        # Skillhold must wait for the disk even where the database's default is not to.
        self.sql(f"ALTER DATABASE {self.database} SET synchronous_commit = off")
        self.replicas = [self.replica(), self.replica()]
        self.callers = [Caller(f"c{n}", self.replicas[n % 2]) for n in range(6)]
        self.stop, pool = threading.Event(), self.enterContext(ThreadPoolExecutor(6))
        self.addCleanup(self.stop.set)
        self.work = [pool.submit(caller.work, self.stop) for caller in self.callers]
        self.progress(self.callers)

    def progress(self, callers):
        goals = [(caller, len(caller.answered_loads) + 20) for caller in callers]
        until(lambda: all(len(c.answered_loads) >= goal for c, goal in goals), "callers get on")

    def finish(self):
        self.stop.set()
        for work in self.work:
            work.result()

    def assert_nothing_lost(self, survivor):
        loads = self.sql("SELECT delegation_id FROM events WHERE kind = 'load' AND code IS NULL")
        self.assertFalse(self.total("answered_loads") - Counter(loads.split()), "lost loads")
        self.assertFalse(Counter(loads.split()) - self.total("tried_loads"), "loads recorded twice")

        told = [made for caller in self.callers for made in caller.dispatches.values()]
        for key in (key for caller in self.callers for key in caller.unanswered):
            request = batch(workers=2, run="shared")
            reply = survivor.retried("POST", f"{W}/delegations", request, key=key)
            told.append(reply.body["delegations"])
        stored, cursor = {}, ""
        while cursor is not None:
            page = survivor.ok("GET", f"{W}/delegations?limit=1000{cursor}")
            stored |= {worker["id"]: worker["label"] for worker in page["items"]}
            cursor = page["nextCursor"] and f"&cursor={page['nextCursor']}"
        self.assertEqual(stored, {w["id"]: w["label"] for w in itertools.chain(*told)})
        numbers = sorted(int(label.removeprefix("D-")) for label in stored.values())
        self.assertEqual(numbers, list(range(1, 2 * len(told) + 1)))
        self.assert_intact(survivor)

    def total(self, counter, callers=None):
        return sum((getattr(caller, counter) for caller in callers or self.callers), Counter())

    def test_a_replica_is_killed(self):
        self.replicas[0].kill()
        self.progress(self.callers[1::2])
        self.finish()
        self.assertEqual(set(self.total("statuses", self.callers[::2])), {200, 201, "broken"})
        self.assertEqual(set(self.total("statuses", self.callers[1::2])), {200, 201})
        self.assert_nothing_lost(self.replicas[1])

    def test_postgresql_crashes_and_the_replicas_recover_by_themselves(self):
        for _ in range(2):
            self.cluster.crash()
            try:
                for replica in self.replicas:
                    self.assertEqual(replica.ask("GET", "/readyz").status, 503)
                    self.assertEqual(replica.ask("GET", "/healthz").status, 200)
            finally:
                self.cluster.start()
            for replica in self.replicas:
                replica.retried("GET", "/readyz")
            self.progress(self.callers)
        self.finish()
        self.assertEqual(set(self.total("statuses")), {200, 201, 503})
        self.assert_nothing_lost(self.replicas[0])
