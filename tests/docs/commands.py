"""Runs the `sh` blocks of the README and the docs, as they are written.

Each page gets a new home folder and a new server, and then what setup.sh has for it. A `yaml` or
`python` block that starts with `# PATH` is saved there first. Name pages to run fewer. Put bench/
on PYTHONPATH. With DOCS_DATABASE_URL, the server uses that database in place of its own.
"""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from server import BINARY, ROOT, TOKEN

SETUP = Path(__file__).with_name("setup.sh")
TIMEOUT = 120
# Commands that start so are not run here. Any other must succeed.
ELSEWHERE = {
    "cargo ": "tests/install/run, and .ci/run",
    "scripts/": ".ci/run",
    "UPDATE_REFERENCE=": "a unit test",
    "python3 bench/": ".ci/run",
    "PYTHONPATH=bench ": "a release, and cargo test reads what that records",
    "npx skills ": "tests/clients/run",
    "micromamba create ": ".ci/steps/meaning",
    "pip install -r integrations/llama-cpp/": ".ci/steps/meaning",
    "python3 integrations/llama-cpp/": ".ci/steps/meaning",
    "llama/bin/llama-server ": ".ci/steps/meaning",
    "skillhold serve --embedding-url ": ".ci/steps/meaning",
    "docker ": "tests/container/run, since it needs an engine",
    "kubectl ": "tests/container/run, since it needs a cluster",
}
# They run until they are stopped. Each must first say what is given here.
LASTING = {
    "skillhold serve": "is listening",
    "skillhold watch": "imported",
    "skillhold events --follow": "version.activated",
    "--follow": "The log is read",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    for block in blocks(page, "sh"):
        for command in re.split(r"(?<!\\)(?<!&&)\n", block):
            if command.strip() and not command.startswith("#"):
                yield command


class Session:
    def __init__(self, folder):
        self.folder, self.server = folder, None
        for name in ["bin", "home", "work"]:
            (folder / name).mkdir()
        (folder / "bin/skillhold").symlink_to(BINARY.resolve())
        self.env = {
            "PATH": f"{folder}/bin:{os.environ['PATH']}",
            "HOME": f"{folder}/home",
            "SKILLHOLD_DATA_DIR": f"{folder}/home/.local/share/skillhold",
        }
        if url := os.environ.get("DOCS_DATABASE_URL"):
            self.env |= {"DATABASE_URL": url, "SKILLHOLD_ADMIN_TOKEN": TOKEN}

    def start(self, command):
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as output:
            script = f"set -eo pipefail; source ~/.env; set -u; {command}"
            process = subprocess.Popen(
                ["bash", "-c", script],
                cwd=self.folder / "work",
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return process, Path(output.name)

    def run(self, command):
        sign = next((LASTING[words] for words in LASTING if words in command), None)
        if is_server := "skillhold serve" in command:
            self.stop_server()
        process, output = self.start(command)
        deadline = time.monotonic() + TIMEOUT
        while process.poll() is None and not (sign and sign in output.read_text()):
            if time.monotonic() > deadline:
                break
            time.sleep(0.02)
        status = process.poll()
        is_good = status is None and sign in output.read_text() if sign else status == 0
        if is_server:
            self.server = process
        else:
            stop(process)
        if not is_good:
            sys.exit(f"This failed: {command}\n{output.read_text()}")

    def stop_server(self):
        if self.server:
            stop(self.server)


def stop(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(TIMEOUT)


def check(page):
    wanted = list(commands(page))
    here = [command for command in wanted if not command.startswith(tuple(ELSEWHERE))]
    with tempfile.TemporaryDirectory(prefix="skillhold-docs-", dir="/tmp") as name:
        Path(name).chmod(0o755)
        session = Session(Path(name))
        (session.folder / "home/.env").touch()
        try:
            if here:
                session.run("skillhold serve")
                session.run(f"source {SETUP} {page.stem}")
            for block in blocks(page, "yaml") + blocks(page, "python"):
                if path := re.match(r"# (\S+)\n", block):
                    (session.folder / "work" / path[1]).write_text(block)
            for command in here:
                session.run(command)
        finally:
            session.stop_server()
    print(f"{page.relative_to(ROOT)}: ran {len(here)} of {len(wanted)}", flush=True)


def check_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
        if not path.exists() or (anchor and anchor not in anchors):
            sys.exit(f"{page} links to {target}#{anchor}, which is not there.")


def main():
    # The docs name the default address, so a server of someone else's must not be there.
    socket.create_server(("127.0.0.1", 7420)).close()
    pages = [Path(name).resolve() for name in sys.argv[1:]]
    for page in pages or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        check_links(page)
        check(page)


if __name__ == "__main__":
    main()
