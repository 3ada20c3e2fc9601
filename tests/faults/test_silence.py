"""A database that stops answering, and closes nothing, costs callers a 503 and no more."""

from archives import noise, skills, zipped
from case import Case
from proxy import SILENCE, AtReplyTo
from replica import W, load_path


class Silence(Case):
    def setUp(self):
        super().setUp()
        self.server, self.proxy = self.proxied_replica("--query-timeout", "3s")

    def test_requests_are_refused_until_it_speaks_again(self):
        worker = self.server.delegate()
        self.proxy.rule = lambda *_: SILENCE
        for request in [("GET", "/readyz"), ("POST", load_path(worker))]:
            self.assert_unavailable(self.server.ask(*request), "database_unavailable", "timed_out")
        self.server.ok("GET", "/healthz")
        self.proxy.rule = None
        self.server.retried("GET", "/readyz")
        self.server.retried("POST", load_path(worker))
        self.server.retried("GET", f"{W}/delegations")
        self.assertEqual(self.counts("events"), [1])

    def upload_into_silence(self, archive):
        self.proxy.rule = rule = AtReplyTo(b"version.upload", b"COMMIT", action=lambda: SILENCE)
        request = ("POST", f"{W}/packs/team/versions", archive)
        self.assert_unavailable(self.server.ask(*request), "database_unavailable", "timed_out")
        self.assertTrue(rule.fired)
        self.assertEqual(self.server.retried(*request).status, 200)

    def test_in_the_middle_of_a_small_upload(self):
        self.upload_into_silence(zipped(skills("small")))

    def test_in_the_middle_of_a_large_upload(self):
        self.upload_into_silence(noise("large", 5))
