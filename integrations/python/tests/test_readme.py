"""Runs each of the README's examples as it is written, and checks what it left on record."""

import ast
import asyncio

import pytest
from models import AdkModel, AgentFrameworkModel, LangChainModel
from proxy import busy
from readme import EXAMPLES
from scripted_model import Call, ScriptedModel
from world import PROMPT

READ = Call("read_file", {"file_path": "/skillhold/debugging/SKILL.md"})
LOAD = Call("load_skill", {"skill_name": "debugging"})
MODELS = {
    "deepagents": LangChainModel(scripts={"Fix the build.": [READ]}),
    "Google ADK": AdkModel(steps=[Call("skill", {"name": "debugging"})]),
    "Microsoft Agent Framework": AgentFrameworkModel([LOAD]),
}


def run(code, model):
    program = compile(code, "README.md", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if coroutine := eval(program, {"model": model}):
        asyncio.run(coroutine)


@pytest.mark.parametrize(("heading", "code"), EXAMPLES, ids=[heading for heading, _ in EXAMPLES])
def test_an_example(proxy, world, monkeypatch, heading, code):
    monkeypatch.setenv("SKILLHOLD_URL", world.server.api.url)
    with ScriptedModel([Call("Skill", {"skill": "skillhold:debugging"})]) as claude:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url)
        run(code, MODELS.get(heading))

    newest = world.delegations()[-1]
    if newest["parentId"]:
        assert (newest["status"], world.loaded(newest["id"])) == ("completed", ["debugging"])
    else:
        origin = "reported" if heading == "Claude Agent SDK" else "served"
        world.assert_one_of_eight(newest["id"], origin)
    if model := (MODELS | {"Claude Agent SDK": claude}).get(heading):
        seen = str(model.requests[-1])
        assert PROMPT in seen and "Body of debugging." in seen


def test_the_limits_of_the_agent_framework_recipe(proxy, world):
    code = dict(EXAMPLES)["Microsoft Agent Framework"].replace('"coder"', '"surveyor"')
    model = AgentFrameworkModel([lambda: proxy.fail("/mcp", busy(503), times=1) or LOAD])
    run(code, model)
    assert "Helps with sql." in str(model.requests) and "theodolite" not in str(model.requests)
    assert len(model.requests) == 2 and "Body of debugging." not in str(model.requests)

    with pytest.raises(ExceptionGroup):
        run(code, AgentFrameworkModel([lambda: proxy.fail("/mcp") or LOAD]))


def test_the_agent_framework_recipe_never_offers_an_empty_catalog(proxy):
    def refuse_the_index(send):
        return busy(503)(send) if b"index.json" in proxy.requests[-1].content else send()

    proxy.fail("/mcp", refuse_the_index)
    model = AgentFrameworkModel([])
    with pytest.raises(ExceptionGroup):
        run(dict(EXAMPLES)["Microsoft Agent Framework"], model)
    assert model.requests == []
