"""One `skillhold serve` on an external database, and requests whose refusals can be read."""

import contextlib
import http.client
import json
import os
import subprocess
from typing import Any, NamedTuple

from server import BINARY, TOKEN, Server
from waiting import GUARD, until

W = "/v1/workspaces/default"
BROKEN = (ConnectionError, http.client.HTTPException)


class Reply(NamedTuple):
    status: int
    body: Any
    retry_after: str | None


def ask(port, method, path, body=None, token=TOKEN, key=None):
    headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
    if isinstance(body, dict):
        body = json.dumps(body).encode()
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, GUARD)) as connection:
        connection.request(method, path, body, headers)
        reply = connection.getresponse()
        content = reply.read()
    # The last header. `http.client` takes a head that is cut short for a whole one.
    if not reply.getheader("Date", "").endswith("GMT"):
        raise http.client.IncompleteRead(content)
    if "json" in reply.getheader("Content-Type", ""):
        content = json.loads(content)
    return Reply(reply.status, content, reply.getheader("Retry-After"))


class Replica(Server):
    """Starts at once, and `listening` waits for it, so that several can start together."""

    def __init__(self, database_url, *flags, log=None, cwd=None, **env):
        super().__init__(*flags)
        self.env = {
            "PATH": os.environ["PATH"],
            "SKILLHOLD_ADMIN_TOKEN": TOKEN,
            "SKILLHOLD_LOG": "off",
            "DATABASE_URL": database_url,
            **env,
        }
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", *flags]
        self.process = subprocess.Popen(
            command, env=self.env, cwd=cwd, stdout=subprocess.PIPE, stderr=log, text=True
        )

    def listening(self):
        banner = self.process.stdout.readline()
        assert banner, "the server did not start"
        self.port = int(banner.rsplit(":", 1)[1])
        return self

    def close(self):
        self.kill()
        self.process.stdout.close()

    def ask(self, *request, **options):
        return ask(self.port, *request, **options)

    def ok(self, *request, **options):
        reply = self.ask(*request, **options)
        assert reply.status < 300, (request[:2], reply)
        return reply.body

    def retried(self, *request, **options):
        """Repeats a request for as long as it gets 503, as a client would."""

        def attempt():
            reply = self.ask(*request, **options)
            assert reply.status < 300 or reply.status == 503, (request[:2], reply)
            return reply.status != 503 and reply

        return until(attempt, f"{request[:2]} succeeds")

    def delegate(self, agent="starter"):
        return self.ok("POST", f"{W}/delegations", batch(agent))["delegations"][0]


def batch(agent="starter", workers=1, **fields):
    return {"assignments": [{"agent": agent}] * workers, **fields}


def load_path(worker, skill="debugging"):
    return f"/v1/delegations/{worker['id']}/skills/{skill}/load"
