"""The real Google ADK, with a scripted model."""

import pytest
import skillhold
from google.adk.agents import LlmAgent
from google.adk.runners import InMemoryRunner
from google.adk.skills import load_skill_from_dir
from google.adk.tools.skill_toolset import SkillToolset
from models import AdkModel
from scripted_model import Call
from skillhold.adk import equip
from world import EIGHT, HINT, ON_DEMAND, PROMPT, write_skill

pytestmark = pytest.mark.anyio


async def run(worker, model, messages=("Begin.",), **options):
    """Gives the result of each tool call."""
    agent = equip(worker, LlmAgent(name="coder", model=model, **options))
    async with InMemoryRunner(agent) as runner:
        events = await runner.run_debug(list(messages), quiet=True)
    return [str(one.response) for event in events for one in event.get_function_responses()]


async def test_one_of_eight_over_two_turns(proxy, world):
    model = AdkModel(steps=[Call("skill", {"name": "debugging"})])
    async with skillhold.AsyncClient() as client, client.delegate("coder") as worker:
        [loaded] = await run(worker, model, ["Begin.", "Go on."], instruction="Be brief.")
    for request in model.requests:
        prompt = request.config.system_instruction
        assert prompt.startswith("Be brief.") and prompt.count(PROMPT) == 1
        assert all(f"Helps with {name}." in prompt for name in EIGHT)
    assert len(model.requests) == 3
    assert "Body of debugging." in loaded
    world.assert_one_of_eight(worker, "served")


async def test_on_demand_skills_files_and_mistakes(client, world):
    expected = [
        (Call("skill_search", {"query": "theodolite"}), ON_DEMAND),
        (Call("skill", {"name": ON_DEMAND}), f"Body of {ON_DEMAND}."),
        (Call("skill_ref", {"name": "debugging"}), "scripts/run.sh"),
        (Call("skill_ref", {"name": "debugging", "path": "参考/说明.md"}), "A name in Chinese."),
        (Call("skill_ref", {"name": "debugging", "path": "assets/bytes.bin"}), "256 bytes"),
        (Call("skill_ref", {"name": "debugging", "path": "../sql/SKILL.md"}), "Spell it out"),
        (Call("skill", {"name": "ungranted"}), "skill_not_granted"),
        (Call("skill_search", {"query": ""}), "at least one keyword"),
        (Call("skill", {"name": ["docs", "sql"]}), "must be a string"),
        (Call("skill_ref", {"name": "debugging", "path": 7}), "must be a string"),
        (Call("skill_search", {"query": "long " * 20_000}), "too long"),
    ]
    model = AdkModel(steps=[call for call, _ in expected])
    with client.delegate("surveyor") as worker:
        results = await run(worker, model)
    for result, (_, text) in zip(results, expected, strict=True):
        assert text in result
    assert ON_DEMAND not in model.requests[0].config.system_instruction
    assert world.events(worker, "load") == [("served", ON_DEMAND)]


async def test_the_hosts_skills_show_as_leaks(client, world, tmp_path):
    names = ["stray", "docs", "ignored"]
    for name in names:
        write_skill(tmp_path, name)
    toolset = SkillToolset([load_skill_from_dir(tmp_path / name) for name in names])
    steps = [Call("load_skill", {"skill_name": name}) for name in ("stray", "docs", "absent")]
    with client.delegate("coder") as worker:
        await run(worker, AdkModel(steps=steps), tools=[toolset])
    assert world.leaked(worker) == world.loaded(worker) == ["host:docs", "stray"]


@pytest.mark.parametrize(("ending", "turns"), [("/catalog", 0), ("/load", 1)])
async def test_an_outage_raises(client, proxy, ending, turns):
    model = AdkModel(steps=[Call("skill", {"name": "docs"})])
    with pytest.raises(skillhold.Unavailable), client.delegate("coder") as worker:
        proxy.fail(ending)
        await run(worker, model)
    assert len(model.requests) == turns


async def test_a_denied_tool_is_hidden_and_refused(client, world):
    def deploy():
        """Deploys."""
        pytest.fail("It ran")

    world.define("reader", extends="coder", tools={"denied": ["deploy"]})
    model = AdkModel(steps=[Call("deploy", {})])
    with client.delegate("reader") as worker:
        [refused] = await run(worker, model, tools=[deploy])
    [offered] = model.requests[0].config.tools
    assert [one.name for one in offered.function_declarations] == [
        "skill",
        "skill_search",
        "skill_ref",
    ]
    assert "denied" in refused


async def test_the_original_is_left_for_other_workers(client):
    original = LlmAgent(name="coder", model=AdkModel(steps=[]))
    with client.delegate("coder") as worker, pytest.raises(ValueError, match="Equip the original"):
        equip(worker, equip(worker, original))
    assert (original.tools, original.before_model_callback) == ([], None)


async def test_an_experiments_hint_reaches_the_model(client, world):
    model = AdkModel(steps=[])
    with client.delegate(**world.hint_job()) as worker:
        await run(worker, model)
    assert f"{PROMPT}\n\n{HINT}" in model.requests[0].config.system_instruction
