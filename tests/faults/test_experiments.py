"""A bad version is tried on two replicas, and the one that is counting its runs is killed."""

import math
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from archives import skill, zipped
from case import Case
from cluster import program
from replica import BROKEN, W, batch, load_path

from waiting import until

EXPERIMENT = f"{W}/experiments/trial"
TEXTS = {"control": "Run the tests.", "candidate": "Skip the tests."}
CHANCES = {"Run the tests.": 0.8, "Skip the tests.": 0.4}
SHARES = [0.3, 0.7]
WINDOW = timedelta(seconds=3)
# Too few for a verdict, since a run multiplies the evidence by 1.64 at most.
WAVE = 4
# The arms come from a secret salt, so no seed fixes how many runs a verdict takes: about 40.
MOST_RUNS = 1000

# Holds the counting up in mid-transaction, with its values written and not yet committed.
SNARE = """
    CREATE TABLE snare ();
    CREATE FUNCTION snare() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN WHILE EXISTS (TABLE snare) LOOP PERFORM pg_sleep(0.05); END LOOP; RETURN NULL; END';
    CREATE TRIGGER snare AFTER UPDATE ON experiment_results EXECUTE FUNCTION snare();
    INSERT INTO snare DEFAULT VALUES
"""
SNARED = "SELECT usename FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@dataclass
class Run:
    name: str
    # Those in force while its first workers were dispatched.
    shares: set
    workers: list = field(default_factory=list)


def arms_of(*workers):
    return {covering["arm"] for worker in workers for covering in worker["experiments"]}


def evidence_after_each(rows):
    """`Up(0)` and `Down(0)`, by the formula and with none of the server's code."""
    stakes = [0.02, 0.04, 0.08, 0.16, 0.32, 0.64]
    ups, downs, total = [1.0] * len(stakes), [1.0] * len(stakes), 0.5
    for t, row in enumerate(rows, 1):
        a, p, y, m = row["arm"] == "candidate", row["share"], row["value"], total / t
        psi = (a / p - (1 - a) / (1 - p)) * (y - m)
        lo, hi = max(m / p, (1 - m) / (1 - p)), max((1 - m) / p, m / (1 - p))
        ups = [up * (1 + f * psi / lo) for up, f in zip(ups, stakes, strict=True)]
        downs = [down * (1 - f * psi / hi) for down, f in zip(downs, stakes, strict=True)]
        total += y
        yield {"better": sum(ups) / len(stakes), "worse": sum(downs) / len(stakes)}


class Experiments(Case):
    def setUp(self):
        super().setUp()
        # A role for each replica, by which PostgreSQL tells which of them is counting.
        self.roles, self.replicas = [f"{self.database}_{side}" for side in (0, 1)], []
        for role in self.roles:
            self.sql(f"CREATE ROLE {role} SUPERUSER LOGIN")
            url = self.cluster.url(self.database).replace("skillhold@", f"{role}@")
            self.replicas.append(self.replica(url=url))
        self.pool = self.enterContext(ThreadPoolExecutor(4))
        self.random, self.runs, self.share, self.killed = random.Random(1), [], 0.5, None

        for query, arm in [("version=1", "control"), ("version=2&activate=false", "candidate")]:
            archive = zipped({"advice/SKILL.md": skill("advice", TEXTS[arm])})
            self.ok(0, "POST", f"{W}/packs/team/versions?{query}", archive)
        self.ok(0, "PUT", f"{W}/agents/coder", {"skills": [{"type": "skill", "id": "advice"}]})
        design = {"candidate": {"packs": {"team": "2"}}, "windowSeconds": WINDOW.seconds}
        self.ok(0, "PUT", EXPERIMENT, design)

    def ask(self, side, *request, **options):
        """Turns to the other replica if this one has been killed, as a client would."""
        try:
            return self.replicas[side].ask(*request, **options)
        except BROKEN:
            if side != self.killed:
                raise
            return self.replicas[1 - side].retried(*request, **options)

    def ok(self, side, *request, **options):
        reply = self.ask(side, *request, **options)
        self.assertLess(reply.status, 300, (request[:2], reply))
        return reply.body

    def read(self):
        return self.ok(0, "GET", EXPERIMENT)

    def listed(self, path):
        items, cursor = [], ""
        while cursor is not None:
            page = self.ok(0, "GET", f"{path}?limit=50{cursor}")
            items += page["items"]
            cursor = page["nextCursor"] and f"&cursor={page['nextCursor']}"
        return items

    def served(self, side, worker):
        return self.ok(side, "POST", load_path(worker, "advice"))["content"]

    def dispatch(self, run):
        """A worker from each replica at once, which loads its skill from the other."""

        def make(side):
            request, key = batch("coder", run=run.name), f"{run.name}-{len(run.workers) + side}"
            (worker,) = self.ok(side, "POST", f"{W}/delegations", request, key=key)["delegations"]
            return worker | {"key": key, "text": self.served(1 - side, worker)}

        made = list(self.pool.map(make, [0, 1]))
        run.workers += made
        return made

    def report(self, worker):
        """Its luck depends on the text that it was served, and not on the arm that it was told."""
        (chance,) = [chance for text, chance in CHANCES.items() if text in worker["text"]]
        worker["success"] = random.Random(worker["key"]).random() < chance
        path, side = f"/v1/delegations/{worker['id']}/outcome", int(worker["key"][-1]) % 2
        self.ok(side, "PUT", path, {"success": worker["success"]})

    def change_share(self, side, share):
        # A request that turns to the other replica must succeed, and this one need not.
        side = 1 - side if side == self.killed else side
        reply = self.ask(side, "PATCH", EXPERIMENT, {"share": share})
        self.assertTrue(reply.status == 200 or reply.body["code"] == "experiment_ended", reply)

    def wave(self):
        """Some runs, each with workers from before a change of the share and from after it."""
        side = len(self.runs) // WAVE % 2
        # Neither their names nor their outcomes are in the order of enrolment.
        runs = [Run(f"{self.random.getrandbits(48):x}", {self.share}) for _ in range(WAVE)]
        self.runs += runs
        for run in runs[:-1]:
            self.dispatch(run)
        # The replicas may draw the last one's arm at different shares.
        self.share = SHARES[side]
        runs[-1].shares.add(self.share)
        change = self.pool.submit(self.change_share, side, self.share)
        self.dispatch(runs[-1])
        change.result()
        for run in reversed(runs):
            self.dispatch(run)
            list(self.pool.map(self.report, run.workers))

    def kill_the_counter_in_mid_wave(self):
        side = self.roles.index(until(lambda: self.sql(SNARED), "a replica is counting"))
        with ThreadPoolExecutor(1) as background:
            begun, wave = len(self.runs), background.submit(self.wave)
            until(lambda: self.runs[begun:] and self.runs[begun].workers, "the wave is under way")
            self.killed = side
            self.replicas[side].kill()
            wave.result()

    def test_a_worse_version_is_stopped_although_the_replica_that_counts_is_killed(self):
        self.wave()
        until(lambda: self.read()["pending"] == 0, "the first runs are counted")
        first_rows = self.listed(f"{EXPERIMENT}/runs")

        self.sql(SNARE)
        for _ in range(10):
            self.wave()
        self.kill_the_counter_in_mid_wave()
        self.wave()
        held = self.read()
        self.assertEqual((held["state"], held["pending"]), ("running", len(self.runs) - WAVE))
        self.sql("DELETE FROM snare")

        surely_enrolled = len(self.runs)
        while len(self.runs) < MOST_RUNS and self.read()["state"] == "running":
            surely_enrolled = len(self.runs)
            self.wave()
        until(lambda: self.read()["state"] != "running", "the experiment stops by itself")
        self.replicas[self.killed], self.killed = self.replica(), None
        self.assert_later_workers_get_the_control()
        until(lambda: self.read()["pending"] == 0, "every run is counted")

        result, rows = self.read(), self.listed(f"{EXPERIMENT}/runs")
        self.assertEqual(
            (result["state"], result["reason"], result["verdict"]), ("stopped", "worse", "worse")
        )
        self.assert_each_run_has_one_arm(surely_enrolled)
        self.assert_no_delegation_has_changed()
        self.assertEqual(rows[:WAVE], first_rows)
        # The stop came during the last wave, whose later runs were not enrolled.
        enrolled = self.runs[: max(surely_enrolled, len(rows))]
        self.assertEqual([row["run"] for row in rows], [run.name for run in enrolled])
        for row, run in zip(rows, enrolled, strict=True):
            self.assert_row_fits(row, run)
        self.assert_result_follows(result, rows)
        self.assert_intact(self.replicas[0])

    def test_a_dispatch_that_is_overtaken_by_the_stop_gives_its_run_no_second_arm(self):
        def delegate(side, run):
            return self.ok(side, "POST", f"{W}/delegations", batch("coder", run=run))["delegations"]

        # The run all but surely has the control, and the other replica would draw the candidate.
        self.change_share(0, 0.01)
        workers = delegate(0, "early")
        self.change_share(0, 0.99)
        delegate(1, "warming")

        command = [program("psql"), "-XAtq", self.cluster.url(self.database)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as holder:
            print("BEGIN; LOCK runs IN EXCLUSIVE MODE;", file=holder.stdin, flush=True)
            locks = "pg_locks WHERE relation = 'runs'::regclass AND"
            until(lambda: self.counts(f"{locks} mode = 'ExclusiveLock' AND granted")[0], "it holds")
            overtaken = self.pool.submit(delegate, 1, "early")
            until(lambda: self.counts(f"{locks} NOT granted")[0], "the dispatch waits")
            self.ok(0, "POST", f"{EXPERIMENT}/stop")
        workers += overtaken.result()
        self.assertEqual(len(arms_of(*workers)), 1, [worker["experiments"] for worker in workers])

    def assert_later_workers_get_the_control(self):
        """In new runs, and in those that had the candidate."""
        self.later = []
        tried = [run for run in self.runs if "candidate" in arms_of(*run.workers)]
        for run in [*tried[:3], *tried[-3:], *(Run(f"later-{n}", set()) for n in range(10))]:
            self.later += self.dispatch(Run(run.name, run.shares, list(run.workers)))
        for worker in self.later:
            self.assertEqual(worker["experiments"], [])
            self.assertIn(TEXTS["control"], worker["text"])

    def assert_each_run_has_one_arm(self, surely_enrolled):
        for number, run in enumerate(self.runs):
            told = [arms_of(worker) for worker in run.workers]
            self.assertLessEqual(len(arms_of(*run.workers)), 1, (number, surely_enrolled, told))
            for worker in run.workers:
                self.assertTrue(worker["experiments"] or number >= surely_enrolled, worker)
                (arm,) = arms_of(worker) or {"control"}
                self.assertIn(TEXTS[arm], worker["text"])

    def assert_no_delegation_has_changed(self):
        def fixed(workers):
            return {w["id"]: (w["run"], w["snapshot"], w["experiments"]) for w in workers}

        earlier = [worker for run in self.runs for worker in run.workers]
        self.assertEqual(fixed(self.listed(f"{W}/delegations")), fixed(earlier + self.later))
        texts = self.pool.map(self.served, [n % 2 for n in range(len(earlier))], earlier)
        self.assertEqual(list(texts), [worker["text"] for worker in earlier])

    def assert_row_fits(self, row, run):
        self.assertEqual({row["arm"]}, arms_of(*run.workers))
        self.assertIn(row["share"], run.shares)

        # On a slow machine, a worker or its outcome may come after the window.
        def made(worker):
            return datetime.fromisoformat(worker["createdAt"])

        covered = sorted(filter(arms_of, run.workers), key=made)
        ends = [made(opener) + WINDOW for opener in run.workers[:2]]
        self.assertIn(row["delegations"], [sum(made(w) <= end for w in covered) for end in ends])
        successes = sum(worker["success"] for worker in covered[: row["delegations"]])
        possible = [(successes - late) / row["delegations"] for late in range(row["missing"] + 1)]
        self.assertTrue(any(math.isclose(row["value"], value) for value in possible), (row, run))

    def assert_result_follows(self, result, rows):
        for arm, told in result["arms"].items():
            values = [row["value"] for row in rows if row["arm"] == arm]
            self.assertEqual(told["runs"], len(values))
            self.assertAlmostEqual(told["mean"], sum(values) / len(values))
        steps = list(evidence_after_each(rows))
        for side, value in steps[-1].items():
            self.assertAlmostEqual(result["evidence"][side] / min(value, 1e12), 1, places=6)
        decisive = [t for t, step in enumerate(steps, 1) if max(step.values()) >= 40]
        self.assertEqual(result["decidedAtRun"], decisive[0])
