"""Repositories behind `git http-backend`, which asks for a password and can misbehave."""

import base64
import gzip
import os
import re
import secrets
import subprocess
import zlib
from collections import Counter

from loopback import Loopback

from waiting import GUARD

USER, PASSWORD = "robot", secrets.token_hex(16)
BASIC = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
# "Endless" ends here, so that a server which never hangs up fails a test and fills no disk.
ENDLESS = 256 << 20


def credential(password=PASSWORD):
    """The environment that gives git a password."""
    helper = f'!f() {{ echo username={USER}; echo "password=$GIT_PASSWORD"; }}; f'
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "credential.helper",
        "GIT_CONFIG_VALUE_0": helper,
        "GIT_PASSWORD": password,
    }


def packet(content):
    return b"%04x" % (len(content) + 4) + content


def commits(word, body):
    return set(re.findall(word + r" (\w{40})", body.decode()))


class GitServer(Loopback):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        # By repository, how often its refs were listed. By commit, how often it was asked for.
        self.listings, self.fetches = Counter(), Counter()
        # By repository, what answers its next fetch in git's place.
        self.faults = {}
        self.streamed = 0

    def git(self, *words, body=b"", **env):
        env |= {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        author = ["-c", "user.name=Upstream", "-c", "user.email=upstream@example.com"]
        command = ["git", *author, *words]
        return subprocess.check_output(command, input=body, env=env, timeout=GUARD)

    def commit(self, repository, files):
        root = self.folder / repository
        self.git("init", "--quiet", root)
        for path, content in files.items():
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_bytes(content)
        self.git("-C", root, "add", ".")
        self.git("-C", root, "commit", "--quiet", "--allow-empty", "--message", "Edit")
        return self.git("-C", root, "rev-parse", "HEAD").decode().strip()

    def answer(self, request):
        if request.headers["Authorization"] != f"Basic {BASIC}":
            return request.reply(401, {"WWW-Authenticate": 'Basic realm="git"'})
        is_packed = request.headers["Content-Encoding"] == "gzip"
        body = gzip.decompress(request.body) if is_packed else request.body
        repository = request.path.split("/")[1]
        if b"command=fetch" in body:
            # Who asks for the history behind a commit has that commit, and calls it shallow.
            self.fetches.update(commits("want", body) - commits("shallow", body))
            if fault := self.faults.pop(repository, None):
                return fault(request)
        self.listings[repository] += b"command=ls-refs" in body
        self.pass_to_git(request, body)

    def pass_to_git(self, request, body):
        path, _, query = request.path.partition("?")
        output = self.git(
            "http-backend",
            body=body,
            GIT_PROJECT_ROOT=self.folder,
            GIT_HTTP_EXPORT_ALL="1",
            GIT_PROTOCOL=request.headers.get("Git-Protocol", ""),
            REQUEST_METHOD=request.command,
            PATH_INFO=path,
            QUERY_STRING=query,
            CONTENT_TYPE=request.headers.get("Content-Type", ""),
        )
        head, content = output.split(b"\r\n\r\n", 1)
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        request.reply(int(headers.pop("Status", "200")[:3]), headers)
        request.wfile.write(content)

    def begin_pack(self, request):
        request.reply(200, {"Content-Type": "application/x-git-upload-pack-result"})
        head = b"PACK" + (2).to_bytes(4) + (ENDLESS >> 14).to_bytes(4)
        request.wfile.write(packet(b"packfile\n") + packet(b"\x01" + head))

    def stalled_pack(self, request):
        self.begin_pack(request)
        self.stall()

    def endless_pack(self, request):
        self.begin_pack(request)
        while self.streamed < ENDLESS:
            # The bytes before the data say that it is a blob of 32 KiB.
            blob = b"\xb0\x80\x10" + zlib.compress(os.urandom(1 << 15), 0)
            self.streamed += request.wfile.write(packet(b"\x01" + blob))
