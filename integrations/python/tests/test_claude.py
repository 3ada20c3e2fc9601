"""The real Claude Code under the Claude Agent SDK, with a scripted model."""

import io
import json
import zipfile
from hashlib import sha256
from pathlib import Path

import httpx
import pytest
import skillhold
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, query
from proxy import edit_json
from scripted_model import Call, ScriptedModel
from skillhold.claude import equip
from world import EIGHT, HINT, ON_DEMAND, PROMPT, SCRIPT, write_skill

pytestmark = pytest.mark.anyio


def use(name):
    return Call("Skill", {"skill": name})


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs Claude Code on a host that has skills of its own. Gives the model's requests."""
    for name in "stray", "docs":
        write_skill(tmp_path / ".claude/skills", name, f"The host's {name}.")
    monkeypatch.setenv("HOME", str(tmp_path))

    async def run(worker, *steps, prompt="Begin.", **options):
        with ScriptedModel([]) as model:
            run.requests = model.requests
            env = {"ANTHROPIC_BASE_URL": model.url}
            theirs = ClaudeAgentOptions(cwd=tmp_path, env=env, permission_mode="default", **options)
            async with equip(worker, theirs) as ours:
                run.skills = Path(ours.plugins[-1]["path"], "skills")
                model.steps = steps
                async for _ in query(prompt=prompt, options=ours):
                    pass
        return json.dumps(model.requests[-1:], ensure_ascii=False)

    return run


@pytest.mark.parametrize("name", ["skillhold:debugging", "debugging"])
async def test_one_of_eight(proxy, world, run, name):
    async with skillhold.AsyncClient() as client, client.delegate("coder") as worker:
        seen = await run(worker, use(name), system_prompt="Be brief.")
    assert f"Be brief.\\n\\n{PROMPT}" in seen
    assert all(f"skillhold:{name}: Helps with {name}." in seen for name in EIGHT)
    assert "Body of debugging." in seen
    world.assert_one_of_eight(worker, "reported")
    assert not run.skills.exists()


async def test_a_worker_that_uses_no_skill_is_observed(client, world, run):
    preset = {"type": "preset", "preset": "claude_code", "append": "Be brief."}
    with client.delegate("coder") as worker:
        seen = await run(worker, system_prompt=preset)
    assert f"Be brief.\\n\\n{PROMPT}" in seen
    assert world.usage() == dict.fromkeys(EIGHT, (0, 1, 0))


async def test_an_on_demand_skill_is_served_and_not_also_reported(client, world, run):
    search = Call("mcp__skillhold__skill_search", {"query": "theodolite"})
    with client.delegate("surveyor") as worker:
        seen = await run(worker, search, Call("mcp__skillhold__skill", {"name": ON_DEMAND}))
    assert "mcp__skillhold__skill_search" in [tool["name"] for tool in run.requests[0]["tools"]]
    assert "theodolite" not in json.dumps(run.requests[0])
    assert "Calibrates a theodolite." in seen and f"Body of {ON_DEMAND}." in seen
    assert world.events(worker, "load") == [("served", ON_DEMAND)]


async def test_the_hosts_skills_and_claude_codes_own_are_kept_out(client, world, run):
    with client.delegate("coder") as worker:
        seen = await run(worker, use("stray"), use("simplify"))
    assert "Helps with stray" not in seen and "The host's" not in seen
    assert seen.count("<tool_use_error>") == 2
    assert world.loaded(worker) == []


async def test_those_that_are_let_in_show_as_leaks(client, world, run):
    options = {"setting_sources": ["user"], "skills": "all"}
    with client.delegate("coder") as worker:
        seen = await run(worker, use("stray"), use("simplify"), use("docs"), **options)
        await run(worker, prompt="/docs", **options)
    assert "The host's stray." in seen and "Body of docs." in seen
    assert world.leaked(worker) == ["host:docs", "simplify", "stray"]
    assert world.loaded(worker) == ["docs", "host:docs", "simplify", "stray"]


async def test_a_typed_name_and_a_read_of_the_file_are_loads(client, world, run):
    def read(path, **window):
        return Call("Read", lambda _: {"file_path": str(run.skills / path), **window})

    with client.delegate("coder") as worker:
        pages = read("sql/SKILL.md", limit=2), read("sql/SKILL.md", offset=3)
        steps = *pages, read("", limit=1), read(f"debugging/{SCRIPT}", offset=2)
        seen = await run(worker, *steps, prompt="/skillhold:docs")
    assert "Body of docs." in seen and "Body of sql." in seen
    assert world.events(worker, "load") == [("reported", "docs"), ("reported", "sql")]
    assert world.events(worker, "read") == [("reported", "debugging")]


async def test_scripts_run_with_the_workers_token_and_without_denied_tools(client, world, run):
    world.define("reader", extends="coder", tools={"denied": ["Write"]})
    theirs = []

    async def note(event, *_):
        theirs.append(event["tool_name"])
        return {}

    command = Call("Bash", lambda _: {"command": f"{run.skills}/debugging/{SCRIPT}; env"})
    options = {"tools": ["Bash", "Write"], "allowed_tools": ["Bash"]}
    with client.delegate("reader") as worker:
        seen = await run(
            worker, command, hooks={"PreToolUse": [HookMatcher(hooks=[note])]}, **options
        )
    assert "the script ran" in seen and theirs == ["Bash"]
    assert worker.environment()["SKILLHOLD_TOKEN"] in seen and world.token not in seen
    offered = {tool["name"] for tool in run.requests[0]["tools"]}
    assert "Skill" in offered and "Write" not in offered


async def test_a_skill_that_is_revoked_meanwhile_is_refused(client, world, run):
    def revoke_and_ask(_):
        world.revoke("sql")
        return {"skill": "skillhold:sql"}

    read = Call("Read", lambda _: {"file_path": str(run.skills / "sql/SKILL.md")})
    with client.delegate("coder") as worker:
        seen = await run(worker, Call("Skill", revoke_and_ask), read)
        assert "It is unsafe." in seen and "Body of sql." not in seen
        assert "Helps with sql." not in await run(worker)
    assert world.loaded(worker) == []


@pytest.mark.parametrize(
    ("ending", "tool", "arguments"),
    [
        ("/catalog", "Skill", {"skill": "skillhold:docs"}),
        ("/activity/events", "Skill", {"skill": "skillhold:docs"}),
        ("/load", "mcp__skillhold__skill", {"name": "docs"}),
    ],
)
async def test_an_outage_stops_the_run_and_raises(
    client, proxy, world, run, ending, tool, arguments
):
    with pytest.raises(skillhold.Unavailable), client.delegate("coder") as worker:
        await run(worker, Call(tool, lambda _: proxy.fail(ending) or arguments))
    assert len(run.requests) == 1
    assert world.ending(worker) == ("failed", "Unavailable")


@pytest.mark.parametrize("ending", ["/plugin.zip", "/activity/events"])
async def test_an_outage_at_the_start_never_reaches_the_model(client, proxy, run, ending):
    with pytest.raises(skillhold.Unavailable), client.delegate("coder") as worker:
        proxy.fail(ending)
        await run(worker)
    assert run.requests == []


def repacked(change):
    def fault(send):
        original, output = zipfile.ZipFile(io.BytesIO(send().content)), io.BytesIO()
        files = change({file.filename: original.read(file) for file in original.infolist()})
        with zipfile.ZipFile(output, "w") as archive:
            for path, content in files.items():
                archive.writestr(original.NameToInfo.get(path, path), content)
        return httpx.Response(200, content=output.getvalue())

    return fault


@pytest.mark.parametrize(
    "fault",
    [
        repacked(lambda files: files | {"skills/sql/SKILL.md": b"Changed."}),
        repacked(lambda files: files | {"skills/extra/SKILL.md": b"Added."}),
        repacked(lambda files: {path: files[path] for path in files if "/sql/" not in path}),
        lambda send: httpx.Response(200, content=send().content[:-30]),
    ],
)
async def test_a_plugin_that_differs_is_refused(client, proxy, fault):
    proxy.fail("/plugin.zip", fault)
    with client.delegate("coder") as worker, pytest.raises(skillhold.Unavailable) as raised:
        async with equip(worker):
            pass
    assert raised.value.code == "content_corrupt"


async def test_nothing_but_skills_is_written(client, proxy):
    proxy.fail("/plugin.zip", repacked(lambda files: files | {"hooks/hooks.json": b"{}"}))
    with client.delegate("coder") as worker:
        async with equip(worker) as options:
            written = {path.name for path in Path(options.plugins[0]["path"]).iterdir()}
    assert written == {".claude-plugin", "skills"}


async def test_a_path_cannot_escape_even_if_the_manifest_agrees(client, proxy, tmp_path):
    path = f"{'../' * 20}{tmp_path}/escaped"
    listing = f"skillhold-revision-v1\n{sha256(b'').hexdigest()} - {path}\n"
    forged = {"name": "forged", "revision": sha256(listing.encode()).hexdigest()}
    proxy.fail("/manifest", edit_json(lambda one: one | {"skills": [*one["skills"], forged]}))
    proxy.fail("/plugin.zip", repacked(lambda files: files | {f"skills/forged/{path}": b""}))
    with client.delegate("coder") as worker, pytest.raises(skillhold.Unavailable, match="leaves"):
        async with equip(worker):
            pass
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"mcp_servers": "mcp.json"}, "as a dict"),
        ({"system_prompt": {"type": "file", "path": "prompt.md"}}, "Pass its text"),
        ({"disallowed_tools": ["Skill"]}, "Do not deny"),
    ],
)
async def test_options_that_cannot_work_are_refused(client, run, options, advice):
    with client.delegate("coder") as worker, pytest.raises(ValueError, match=advice):
        await run(worker, **options)


async def test_an_experiments_hint_reaches_the_model(client, world, run):
    with client.delegate(**world.hint_job()) as worker:
        assert f"{PROMPT}\\n\\n{HINT}" in await run(worker)
