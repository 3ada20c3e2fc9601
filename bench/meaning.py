"""Search by meaning, with vectors from a stand-in for an embeddings endpoint."""

import json
import random
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from figures import Figure, Plan, interleave
from importing import SETTLE
from relevance import wait_for_vectors
from scene import ROOMY, WORKSPACE, searches, upload
from server import Server
from skills import Author
from tools import Request, wrk

# Those of multilingual MiniLM.
DIMENSIONS = 384
DIFFERENT_VECTORS = 4096


class StandIn(ThreadingHTTPServer):
    """Gives each text one of some random vectors, and counts its calls."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        dice = random.Random(7420)
        numbers = ([dice.gauss() for _ in range(DIMENSIONS)] for _ in range(DIFFERENT_VECTORS))
        self.vectors = [json.dumps(vector) for vector in numbers]
        self.url, self.calls = f"http://127.0.0.1:{self.server_port}", 0

    def handle_error(self, request: object, client_address: object) -> None:
        """wrk ends by dropping its connection."""


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, 1 << 20
    server: StandIn

    def do_POST(self) -> None:
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        vectors = (self.server.vectors[zlib.crc32(t.encode()) % DIFFERENT_VECTORS] for t in texts)
        items = (f'{{"index":{n},"embedding":{vector}}}' for n, vector in enumerate(vectors))
        body = f'{{"data":[{",".join(items)}]}}'.encode()
        self.server.calls += 1
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def stand_in() -> Iterator[StandIn]:
    with StandIn() as endpoint:
        threading.Thread(target=endpoint.serve_forever, daemon=True).start()
        yield endpoint
        endpoint.shutdown()


def vectors(plan: Plan, author: Author) -> list[Figure]:
    """The endpoint's own time, which wrk measures beside each round, is taken off."""
    small, large = (size // plan.shrink for size in (10_000, 100_000))

    def by_keyword(size: int) -> float:
        off = [one._replace(path=f"{one.path}&signals=-meaning") for one in queries[size]]
        return wrk(servers[size].api.url, off, servers[size].folder, 1, plan.seconds).median_ms

    def by_meaning(size: int) -> float:
        server, calls = servers[size], endpoint.calls
        load = wrk(server.api.url, queries[size], server.folder, 1, plan.seconds)
        if endpoint.calls - calls < load.answered:
            sys.exit("Some searches went by keywords alone, so there is no result.")
        direct = Request("POST", "/embeddings", "none", json.dumps({"input": ["two words"]}))
        return load.median_ms - wrk(endpoint.url, [direct], server.folder, 1, 1).median_ms

    with ExitStack() as stack:
        endpoint = stack.enter_context(stand_in())
        flags = [*ROOMY, "--embedding-url", endpoint.url, "--embedding-model", "stand-in"]
        servers = {size: stack.enter_context(Server(*flags)) for size in (small, large)}
        for size, server in servers.items():
            upload(server, "made", author.archive(server.folder / "made.tar", "made", size))
            wait_for_vectors(server.api, WORKSPACE)
        queries = {size: searches(server, Author()) for size, server in servers.items()}
        time.sleep(SETTLE / plan.shrink)

        name = f"Memory with {large:,} skills and their vectors (one run)"
        memory = Figure(name, "MiB", [servers[large].memory_mib("VmRSS")], most=1024)
        cost = Figure(f"Search by meaning in {small:,} skills, against keywords", "ms", most=8)
        growth = Figure(f"Search by meaning in {large:,} skills, against {small:,}", "ms", most=10)
        pairs = [
            (cost, partial(by_meaning, small), partial(by_keyword, small)),
            (growth, partial(by_meaning, large), partial(by_meaning, small)),
        ]
        return [*interleave(plan, list(pairs)), memory]
