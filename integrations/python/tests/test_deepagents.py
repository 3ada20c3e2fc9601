"""The real deepagents, with a scripted model."""

import asyncio
import threading

import pytest
import skillhold
from deepagents.backends import CompositeBackend, FilesystemBackend, LocalShellBackend
from deepagents.middleware import FilesystemMiddleware
from langchain_core.messages import SystemMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from models import LangChainModel
from scripted_model import Call
from skillhold.deepagents import create_deep_agent
from world import EIGHT, HINT, ON_DEMAND, PROMPT, write_skill

HELPER = {"name": "helper", "description": "Helps."}


def read(name, path="SKILL.md", **window):
    return Call("read_file", {"file_path": f"/skillhold/{name}/{path}", **window})


def task(description, subagent="general-purpose"):
    return Call("task", {"description": description, "subagent_type": subagent})


def script(*steps, **subagents):
    return LangChainModel(scripts={"Begin.": steps, **subagents})


def results(state):
    return [message.text for message in state["messages"] if message.type == "tool"]


@pytest.fixture(params=["invoke", "ainvoke"])
def run(request):
    def run(agent, state=None, config=None):
        state = state if isinstance(state, Command) else {"messages": "Begin."} | (state or {})
        if request.param == "invoke":
            return agent.invoke(state, config)
        return asyncio.run(agent.ainvoke(state, config))

    return run


def test_one_of_eight(client, world, run):
    model = script(read("debugging", limit=2), read("debugging", offset=2))
    with client.delegate("coder") as worker:
        state = run(create_deep_agent(worker, model, system_prompt="Be brief."))
    prompt = model.requests[0][0].text
    assert prompt.startswith(f"Be brief.\n\n{PROMPT}")
    assert all(f"Helps with {name}." in prompt for name in EIGHT)
    assert "Body of debugging." in results(state)[1]
    world.assert_one_of_eight(worker, "served")


@pytest.mark.anyio
async def test_with_an_async_client(proxy, world):
    model = script(read("debugging"), task("Write."), **{"Write.": [read("docs")]})
    async with skillhold.AsyncClient() as client, client.delegate("coder") as worker:
        agent = create_deep_agent(worker, model, system_prompt=SystemMessage("Be brief."))
        await agent.ainvoke({"messages": "Begin."})
    [child] = world.children(worker)
    assert (world.loaded(worker), world.loaded(child["id"])) == (["debugging"], ["docs"])
    assert model.requests[0][0].text.startswith(f"Be brief.{PROMPT}")


def test_an_on_demand_skill_is_found_and_loaded(client, world, run):
    model = script(Call("skill_search", {"query": "theodolite"}), read(ON_DEMAND))
    with client.delegate("surveyor") as worker:
        found, loaded = results(run(create_deep_agent(worker, model)))
    assert ON_DEMAND not in model.requests[0][0].text
    assert ON_DEMAND in found and f"Body of {ON_DEMAND}." in loaded
    assert world.events(worker, "load") == [("served", ON_DEMAND)]


def test_looking_around_loads_nothing(client, world, run):
    expected = [
        (Call("ls", {"path": "/skillhold"}), "/skillhold/sql/"),
        (Call("ls", {"path": "/skillhold/debugging"}), "/skillhold/debugging/scripts/"),
        (Call("glob", {"pattern": "**/SKILL.md"}), "/skillhold/docs/SKILL.md"),
        (Call("glob", {"pattern": "*.sh", "path": "/skillhold/debugging"}), "scripts/run.sh"),
        (Call("grep", {"pattern": "Body"}), "No matches"),
        (Call("grep", {"pattern": "Body", "path": "/skillhold/sql"}), "Use skill_search"),
        (Call("write_file", {"file_path": "/skillhold/sql/a", "content": ""}), "frozen"),
        (read("debugging", "notes/c# 100%?.md"), "An awkward name."),
        (read("debugging", "absent.md"), "file_not_found"),
        (read("docs", limit=0), "no lines were read"),
        (read("ungranted"), "skill_not_granted"),
    ]
    with client.delegate("coder") as worker:
        state = run(create_deep_agent(worker, script(*(call for call, _ in expected))))
    for result, (_, text) in zip(results(state), expected, strict=True):
        assert text in result
    assert world.loaded(worker) == []


def test_the_hosts_skills_come_only_if_asked_for_and_show_as_leaks(client, world, run, tmp_path):
    for name in "stray", "pinned", "ignored", "docs", ON_DEMAND:
        write_skill(tmp_path / "own", name, description=f"The host's {name}.")
    backend = FilesystemBackend(tmp_path, virtual_mode=True)
    reads = [
        Call("read_file", {"file_path": f"/own/{one}/SKILL.md"}) for one in ("stray", ON_DEMAND)
    ]
    nothing = Call("read_file", {"file_path": "/own/ignored/SKILL.md", "limit": 0})
    without, model = script(), script(*reads, nothing)
    with client.delegate("surveyor") as worker:
        run(create_deep_agent(worker, without, backend=backend))
        agent = create_deep_agent(worker, model, backend=backend, skills=["/own/"])
        run(agent, {"pinned_skills": ["pinned", "docs"]})
    assert "The host's" not in without.requests[0][0].text
    assert "The host's docs" not in model.requests[0][0].text
    assert world.leaked(worker) == [f"host:{ON_DEMAND}", "pinned", "stray"]
    assert world.loaded(worker) == ["docs", f"host:{ON_DEMAND}", "pinned", "stray"]


def test_each_run_of_a_subagent_has_its_own_child(client, world, run):
    together = threading.Barrier(3, timeout=60)

    def at_once(name):
        return [lambda: (together.wait(), read(name))[1]]

    model = script(
        read("debugging"),
        [task("First."), task("Second."), task("Third.", "helper")],
        task("Fourth.", "helper"),
        read("review"),
        **{"First.": at_once("docs"), "Second.": at_once("linting"), "Third.": at_once("sql")},
        **{"Fourth.": [read("docs")]},
    )
    options = {"subagents": [HELPER], "subagent_skills": {"helper": ["sql"]}}
    with client.delegate("coder") as worker:
        run(create_deep_agent(worker, model, **options))
        children = world.children(worker)

    assert world.loaded(worker) == ["debugging", "review"]
    assert sorted(
        (one["metadata"]["subagent"], one["skillCount"], world.loaded(one["id"]), one["status"])
        for one in children
    ) == [
        ("general-purpose", 8, ["docs"], "completed"),
        ("general-purpose", 8, ["linting"], "completed"),
        ("helper", 1, [], "completed"),
        ("helper", 1, ["sql"], "completed"),
    ]
    prompt = next(one[0].text for one in model.requests if one[1].text == "Fourth.")
    assert [name for name in EIGHT if f"Helps with {name}." in prompt] == ["sql"]


@pytest.mark.filterwarnings("ignore:.*forked subagents")
def test_forks_and_compiled_subagents_have_children_too(client, world, run):
    model = script(
        task("Fork.", "fork"),
        task("Build.", "built"),
        **{"Fork.": [read("docs"), task("Refused.")], "Build.": [read("sql"), task("Nest.")]},
        **{"Nest.": [read("review")]},
    )
    with client.delegate("coder") as worker:
        built = HELPER | {"name": "built", "runnable": create_deep_agent(worker, model)}
        fork = HELPER | {"name": "fork", "mode": "fork"}
        run(create_deep_agent(worker, model, subagents=[fork, built]))
    everyone = world.delegations()
    assert [world.loaded(one["id"]) for one in everyone] == [[], ["docs"], ["sql"], ["review"]]
    assert [one["parentId"] for one in everyone[1:]] == [worker.id, worker.id, everyone[2]["id"]]


def test_a_subagent_that_raises_fails_its_child(client, world, run):
    model = script(task("Break."), **{"Break.": [ZeroDivisionError()]})
    with client.delegate("coder") as worker, pytest.raises(ZeroDivisionError):
        run(create_deep_agent(worker, model))
    [child] = world.children(worker)
    assert world.ending(child["id"]) == ("failed", "ZeroDivisionError")


@pytest.mark.anyio
async def test_a_subagent_that_is_cancelled_cancels_its_child(client, world):
    async def stall() -> str:
        """Never ends."""
        running.cancel()
        await asyncio.Event().wait()

    model = script(task("Stall."), **{"Stall.": [Call("stall", {})]})
    with client.delegate("coder") as worker:
        agent = create_deep_agent(worker, model, tools=[stall])
        running = asyncio.create_task(agent.ainvoke({"messages": "Begin."}))
        with pytest.raises(asyncio.CancelledError):
            await running
    [child] = world.children(worker)
    assert world.ending(child["id"]) == ("cancelled", "CancelledError")


def test_a_subagent_that_waits_for_a_person_keeps_its_child(client, world, run):
    write = Call("write_file", {"file_path": "/a.txt", "content": "a"})
    model = script(task("Write."), **{"Write.": [read("docs"), write, read("sql")]})
    options = {"interrupt_on": {"write_file": True}, "checkpointer": InMemorySaver()}
    config = {"configurable": {"thread_id": "one"}}
    with client.delegate("coder") as worker:
        agent = create_deep_agent(worker, model, **options)
        run(agent, None, config)
        assert [one["status"] for one in world.children(worker)] == ["active"]
        run(agent, Command(resume={"decisions": [{"type": "approve"}]}), config)
    [child] = world.children(worker)
    assert (child["status"], world.loaded(child["id"])) == ("completed", ["docs", "sql"])


def test_no_subagent_runs_without_a_child(client, world, run):
    model = script(task("A.", "absent"), Call("task", {}), task("B."), task("C."), **{"B.": []})
    with client.delegate("coder", max_children=1) as worker:
        state = run(create_deep_agent(worker, model))
    assert results(state)[2:] == [
        "Done.",
        "Error: No more subagents may be started. Do the work yourself.",
    ]
    assert len(world.children(worker)) == 1


@pytest.mark.parametrize(
    ("ending", "step", "turns"),
    [
        ("/catalog", [], 0),
        ("/SKILL.md", read("docs"), 1),
        ("/search", Call("skill_search", {"query": "docs"}), 1),
        ("/children", task("Help."), 1),
    ],
)
def test_an_outage_raises(client, proxy, run, ending, step, turns):
    model = script(step)
    with pytest.raises(skillhold.Unavailable), client.delegate("coder") as worker:
        proxy.fail(ending)
        run(create_deep_agent(worker, model))
    assert len(model.requests) == turns


def test_a_cancelled_worker_stops_at_its_next_turn(client, world, run):
    with pytest.raises(skillhold.DelegationEnded), client.delegate("coder") as worker:
        model = script(lambda: world.cancel(worker) or Call("write_file", {}))
        run(create_deep_agent(worker, model))
    assert len(model.requests) == 1


def test_denied_tools_are_hidden_and_refused_and_a_shell_still_works(client, world, run, tmp_path):
    world.define("reader", extends="coder", tools={"denied": ["write_file"]})
    write = Call("write_file", {"file_path": "/a.txt", "content": "a"})
    model = script(
        write, Call("execute", {"command": "echo ran"}), task("Try."), **{"Try.": [write]}
    )
    backend = CompositeBackend(LocalShellBackend(tmp_path, virtual_mode=True), {})
    with client.delegate("reader") as worker:
        refused, ran, _ = results(run(create_deep_agent(worker, model, backend=backend)))
    assert "denied" in refused and ran.startswith("ran")
    assert "write_file" not in model.offered and "edit_file" in model.offered
    assert not (tmp_path / "a.txt").exists()


def test_options_that_cannot_work_are_refused(client, world):
    world.define("blind", extends="coder", tools={"denied": ["read_file"]})
    with client.delegate("coder") as worker:
        with pytest.raises(ValueError, match="the subagents are"):
            create_deep_agent(worker, script(), subagent_skills={"absent": []})
        with pytest.raises(ValueError, match="would hide"):
            create_deep_agent(worker, script(), middleware=[FilesystemMiddleware()])
    with client.delegate("blind") as worker, pytest.raises(ValueError, match="Do not deny"):
        create_deep_agent(worker, script())
    with pytest.raises(TypeError, match="A worker is needed"):
        create_deep_agent(client, script())


def test_an_experiments_hint_reaches_the_model(client, world):
    model = script()
    with client.delegate(**world.hint_job()) as worker:
        create_deep_agent(worker, model).invoke({"messages": "Begin."})
    assert f"{PROMPT}\n\n{HINT}" in model.requests[0][0].text
