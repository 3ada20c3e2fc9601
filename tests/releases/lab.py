"""For record.py: a workspace that uses each feature that came after the first release."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from meaning import stand_in
from relevance import wait_for_vectors
from tools import Git
from waiting import until

LAB = "/v1/workspaces/lab"
# Enough that an edit is stored as a patch.
SKILL_COUNT = 64
# What would otherwise fall due, or be collected, while later releases are held to it.
LASTING = """
    UPDATE leases SET expires_at = '2999-01-01';
    UPDATE experiment_queue SET closes_at = '2999-01-01';
    UPDATE feed_events SET at = '2999-01-01';
    UPDATE delivery_attempts SET at = '2999-01-01';
    UPDATE pending_deliveries SET due_at = '2999-01-01';
    UPDATE jobs SET run_at = '2999-01-01' WHERE kind IN ('poll_source', 'deliver_events');
"""
PLACES_OF_URL = [
    ("audit", "after", "json"),
    ("feed_events", "data", "json"),
    ("pack_versions", "origin", "text"),
    ("sources", "definition", "json"),
]


class Refusing(BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_error(503)

    def log_message(self, *_):
        pass


@contextmanager
def restarted(server, *flags):
    def restart(flags):
        server.stop()
        server.flags = flags
        server.start()

    restart(flags)
    yield
    restart(())


def wait_for_rows(server, rows):
    until(lambda: server.sql(f"SELECT count(*) FROM {rows}") != "0", f"{rows} has rows")


def write_skill(folder, name, body):
    (folder / name).mkdir(parents=True, exist_ok=True)
    text = f"---\nname: {name}\ndescription: How to {name}.\n---\n{body}\n"
    (folder / name / "SKILL.md").write_text(text)


class Lab:
    def __init__(self, server, tokens):
        self.server, self.api, self.tokens = server, server.api, tokens

    def command(self, *words):
        self.server.command(*words, "--workspace", "lab")

    def dispatch(self, batch=(), token=None, **assignment):
        request = {**dict(batch), "assignments": [{"agent": "analyst", **assignment}]}
        made = self.api.send("POST", f"{LAB}/delegations", request, token)["delegations"][0]
        return f"/v1/delegations/{made['id']}", made

    def fill(self):
        """Returns the requests to record, each as its caller and its line."""
        with HTTPServer(("127.0.0.1", 0), Refusing) as receiver, stand_in() as embedder:
            threading.Thread(target=receiver.serve_forever, daemon=True).start()
            url = f"http://127.0.0.1:{receiver.server_port}"
            flags = ["--allow-source", f"file://{self.server.folder}", "--allow-webhook", url]
            flags += ["--embedding-url", embedder.url, "--embedding-model", "stand-in"]
            with restarted(self.server, *flags):
                self.server.command("workspace", "create", "lab")
                self.api.send("PUT", f"{LAB}/webhooks/ci", {"url": url})
                requests = [*self.library(), *self.workers(), *self.experiments()]
                wait_for_vectors(self.api, LAB)
                # With no vector to give, it fails, and the new text stays in the queue.
                embedder.vectors = ["[]"] * len(embedder.vectors)
                requests += self.source()
                wait_for_rows(self.server, "embedding_queue")
                wait_for_rows(self.server, "delivery_attempts")
            receiver.shutdown()
        self.forget_folder()
        return requests + self.old_history()

    def forget_folder(self):
        """The source's URL would put this machine's scratch folder on record."""
        for table, column, kind in PLACES_OF_URL:
            moved = f"replace({column}::text, '{self.server.folder}', '/srv')::{kind}"
            self.server.sql(f"UPDATE {table} SET {column} = {moved}")

    def library(self):
        folder = self.server.folder / "large"
        for number in range(SKILL_COUNT):
            write_skill(folder, f"step-{number}", "Go on.")
        write_skill(folder, "plan", "Then use large:step-1.")
        self.command("push", folder, "--version", "1")
        self.command("grant", "pack:large", "--agent", "analyst")
        self.command("grant", "plan", "--agent", "planner", "--with-required")
        self.api.send("PUT", f"{LAB}/config", {"glossary": {"step": "步骤"}})
        self.dispatch()
        write_skill(folder, "step-1", "Go on, with care.")
        self.command("push", folder, "--version", "2")
        write_skill(folder, "step-1", "Go.")
        self.command("push", folder, "--version", "3", "--no-activate")
        reads = """config skills/plan skills/step-1/history agents/planner/effective
            packs/large/versions packs/large/versions/2/archive"""
        return [("admin", f"GET {LAB}/{read}") for read in reads.split()]

    def workers(self):
        for role in ["member", "reader"]:
            request = {"name": role, "role": role, "workspace": "lab"}
            self.tokens[role] = self.api.send("POST", "/v1/tokens", request)["token"]
        batch = {"run": "tree", "leaseSeconds": 3600}
        job, made = self.dispatch(batch, maxChildren=2, onBehalfOf="ada")
        self.tokens["parent"] = made["token"]
        children = {"assignments": [{"skills": ["step-1"]}]}
        child = self.api.send("POST", f"{job}/children", children, made["token"])["delegations"][0]
        self.tokens["child"], helper = child["token"], f"/v1/delegations/{child['id']}"
        self.api.send("POST", f"{job}/skills/plan/load", token=made["token"])
        self.api.fetch(f"{job}/skills/step-2/files/SKILL.md", self.tokens["reader"])
        leak = {"events": [{"id": "c-1", "kind": "load", "skills": ["host-only"], "ok": True}]}
        self.api.send("POST", f"{job}/activity/events", leak)
        self.api.send("PUT", f"{job}/outcome", {"success": True, "scores": {"tests": 0.5}})
        self.dispatch(token=self.tokens["member"], agent="planner")
        sync = {"agent": "planner", "folder": "laptop"}
        self.api.send("POST", f"{LAB}/syncs", sync, self.tokens["member"])
        return [
            *(("admin", f"GET {job}{read}") for read in ["", "/activity", "/activity/events"]),
            *(("parent", f"GET {job}/{read}") for read in ["manifest", "profile"]),
            ("parent", f"GET {helper}"),
            ("child", f"GET {helper}/manifest"),
            ("member", f"GET {LAB}/delegations"),
            ("member", f"GET {job}"),
            ("admin", f"GET {LAB}/skills/step-2/exposure"),
        ]

    def experiments(self):
        """One that has been counted and stopped, and one whose run is still open."""
        for name, seconds in [("ended", 2), ("running", 3600)]:
            request = {"candidate": {"packs": {"large": "3"}}, "windowSeconds": seconds}
            self.api.send("PUT", f"{LAB}/experiments/{name}", {**request, "share": 0.5})
            job, _ = self.dispatch({"run": name})
            self.api.send("PUT", f"{job}/status", {"status": "completed"})
            if name == "ended":
                wait_for_rows(self.server, "experiment_runs")
                self.api.send("POST", f"{LAB}/experiments/ended/stop", {})
        reads = ["experiments/ended", "experiments/ended/runs", "experiments/running"]
        return [("admin", f"GET {job}"), *(("admin", f"GET {LAB}/{read}") for read in reads)]

    def source(self):
        files, repository = self.server.folder / "upstream", self.server.folder / "upstream.git"
        write_skill(files, "audit", "Read the log.")
        Git(repository, files).commit()
        pack = f"{LAB}/packs/upstream"
        source = {"url": f"file://{repository}", "intervalSeconds": 86400}
        self.api.send("PUT", f"{pack}/source", source)
        self.command("pack", "require", "upstream", "scan")
        version = self.api.send("POST", f"{pack}/source/sync", {})["version"]
        self.command("review", "check", "upstream", version, "scan", "--passed")
        self.command("review", "approve", "upstream", version, "--note", "Read it all.")
        reads = [f"packs/upstream/versions/{version}", "packs/upstream/source", "reviews", "events"]
        return [("admin", f"GET {LAB}/{read}") for read in [*reads, "webhooks/ci/deliveries"]]

    def old_history(self):
        """Only an old delegation is in the totals, and an id begins with its time."""
        _, made = self.dispatch({"experiments": False})
        old = f"0199c82c-c000{made['id'][13:]}"
        self.server.sql(f"""
            UPDATE delegations SET id = '{old}', created_at = '2025-10-09 08:53:20Z'
            WHERE id = '{made["id"]}';
            UPDATE jobs SET run_at = now() WHERE kind = 'total_usage'
        """)
        wait_for_rows(self.server, "usage_totals")
        # A late outcome marks its day as stale.
        self.api.fetch(f"/v1/delegations/{old}/outcome", None, "PUT", json.dumps({}).encode())
        return [("admin", f"GET {LAB}/usage?groupBy={keys}") for keys in ["agent,day", "version"]]
