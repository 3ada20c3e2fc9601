"""The MCP conformance suite's skills scenarios pass for a worker, and fail for a bad token."""

import json
import subprocess
import tempfile
from pathlib import Path

from library import delegate, refused_workers, stock

from server import Server

SCENARIOS = ["enumeration", "manifest", "directory"]


def conform(worker, scenario):
    """The finished command, and the checks that it made."""
    with tempfile.TemporaryDirectory() as results:
        command = ["conformance", "server", "--url", f"{worker.url}/mcp", "--output-dir", results]
        command += ["--scenario", f"sep-2640-skills-{scenario}"]
        done = subprocess.run(command, capture_output=True, text=True)
        reports = Path(results).rglob("checks.json")
        return done, [check for report in reports for check in json.loads(report.read_text())]


with Server() as server:
    stock(server)
    worker = delegate(server)
    for scenario in SCENARIOS:
        done, checks = conform(worker, scenario)
        # The exit status alone would let a skipped check through.
        others = [check for check in checks if check["status"] != "SUCCESS"]
        assert done.returncode == 0 and checks and not others, (others, done)
        print(f"conformance: all {len(checks)} checks of {scenario} pass")

    for fault, worker in refused_workers(server).items():
        done, _ = conform(worker, SCENARIOS[0])
        assert done.returncode != 0 and "HTTP 401" in done.stdout + done.stderr, (fault, done)
    print("conformance: bad tokens are refused")
