"""Stands between the package and the real server, to record requests and to make some fail."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


def cut(send):
    """The request never arrives."""


def lose_reply(send):
    send()


def busy(status, **headers):
    problem = {"code": "busy", "detail": "Try again.", "requestId": "r-1"}
    return lambda send: httpx.Response(status, json=problem, headers=headers)


def edit_json(change):
    return lambda send: httpx.Response(200, json=change(send().json()))


@dataclass
class Rule:
    ending: str
    fault: object
    times: float


class Proxy:
    def __init__(self, target):
        self.target, self.requests, self.rules = target, [], []
        self.lock = threading.Lock()

    def __enter__(self):
        self.upstream = httpx.Client(timeout=60)
        self.server = Listener(("127.0.0.1", 0), Handler)
        self.server.proxy = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
        self.upstream.close()

    def fail(self, ending="", fault=cut, times=float("inf")):
        """Hands requests whose path has that ending to `fault`, with a function to send them on."""
        self.rules.append(Rule(ending, fault, times))

    def seen(self, ending):
        return [request for request in self.requests if request.url.path.endswith(ending)]

    def bodies(self, ending):
        return [json.loads(request.content) for request in self.seen(ending)]

    def answer(self, request):
        with self.lock:
            self.requests.append(request)
            fitting = (one for one in self.rules if request.url.path.endswith(one.ending))
            rule = next((one for one in fitting if one.times), None)
            if rule:
                rule.times -= 1
        if rule:
            return rule.fault(lambda: self.upstream.send(request))
        return self.upstream.send(request)


class Listener(ThreadingHTTPServer):
    request_queue_size = 64


class Handler(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server.proxy
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = self.headers.items()
        url = proxy.target + self.path
        reply = proxy.answer(httpx.Request(self.command, url, headers=headers, content=body))
        if reply:
            self.send_response(reply.status_code)
            self.send_header("Content-Length", str(len(reply.content)))
            for name in {"content-type", "retry-after", "location"} & reply.headers.keys():
                self.send_header(name, reply.headers[name])
            self.end_headers()
            self.wfile.write(reply.content)

    do_GET = do_POST = do_PUT = forward

    def log_message(self, *_):
        pass
