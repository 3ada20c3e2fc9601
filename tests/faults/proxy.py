"""A TCP proxy on loopback, which cuts its connections or goes silent when told to."""

import contextlib
import itertools
import socket
import threading

CUT, SILENCE = "cut", "silence"


class Proxy:
    """`rule(link, is_request, data)` sees each piece first, and may return CUT or SILENCE."""

    def __init__(self, target, piece=1 << 16):
        self.target, self.piece, self.rule, self.links = target, piece, None, []
        self.lock = threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()
        for end in itertools.chain(*self.links):
            end.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                try:
                    link = (client, socket.create_connection(("127.0.0.1", self.target)))
                except ConnectionError:
                    client.close()
                    continue
                self.links.append(link)
                for is_request in (True, False):
                    threading.Thread(target=self.pump, args=(link, is_request), daemon=True).start()

    def pump(self, link, is_request):
        source, sink = link if is_request else link[::-1]
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(self.piece):
                with self.lock:
                    verdict = (rule := self.rule) and rule(link, is_request, data)
                if verdict == SILENCE:
                    # For good, and the connection stays open, as when a host vanishes.
                    return
                if verdict == CUT:
                    break
                sink.sendall(data)
        self.cut(link)

    def cut(self, link=None):
        for end in link or itertools.chain(*self.links):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class AtPiece:
    """A rule that acts on the nth piece, in whichever direction that goes."""

    def __init__(self, number, action=lambda: CUT):
        self.left, self.action, self.fired = number, action, False

    def __call__(self, *_):
        self.left -= 1
        if self.left == 0:
            self.fired = True
            return self.action()


class AtReplyTo:
    """A rule that lets requests with each marker through, in turn, and acts on the next reply."""

    def __init__(self, *markers, action=lambda: CUT):
        self.markers, self.action, self.link, self.fired = list(markers), action, None, False

    def __call__(self, link, is_request, data):
        if self.fired or self.link not in (None, link):
            return None
        if is_request and self.markers and self.markers[0] in data:
            self.link = link
            del self.markers[0]
        elif not is_request and not self.markers:
            self.fired = True
            return self.action()
