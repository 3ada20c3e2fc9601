"""What the git server and the webhooks' receiver share: HTTP on loopback, in threads."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from waiting import GUARD


class Request(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # The tests kill callers, and callers hang up on what is too long.
        with contextlib.suppress(ConnectionError):
            self.server.answer(self)

    do_GET = do_POST

    def reply(self, status, headers=()):
        """The body is whatever is written next, until the connection closes."""
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    """A subclass has `answer(request)`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def stall(self):
        self.closing.wait(GUARD)
