"""A member's own Claude Code, Codex and OpenCode, with the skills that `skillhold sync` keeps."""

import itertools
import json
import os
import shlex
import socket
import socketserver
import subprocess
import tempfile
import threading
import unittest
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import test_exec
from scripted_model import Call, ScriptedModel
from test_exec import strings_in

from scene import get, server, write_skill

NUMBERS = itertools.count()


class Wiretap(socketserver.ThreadingTCPServer):
    """Stands between a machine and the server, and keeps all that each connection sent."""

    daemon_threads = allow_reuse_address = True

    def __init__(self, sent, port=0):
        super().__init__(("127.0.0.1", port), None)
        self.sent, self.port = sent, self.server_address[1]
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def finish_request(self, client, _):
        def pump(source, sink, copy):
            with suppress(OSError):
                while data := source.recv(1 << 16):
                    copy += data
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_WR)

        self.sent.append(copy := bytearray())
        with socket.create_connection(("127.0.0.1", urlsplit(server().api.url).port)) as upstream:
            replies = threading.Thread(target=pump, args=(upstream, client, bytearray()))
            replies.start()
            pump(client, upstream, copy)
            replies.join()


class Laptop(unittest.TestCase):
    """A member who has logged in, and who has no other way to the server than the wiretap."""

    def setUp(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space ")))
        self.home, self.project, self.pack = root / "home", root / "project", root / "pack"
        self.home.mkdir()
        self.project.mkdir()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.home), "TMPDIR": str(root)}
        self.env |= {"DISABLE_TELEMETRY": "1", "DO_NOT_TRACK": "1"}
        self.sent = []
        self.tap = Wiretap(self.sent)
        self.addCleanup(lambda: self.tap.close())

        # A workspace for each test, since a revocation holds for all of one.
        self.workspace = f"team-{next(NUMBERS)}"
        server().run("workspace", "create", self.workspace)
        self.publish("reviewing", "releasing", "testing")
        self.admin("grant", "pack:team", "--agent", "writer")
        token = self.admin("token", "create", "ada", "--role", "member")["token"]
        self.skillhold("login", f"http://127.0.0.1:{self.tap.port}", "--with-token", input=token)

    def admin(self, *words):
        return server().run("--workspace", self.workspace, *words)

    def publish(self, *names):
        for name in names:
            write_skill(self.pack, name)
        self.admin("push", self.pack, "--pack", "team")

    def call(self, *command, env=None, input=""):
        done = subprocess.run(
            command,
            env=self.env | (env or {}),
            cwd=self.project,
            input=input,
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def skillhold(self, *words, **options):
        return self.call(server().binary, *words, **options)

    def sync_command(self):
        return shlex.join([str(server().binary), "sync", "writer"])

    def loads(self):
        """Each load on record for a synced folder, oldest first."""
        syncs = self.admin("delegation", "list", "--sync")["items"]
        return [
            (sync["onBehalfOf"], event["skill"], event["invoker"])
            for sync in reversed(syncs)
            for event in get(sync["id"], "/activity/events?kind=load")["items"]
        ]


def load(name, **more):
    return Call("Skill", {"skill": name, **more})


class ClaudeCode(Laptop):
    def setUp(self):
        super().setUp()
        self.skills = self.home / ".claude/skills"
        self.settings = self.home / ".claude/settings.json"

    def hook(self):
        self.skillhold("sync", "writer", "--hook")

    def claude(self, prompt, *steps, under=()):
        """Runs a session. Keeps all that its model was sent, and what the hooks answered."""
        with ScriptedModel(steps) as model:
            env = {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "none"}
            flags = ["--output-format", "stream-json", "--verbose", "--allowedTools", "Bash"]
            printed = self.call(*under, "claude", "-p", prompt, *flags, env=env)
        lines = [json.loads(line) for line in printed.splitlines()]
        self.seen = strings_in(model.requests)
        self.answers = [line["output"] for line in lines if line.get("subtype") == "hook_response"]

    def files(self):
        return {file: file.read_bytes() for file in self.skills.rglob("*") if file.is_file()}

    def test_the_teams_skills_are_on_record_and_nothing_personal_leaves_the_machine(self):
        write_skill(self.skills, "private-diary")
        self.hook()
        steps = [load(name, args="private-argument") for name in ["private-diary", "reviewing"]]
        self.claude("/releasing private-prompt", *steps)
        for name in ["private-diary", "reviewing", "releasing"]:
            self.assertIn(f"Body of {name}.", self.seen)
        self.claude("/private-diary private-prompt")
        self.assertIn("Body of private-diary.", self.seen)

        expected = [("ada", "releasing", "user"), ("ada", "reviewing", "model")]
        self.assertEqual(self.loads(), expected)
        sent = b"\n".join(self.sent).decode()
        # So the reports went this way, and can be read.
        self.assertEqual(sent.count("/activity/events "), 2)
        self.assertIn('"reviewing"', sent)
        for private in ["private-", self.home.parent.name]:
            self.assertNotIn(private, sent)

    def test_a_session_has_what_its_own_start_synced(self):
        self.hook()
        self.publish("debugging")
        self.admin("revoke", "testing", "--reason", "Unsafe")
        self.claude("Go.", load("debugging"), load("testing"))
        self.assertIn("Does debugging.", self.seen)
        self.assertIn("Body of debugging.", self.seen)
        self.assertNotIn("Does testing.", self.seen)
        self.assertNotIn("Body of testing.", self.seen)
        self.assertIn("revoked: testing", self.answers[0])
        self.assertEqual(self.loads(), [("ada", "debugging", "model")])

    def test_the_first_prompt_cannot_run_what_its_sessions_start_withdrew(self):
        # Claude Code expands that prompt from the skills that it read before the hook ran.
        self.hook()
        self.admin("revoke", "testing", "--reason", "Unsafe")
        self.claude("/testing")
        self.assertFalse((self.skills / "testing").exists())
        self.assertFalse("Body of testing." in self.seen, "the model was sent a revoked skill")

    def test_offline_the_folder_stays_and_loads_are_reported_later(self):
        self.hook()
        before = self.files()
        self.tap.close()
        self.publish("debugging")
        self.claude("/releasing", load("reviewing"))
        for name in ["reviewing", "releasing"]:
            self.assertIn(f"Body of {name}.", self.seen)
        self.assertIn("cannot be reached", self.answers[0])
        self.assertEqual((self.files(), self.loads()), (before, []))

        self.tap = Wiretap(self.sent, self.tap.port)
        self.claude("Go.")
        expected = [("ada", "releasing", "user"), ("ada", "reviewing", "model")]
        self.assertCountEqual(self.loads(), expected)
        self.skillhold("sync", "writer")
        self.assertCountEqual(self.loads(), expected)

    def test_the_users_own_settings_and_hooks_keep_working(self):
        def note(event, matcher):
            command = f'echo {event} "$THEIRS" >> "$HOME/notes"'
            return [{"matcher": matcher, "hooks": [{"type": "command", "command": command}]}]

        events = {"SessionStart": "startup", "PostToolUse": "Skill", "Stop": ""}
        theirs = {"env": {"THEIRS": "ran"}, "hooks": {e: note(e, m) for e, m in events.items()}}
        self.settings.parent.mkdir()
        self.settings.write_text(json.dumps(theirs))
        self.hook()
        self.hook()
        self.claude("/releasing", load("reviewing"))
        notes = (self.home / "notes").read_text().splitlines()
        self.assertEqual(notes, [f"{event} ran" for event in events])
        self.assertEqual(len(self.loads()), 2)
        self.skillhold("sync", "writer", "--unhook")
        self.assertEqual(json.loads(self.settings.read_text()), theirs)

    def test_under_exec_the_hook_does_nothing(self):
        self.hook()
        self.publish("debugging")
        before = self.files()
        worker = [server().binary, "exec", "writer", "--allow-host-skills", "--"]
        self.claude("/releasing", load("reviewing"), under=worker)
        for name in ["reviewing", "releasing"]:
            self.assertIn(f"Body of {name}.", self.seen)
        self.assertEqual(self.answers, [""])
        self.assertEqual((self.files(), self.loads()), (before, []))

    def test_a_sync_that_it_runs_goes_to_its_own_folder(self):
        self.skillhold("sync", "writer", "--harness", "codex")
        self.claude("Go.", Call("Bash", {"command": self.sync_command()}))
        self.assertIn(f"{self.skills} has 3 skills", self.seen)


class WithoutHooks:
    def test_it_lists_synced_skills_and_a_sync_that_it_runs_goes_to_its_own_folder(self):
        # Claude Code's folder would win if the harness were not known. OpenCode reads that too.
        self.admin("grant", "releasing", "--agent", "other")
        self.skillhold("sync", "other", "--harness", "claude")
        self.skillhold("sync", "writer", "--harness", self.command[0])
        with ScriptedModel([Call(self.tool, {self.argument: self.sync_command()})]) as model:
            self.call(*self.command, "Go.", env=self.configure(model.url))
        self.assertRegex(strings_in(model.requests[0]), r"(- |<name>)reviewing\b")
        self.assertIn(f"{self.home / self.home_skills} has 3 skills", strings_in(model.requests))


class Codex(WithoutHooks, Laptop):
    command, configure = test_exec.Codex.command, test_exec.Codex.configure
    home_skills, tool, argument = ".agents/skills", "exec_command", "cmd"


class OpenCode(WithoutHooks, Laptop):
    command, configure = test_exec.OpenCode.command, test_exec.OpenCode.configure
    home_skills, tool, argument = ".config/opencode/skills", "bash", "command"
    permission = {}
