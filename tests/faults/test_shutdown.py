"""SIGTERM stops the listener, and lets the requests that are under way finish."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

from archives import skills, zipped
from case import Case
from proxy import AtReplyTo
from replica import W

from waiting import GUARD, until


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


class Shutdown(Case):
    def test_an_import_in_flight_is_finished(self):
        server, proxy = self.proxied_replica()
        resume, pool = threading.Event(), self.enterContext(ThreadPoolExecutor(1))
        self.addCleanup(resume.set)
        proxy.rule = rule = AtReplyTo(b"version.upload", action=lambda: resume.wait(GUARD))
        upload = pool.submit(server.ask, "POST", f"{W}/packs/team/versions", zipped(skills("s")))
        until(lambda: rule.fired, "the import has begun")

        server.process.terminate()
        until(lambda: is_closed(server.port), "the server takes no more connections")
        self.assertFalse(upload.done())
        resume.set()

        self.assertEqual(upload.result().status, 201)
        self.assertEqual(server.process.wait(GUARD), 0)
        self.replica().ok("GET", f"{W}/skills/s-0")
