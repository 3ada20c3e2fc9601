"""Replicas follow repositories on a git server that needs a password, by polling alone."""

import contextlib
import os
from pathlib import Path

from archives import MIB, skill
from git_server import BASIC, ENDLESS, PASSWORD, GitServer, credential
from replica import W
from watched import Watched

from waiting import until

AN_HOUR = 3600


def helpers_of(replica):
    """The processes that a replica has started, and theirs, which all inherit its folder."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(replica.scratch):
                found.add(int(process.name))
    return found - {replica.process.pid}


class Sources(Watched):
    def setUp(self):
        super().setUp()
        self.upstream = self.enterContext(GitServer(self.new_folder()))

    def follower(self, *flags, password=PASSWORD):
        scratch = self.new_folder().resolve()
        env = {"TMPDIR": scratch, "GIT_CONFIG_NOSYSTEM": "1"}
        env |= credential(password) if password else {}
        replica = self.replica("--allow-source", self.upstream.url, *flags, cwd=scratch, **env)
        replica.scratch = scratch
        return replica

    def commit(self, pack, body):
        return self.upstream.commit(pack, {f"{pack}/SKILL.md": skill(pack, body)})

    def follow(self, replica, pack, seconds=1, **fields):
        source = {"url": f"{self.upstream.url}/{pack}", "intervalSeconds": seconds, **fields}
        replica.ok("PUT", f"{W}/packs/{pack}/source", source)

    def source(self, replica, pack):
        return replica.ok("GET", f"{W}/packs/{pack}/source")

    def version_of(self, replica, pack, commit):
        until(lambda: self.source(replica, pack)["commit"] == commit, "the commit is stored")
        return self.source(replica, pack)["version"]

    def failure(self, replica, pack):
        return until(lambda: self.source(replica, pack)["failure"], f"`{pack}` fails")

    def let_a_poll_pass(self, pack):
        """One job polls, so the second listing from now shows that a whole poll has ended."""
        goal = self.upstream.listings[pack] + 2
        until(lambda: self.upstream.listings[pack] >= goal, "the source is polled again")

    def review(self, replica, version, decision):
        replica.ok("POST", f"{W}/packs/team/versions/{version}/review", {"decision": decision})

    def pending(self, replica, pack):
        items = replica.ok("GET", f"{W}/reviews")["items"]
        return [item["version"] for item in items if item["pack"] == pack]

    def events(self, replica, pack):
        items = replica.ok("GET", f"{W}/events")["items"]
        ours = [event for event in items if event["data"]["pack"] == pack]
        return [(event["type"], event["data"].get("version")) for event in ours]

    def assert_serves(self, replica, name, body):
        self.assertIn(body, replica.ok("GET", f"{W}/skills/{name}")["content"])

    def test_two_replicas_follow_a_source_and_take_over_from_a_third(self):
        doomed = self.follower()
        commit = self.commit("cut", "First.")
        self.upstream.faults["cut"] = self.upstream.stalled_pack
        # No later poll is due, so only a takeover can fetch it again.
        self.follow(doomed, "cut", AN_HOUR)
        until(lambda: self.upstream.fetches[commit], "the fetch has begun")
        one, other = self.follower(), self.follower()
        # These also show that the test of limits looks in the right places.
        self.assertTrue(helpers_of(doomed))
        self.assertTrue(os.listdir(doomed.scratch))
        self.assertEqual(self.upstream.fetches[commit], 1)
        doomed.kill()

        # Here, since the dead replica's lease takes 20 seconds to run out.
        with self.subTest("reviews"):
            self.assert_each_commit_waits_for_a_decision_that_holds(one, other)

        version = self.version_of(one, "cut", commit)
        self.assertEqual(self.upstream.fetches[commit], 2)
        self.assertEqual(self.pending(one, "cut"), [version])
        self.assertEqual(self.events(one, "cut"), [("version.pending", version)])
        self.assert_intact(one)
        self.assert_never_shown(one, PASSWORD, BASIC)

    def assert_each_commit_waits_for_a_decision_that_holds(self, *replicas):
        one, other = replicas
        commits = [self.commit("team", "First.")]
        self.follow(one, "team")
        first = self.version_of(other, "team", commits[-1])
        self.assertEqual(other.ask("GET", f"{W}/skills/team").status, 404)
        self.review(other, first, "approve")

        commits.append(self.commit("team", "Second."))
        second = self.version_of(one, "team", commits[-1])
        self.let_a_poll_pass("team")
        for replica in replicas:
            self.assertEqual(self.pending(replica, "team"), [second])
            self.assert_serves(replica, "team", "First.")
        self.review(one, second, "approve")
        for replica in replicas:
            self.assert_serves(replica, "team", "Second.")

        commits.append(self.commit("team", "Third."))
        third = self.version_of(one, "team", commits[-1])
        self.review(other, third, "reject")
        self.let_a_poll_pass("team")
        # Nor does a new commit of the same files bring it back.
        commits.append(self.upstream.commit("team", {}))
        self.assertEqual(self.version_of(one, "team", commits[-1]), third)
        for replica in replicas:
            self.assertEqual(self.pending(replica, "team"), [])
            self.assert_serves(replica, "team", "Second.")

        self.assertEqual([self.upstream.fetches[commit] for commit in commits], [1, 1, 1, 1])
        self.assertEqual(
            self.events(one, "team"),
            [
                ("version.pending", first),
                ("version.activated", first),
                ("version.pending", second),
                ("version.activated", second),
                ("version.pending", third),
                ("version.rejected", third),
            ],
        )

    def test_a_missing_or_wrong_password_is_named_as_the_cause(self):
        wrong = PASSWORD[::-1]
        for pack, password, cause in [
            ("missing", None, "asks for a password.*credential helper"),
            ("wrong", wrong, "Authentication failed"),
        ]:
            replica = self.follower(password=password)
            self.commit(pack, "First.")
            self.follow(replica, pack, AN_HOUR)
            self.assertRegex(self.failure(replica, pack), f"{self.upstream.url}/{pack}.*{cause}")
            refusal = replica.ask("POST", f"{W}/packs/{pack}/source/sync")
            self.assertEqual((refusal.status, refusal.body["code"]), (422, "source_failed"))
            self.assertRegex(refusal.body["detail"], cause)
            self.assertEqual(self.events(replica, pack), [("source.failed", None)])
            self.assert_never_shown(replica, wrong)
            replica.stop()

    def test_a_source_over_the_limit_is_stopped_and_leaves_nothing_behind(self):
        replica, packs = self.follower("--max-upload", "1MiB"), ("endless", "huge")
        commits = {pack: self.commit(pack, "First.") for pack in packs}
        for pack in packs:
            self.follow(replica, pack, updates="auto")
        for pack in packs:
            self.version_of(replica, pack, commits[pack])

        self.upstream.faults["endless"] = self.upstream.endless_pack
        self.commit("endless", "Second.")
        self.upstream.commit("huge", {"huge/noise.bin": os.urandom(8 * MIB)})
        for pack in packs:
            self.assertRegex(self.failure(replica, pack), "over the limit.*--max-upload")
            self.assert_serves(replica, pack, "First.")
            self.assertEqual(self.events(replica, pack)[1:], [("source.failed", None)])
            replica.ok("DELETE", f"{W}/packs/{pack}/source")
        until(lambda: not helpers_of(replica), "git has ended")
        until(lambda: not os.listdir(replica.scratch), "the scratch folders are gone")
        self.assertTrue(MIB < self.upstream.streamed < ENDLESS, self.upstream.streamed)
