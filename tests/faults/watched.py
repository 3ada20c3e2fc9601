"""A case that keeps all that its replicas log and reply, to look for secrets there."""

import tempfile
from pathlib import Path

from case import Case
from replica import W


class Watched(Case):
    def setUp(self):
        super().setUp()
        self.log, self.replies = self.new_folder() / "log", []

    def new_folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory(prefix="skillhold-faults-")))

    def launch(self, *flags, **options):
        with self.log.open("a") as log:
            # The libraries' lines too, and not only Skillhold's.
            replica = super().launch(*flags, log=log, SKILLHOLD_LOG="debug", **options)
        ask = replica.ask

        def ask_and_keep(*request, **options):
            self.replies.append(reply := ask(*request, **options))
            return reply

        replica.ask = ask_and_keep
        return replica

    def assert_never_shown(self, replica, *secrets):
        for listing in ("audit", "events", "config"):
            replica.ok("GET", f"{W}/{listing}")
        replica.ok("GET", "/metrics")
        lines = self.log.read_text().splitlines()
        self.assertTrue(any("DEBUG" in line for line in lines), "nothing was logged for debugging")
        shown = [*lines, *map(str, self.replies)]
        self.assertEqual([text for text in shown if any(it in text for it in secrets)], [])
