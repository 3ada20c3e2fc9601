"""Stands for the receivers in docs/events.md. It prints its URL, and ends with the home folder.

It checks signatures with that page's own example, so `webhook test` fails if the example is wrong.
"""

import json
import runpy
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        is_good = "text" in json.loads(body) if self.path == "/slack" else self.is_signed(body)
        self.send_response(204 if is_good else 400)
        self.end_headers()

    def is_signed(self, body):
        is_genuine = runpy.run_path("verify.py")["is_genuine"]
        secret = json.loads(Path("webhook.json").read_text())["secret"]
        accepts_forgery = is_genuine(secret, self.headers, body + b" ")
        return is_genuine(secret, self.headers, body) and not accepts_forgery


with HTTPServer(("127.0.0.1", 0), Receiver) as server:
    server.timeout = 0.2
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    while Path.home().is_dir():
        server.handle_request()
