"""The real Claude Code, Codex and OpenCode under `skillhold exec`."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from scripted_model import Call, ScriptedModel

from scene import EIGHT, PROMPT, get, hinted_run, server, usage, write_skill


def strings_in(value):
    if isinstance(value, dict):
        return strings_in(list(value.values()))
    if isinstance(value, list):
        return "\n".join(map(strings_in, value))
    return value if isinstance(value, str) else ""


class AnyHarness:
    """A subclass says how its harness is set up and started, and how its model loads a skill."""

    def setUp(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space ")))
        self.home, self.project, self.scratch = root / "home", root / "project", root / "tmp"
        self.scratch.mkdir()
        write_skill(self.home / self.home_skills, "from-home")
        write_skill(self.project / self.project_skills, "from-project")

    def work(self, agent, steps, *, flags=(), words=("Go.",)):
        """Runs a worker. Returns its activity, and keeps all that its model was last sent."""
        with ScriptedModel(steps) as model:
            env = server().env | {"HOME": str(self.home), "TMPDIR": str(self.scratch)}
            env |= {"DISABLE_TELEMETRY": "1", "DO_NOT_TRACK": "1"} | self.configure(model.url)
            own = {
                file: file.read_bytes() for file in self.home.parent.rglob("*") if file.is_file()
            }
            command = [server().binary, "exec", agent, "--on-behalf-of", self.id(), *flags, "--"]
            done = subprocess.run(
                [*command, *self.command, *words],
                env=env,
                cwd=self.project,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=300,
            )
        self.assertEqual((done.returncode, done.stdout.strip()), (0, "Done."), done.stderr)
        self.assertEqual({file: file.read_bytes() for file in own}, own)
        self.assertEqual(list(self.scratch.glob("skillhold-*")), [])
        self.delegation = re.search(r"skillhold: delegation (\S+)", done.stderr)[1]
        self.assertEqual(get(self.delegation)["status"], "completed")
        self.request, self.seen = model.requests[-1], strings_in(model.requests[-1])
        return get(self.delegation, "/activity")

    def test_one_skill_of_eight_is_on_record_and_seven_are_unused(self):
        activity = self.work("coder", [self.load("skill-3"), self.read("skill-3", "notes.md")])
        for text in ["Body of skill-3.", "Notes of skill-3.", PROMPT]:
            self.assertIn(text, self.seen)
        for name in EIGHT:
            self.assertIn(f"Does {name}.", self.seen)
        others = [name for name in EIGHT if name != "skill-3"]
        self.assertEqual(activity["loadedSkillNames"], ["skill-3"])
        self.assertEqual(activity["unusedSkillNames"], others)
        self.assertEqual(activity["reported"], {"calls": 1, "failed": 0, "complete": None})
        expected = {"skill-3": ["loaded"]} | {name: ["unused"] for name in others}
        self.assertEqual(usage(self.id()), expected)

    def test_the_hosts_skills_are_kept_out_and_an_idle_worker_is_observed(self):
        self.work("coder", [])
        for name in ["from-home", "from-project", *self.built_in]:
            self.assertNotRegex(self.seen, rf"(- |<name>){name}\b")
        self.assertEqual(usage(self.id()), {name: ["unused"] for name in EIGHT})

    def test_a_hosts_skill_that_is_let_in_is_outside_the_grant(self):
        steps = [self.load(name, own=False) for name in ["from-home", "from-project"]]
        activity = self.work("coder", steps, flags=["--allow-host-skills"])
        self.assertIn("Body of from-home.", self.seen)
        for name in self.built_in:
            self.assertRegex(self.seen, rf"(- |<name>){name}\b")
        self.assertEqual(activity["outsideGrant"], ["from-home", "from-project"])

    def test_a_users_own_invocation_is_on_record(self):
        activity = self.work("coder", [], words=self.invoke("skill-5"))
        self.assertIn("Body of skill-5.", self.seen)
        self.assertEqual(activity["loadedSkillNames"], ["skill-5"])
        loads = get(self.delegation, "/activity/events?kind=load")["items"]
        self.assertEqual([event["invoker"] for event in loads], ["user"])

    def test_an_on_demand_skill_is_hinted_at_comes_by_mcp_and_counts_once(self):
        search = self.mcp("skill_search", {"query": "theodolite"})
        flags = ["--objective", "Theodolite", "--run", hinted_run("seeker", "Theodolite")]
        steps = [search, self.mcp("skill", {"name": "theodolite"})]
        activity = self.work("seeker", steps, flags=flags)
        hint = "Skills that may fit this task: `theodolite` (Does theodolite.)"
        self.assertEqual(self.seen.count(hint), 1)
        self.assertIn("Body of theodolite.", self.seen)
        self.assertEqual(self.seen.count("Does skill-1."), 1)
        self.assertEqual(activity["loadedSkillNames"], ["theodolite"])
        self.assertEqual((activity["served"]["calls"], activity["reported"]["calls"]), (1, 0))

    def test_no_skill_is_lost_to_the_harnesss_parser_or_its_budget(self):
        activity = self.work("collector", [self.mcp("skill", {"name": "odd-bom"})])
        self.assertEqual(activity["loadedSkillNames"], ["odd-bom"])
        self.assertGreater(len(activity["unusedSkillNames"]), 615)
        listed = set(re.findall(r"(?:- `|- skillhold:|- |<name>)([\w-]+)", self.seen))
        self.assertEqual(set(activity["unusedSkillNames"]) - listed, set())
        self.assertNotIn("inner", listed)


class ClaudeCode(AnyHarness, unittest.TestCase):
    command = ["claude", "-p"]
    home_skills = project_skills = ".claude/skills"
    built_in = ["simplify", "plugin-authoring"]

    def configure(self, model):
        # A collector of the user's own, which must not draw the skill events away.
        theirs = {"env": {"OTEL_EXPORTER_OTLP_LOGS_ENDPOINT": f"{model}/collector"}}
        (self.home / ".claude/settings.json").write_text(json.dumps(theirs))
        return {"ANTHROPIC_BASE_URL": model, "ANTHROPIC_API_KEY": "none"}

    def load(self, name, own=True):
        return Call("Skill", {"skill": f"skillhold:{name}" if own else name})

    def read(self, name, path):
        def arguments(request):
            folder = re.search(rf"this skill: (.*/{name})", strings_in(request))[1]
            return {"file_path": f"{folder}/{path}"}

        return Call("Read", arguments)

    def invoke(self, name):
        return [f"/skillhold:{name}"]

    def mcp(self, tool, arguments):
        return Call(f"mcp__skillhold__{tool}", arguments)

    def test_a_skill_in_a_plugin_of_the_hosts_gets_in_and_is_outside_the_grant(self):
        plugin = self.home / "theirs"
        write_skill(plugin / "skills", "skill-1")
        words = ["Go.", "--plugin-dir", str(plugin)]
        activity = self.work("coder", [self.load("theirs:skill-1", own=False)], words=words)
        self.assertEqual(activity["loadedSkillNames"], ["theirs:skill-1"])
        self.assertEqual(activity["outsideGrant"], ["theirs:skill-1"])

    def test_denied_tools_and_the_commands_own_settings_both_hold(self):
        settings = json.dumps({"permissions": {"deny": ["Edit"]}})
        self.work("careful", [], words=["Go.", "--settings", settings])
        tools = {tool["name"] for tool in self.request["tools"]}
        self.assertEqual(tools & {"Bash", "Edit", "Read"}, {"Read"})


class Codex(AnyHarness, unittest.TestCase):
    command = ["codex", "exec", "--skip-git-repo-check", "--sandbox", "danger-full-access"]
    home_skills = project_skills = ".agents/skills"
    built_in = ["skill-creator"]

    def configure(self, model):
        (self.home / ".codex").mkdir(exist_ok=True)
        (self.home / ".codex/config.toml").write_text(f"""
            model = "scripted"
            model_provider = "scripted"
            otel.metrics_exporter = "none"
            model_providers.scripted = {{ name = "scripted", base_url = "{model}/v1" }}
        """)
        return {}

    def load(self, name, own=True):
        return self.read(name, "SKILL.md")

    def read(self, name, path):
        def arguments(request):
            seen = strings_in(request)
            root, folder = re.search(rf"- {name}: .*\(file: (\w*)(/.*)/SKILL.md\)", seen).groups()
            root = root and re.search(rf"`{root}` = `(.*)`", seen)[1]
            return {"cmd": f"cat '{root}{folder}/{path}'"}

        return Call("exec_command", arguments)

    def invoke(self, name):
        return [f"Use ${name}"]

    def mcp(self, tool, arguments):
        return Call(tool, arguments, namespace="mcp__skillhold")

    def test_commands_have_the_real_home_and_codexs_own_skills_are_kept_out(self):
        write_skill(self.home / ".codex/skills", "from-codex")
        self.work("coder", [Call("exec_command", {"cmd": "echo home=$HOME."})])
        self.assertIn(f"home={self.home}.", self.seen)
        self.assertNotIn("from-codex", self.seen)


class OpenCode(AnyHarness, unittest.TestCase):
    command = ["opencode", "run"]
    home_skills, project_skills = ".config/opencode/skills", ".opencode/skills"
    built_in = ["customize-opencode"]
    permission = {}

    def configure(self, model):
        provider = {"anthropic": {"options": {"baseURL": f"{model}/v1", "apiKey": "none"}}}
        config = {"model": "anthropic/claude-sonnet-4-5", "provider": provider}
        config["permission"] = self.permission
        return {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "OPENCODE_DISABLE_MODELS_FETCH": "1"}

    def load(self, name, own=True):
        return Call("skill", {"name": name})

    def read(self, name, path):
        def arguments(request):
            folder = re.search(rf"this skill: (.*/{name})", strings_in(request))[1]
            return {"filePath": f"{folder}/{path}"}

        return Call("read", arguments)

    def invoke(self, name):
        return ["--command", name]

    def mcp(self, tool, arguments):
        return Call(f"skillhold_{tool}", arguments)

    def test_the_users_permissions_hold_and_keep_no_granted_skill_out(self):
        self.permission = {"bash": {"touch *": "allow", "*.key": "deny"}}
        theirs = {
            "$schema": "https://opencode.ai/config.json",
            "permission": {"skill": {"skill-3": "allow"}},
            "agent": {"build": {"permission": {"skill": "deny"}}},
        }
        (self.project / "opencode.json").write_text(json.dumps(theirs))
        touch = [Call("bash", {"command": f"touch {name}"}) for name in ["a.key", "a.txt"]]
        activity = self.work("coder", [self.load("skill-3"), *touch])
        self.assertEqual(activity["loadedSkillNames"], ["skill-3"])
        self.assertEqual([file.name for file in self.project.glob("a.*")], ["a.txt"])
