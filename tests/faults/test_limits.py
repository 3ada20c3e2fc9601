"""Each limit, at its default, is refused by name and in little memory. Prints what each took."""

import gzip
import json
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

from archives import MIB, skill, skills, tar_gz_of_zeros, tar_header, zipped, zstd_of_lines
from case import Case
from replica import W, batch

MOST_MIB = 300
UPLOAD = f"{W}/packs/team/versions?strict=true"
WIDE = b"[" + b'{"a":0},' * 500_000 + b"0]"


def laughs(levels=12):
    """YAML whose every level repeats the one before ten times."""
    rows = (f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]\n" for n in range(1, levels))
    return "l0: &l0 [ha]\n" + "".join(rows)


def grants(kind, *names):
    return {"skills": [{"type": kind, "id": name} for name in names]}


class Limits(Case):
    def setUp(self):
        super().setUp()
        self.server, self.slowest = self.replica(), 0

    def tearDown(self):
        peak = self.server.memory_mib("VmHWM")
        print(f"\n{self._testMethodName}: {self.slowest:.2f} s, {peak:.0f} MiB", file=sys.stderr)
        self.assertLess(peak, MOST_MIB)
        self.server.delegate()

    def expect(self, status, words, path, body, method="POST"):
        began = time.monotonic()
        reply = self.server.ask(method, path, body)
        self.slowest = max(self.slowest, time.monotonic() - began)
        text = json.dumps(reply.body)[:2000]
        self.assertEqual(reply.status, status, text)
        self.assertRegex(text, words)

    def test_skill_md(self):
        self.expect(422, "1 MiB .--max-skill-md", UPLOAD, zipped(skills("s", 1, "x" * MIB)))

    def test_frontmatter(self):
        files = {"s/SKILL.md": skill("s", frontmatter=f"note: {'x' * (64 << 10)}\n")}
        self.expect(422, "64 KiB .--max-frontmatter", UPLOAD, zipped(files))

    def test_skill(self):
        files = skills("s") | {"s-0/big": bytes(32 * MIB)}
        self.expect(422, r"32 MiB .--max-skill\)", UPLOAD, zipped(files))

    def test_custom_skill(self):
        archive = zipped({"SKILL.md": skill("s"), "big": bytes(10 * MIB)})
        self.expect(413, "10 MiB .--max-custom-skill", f"{W}/skills/s", archive, "PUT")

    def test_files_in_a_skill(self):
        files = skills("s") | {f"s-0/{n}": b"" for n in range(2000)}
        self.expect(422, "2000 files .--max-skill-files", UPLOAD, zipped(files))

    def test_upload_of_no_declared_length(self):
        for head in (b"PK\x03\x04", tar_header("big", 300 * MIB)):
            self.expect(413, "256 MiB .--max-upload", UPLOAD, iter([head] + [bytes(MIB)] * 257))

    def test_unpacked_in_one_file(self):
        self.expect(413, "1 GiB .--max-unpacked", UPLOAD, tar_gz_of_zeros(1, 2048))

    def test_unpacked_in_many_files(self):
        self.expect(413, "1 GiB .--max-unpacked", UPLOAD, tar_gz_of_zeros(200, 8))

    def test_unpacked_in_uploads_at_once(self):
        bombs = [tar_gz_of_zeros(1, 2048)] * 4
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda bomb: self.expect(413, "--max-unpacked", UPLOAD, bomb), bombs))

    def test_unpacked_from_a_zip(self):
        files = dict.fromkeys(map(str, range(65)), bytes(16 * MIB))
        self.expect(413, "1 GiB .--max-unpacked", UPLOAD, zipped(files))

    def test_entries(self):
        paths = [f"f{n}" for n in range(200_001)]
        tar = b"".join(tar_header(path, 0) for path in paths) + bytes(1024)
        for body in (gzip.compress(tar, 1), zipped(dict.fromkeys(paths, b""), zipfile.ZIP_STORED)):
            self.expect(413, "200000 entries .--max-entries", UPLOAD, body)

    def test_entries_that_nested_skills_share(self):
        files = {"s/" * depth + "SKILL.md": skill("s") for depth in range(1, 31)}
        files |= {"s/" * 30 + str(n): b"" for n in range(1900)}
        trees = {f"t{tree}/{path}": data for tree in range(4) for path, data in files.items()}
        self.expect(413, "200000 entries .--max-entries", UPLOAD, zipped(trees))

    def test_depth(self):
        self.expect(413, "32 folders .--max-depth", UPLOAD, zipped({"d/" * 33 + "f": b""}))

    def test_json(self):
        body = {"description": "x" * 4 * MIB}
        self.expect(413, "4 MiB .--max-json", f"{W}/agents/a", body, "PUT")

    def test_deep_json(self):
        deep = b'{"a":' * 500_000 + b"1" + b"}" * 500_000
        for body in (b"[" * MIB, b'{"assignments":[{"agent":"starter","metadata":%b}]}' % deep):
            self.expect(400, "recursion limit", f"{W}/delegations", body)

    def test_wide_json_that_is_no_object(self):
        self.expect(422, "must be a JSON object", f"{W}/delegations", WIDE)

    def test_wide_json_in_metadata(self):
        """It is within --max-json, so it may be taken or refused, but in little memory."""
        body = b'{"assignments":[{"agent":"starter","metadata":{"a":%b}}]}' % WIDE
        self.assertIn(self.server.ask("POST", f"{W}/delegations", body).status, (201, 413, 422))

    def test_runaway_yaml_in_frontmatter(self):
        for yaml in (laughs(), f"deep: {'[' * 30_000}{']' * 30_000}\n"):
            archive = zipped({"s/SKILL.md": skill("s", frontmatter=yaml)})
            self.expect(422, "(?i)alias|depth|nest|recursion", UPLOAD, archive)

    def test_runaway_yaml_in_a_pack(self):
        """A long list of grants, repeated by alias, and padded since the budget grows with size."""
        many = ", ".join(["{type: skill, id: s-0}"] * 2000)
        yaml = f"bundles:\n  b: &b {{skills: [{many}]}}\n"
        yaml += "".join(f"  b{n}: *b\n" for n in range(20_000)) + f"# {'x' * 3 * MIB}\n"
        archive = zipped(skills("s") | {"pack.yaml": yaml})
        self.expect(422, "(?i)alias|budget|limit", UPLOAD, archive)

    def log_request(self, frame):
        worker = self.server.delegate()
        header = json.dumps({"type": "session", "id": worker["sessionId"], "version": 0})
        return f"/v1/delegations/{worker['id']}/activity/dsh-log", header.encode() + b"\n" + frame

    def test_log(self):
        self.expect(413, "256 MiB unpacked .--max-log", *self.log_request(zstd_of_lines(1024)))

    def test_logs_at_once_that_ask_for_a_large_window(self):
        requests = [self.log_request(zstd_of_lines(1024, window_log=27)) for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda request: self.expect(413, "log_too_large", *request), requests))

    def test_skills_in_a_snapshot_and_in_a_preflight(self):
        self.server.ok("POST", UPLOAD, zipped(skills("s", 10_000)))
        self.server.ok("PUT", f"{W}/agents/all", grants("pack", "team", "starter"))
        self.server.ok("PUT", f"{W}/agents/most", grants("pack", "team"))
        self.expect(422, "10000 .--max-snapshot-skills", f"{W}/preflight", batch("all"))
        words = "100000 skills .--max-preflight-skills"
        self.expect(422, words, f"{W}/preflight", batch("most", workers=100))

    def test_nesting(self):
        bundles = {f"b{n}": grants("bundle", f"b{n + 1}") for n in range(16)} | {"b16": grants("")}
        agents = {f"a{n}": {"extends": f"a{n + 1}"} for n in range(16)} | {"a16": {}}
        for config in ({"bundles": bundles}, {"agents": agents}):
            self.expect(422, "16 .--max-nesting", f"{W}/config", config, "PUT")

    def test_bundles_that_repeat_each_other(self):
        """Ten bundles on each level hold all ten of the next: 10^15 ways lead to the one skill."""

        def config(levels):
            def level(depth):
                if depth == levels:
                    return grants("skill", "debugging")
                return grants("bundle", *(f"b{depth}-{n}" for n in range(10)))

            bundles = {f"b{d}-{n}": level(d + 1) for d in range(levels) for n in range(10)}
            return {"bundles": bundles, "agents": {"a": level(0)}}

        self.expect(422, "16 .--max-nesting", f"{W}/config", config(40), "PUT")
        self.expect(200, "changes", f"{W}/config", config(16), "PUT")
        self.expect(201, '"skillCount": 1,', f"{W}/delegations", batch("a"))
        path = f"/v1/delegations/{self.server.delegate('a')['id']}/explain?skill=debugging"
        self.expect(200, '"verdict": "catalog"', path, None, "GET")

    def test_requests_per_token(self):
        limited = self.replica("--rate-limit", "1")
        replies = [limited.ask("GET", f"{W}/packs") for _ in range(20)]
        refusal = next(reply for reply in replies if reply.status != 200)
        self.assertEqual((replies[0].status, refusal.status, refusal.retry_after), (200, 429, "1"))
        self.assertIn("--rate-limit", refusal.body["detail"])
