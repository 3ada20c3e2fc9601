"""Statuses, leases, children and outcomes."""

import asyncio
import subprocess
import sys
import threading

import anyio
import pytest
import skillhold
from world import EIGHT, wait_for

from server import BINARY


def test_a_block_is_active_and_then_completed(client, world):
    options = {"run": "nightly", "objective": "Fix it.", "metadata": {"ticket": 7}}
    with client.delegate("coder", on_behalf_of="ada", **options) as worker:
        assert world.get(worker)["status"] == "active"
        assert [entry.name for entry in worker.catalog().entries] == EIGHT
        assert worker.load("debugging").content == "Body of debugging."
    worker.set_outcome(success=False, scores={"tests": 0.5})

    record = world.get(worker)
    assert record.items() >= (options | {"onBehalfOf": "ada", "succeeded": False}).items()
    assert record["outcome"]["scores"] == {"tests": 0.5}
    assert worker.activity() == skillhold.Activity(
        loaded_skill_names=EIGHT[:1], unused_skill_names=EIGHT[1:], outside_grant=[]
    )
    world.assert_one_of_eight(worker, "served")


def test_the_workspace_is_by_default_the_tokens_own(proxy, world, monkeypatch):
    monkeypatch.delenv("SKILLHOLD_WORKSPACE")
    with skillhold.Client() as client, client.delegate("coder") as worker:
        assert world.get(worker)["workspace"] == world.workspace


@pytest.mark.anyio
async def test_the_same_with_await(proxy, world):
    async with skillhold.AsyncClient() as client, client.delegate("coder") as worker:
        assert (await worker.load("debugging")).content == "Body of debugging."
    world.assert_one_of_eight(worker, "served")


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        (RuntimeError("The password is swordfish."), ("failed", "RuntimeError")),
        (StopIteration(), ("failed", "StopIteration")),
        (KeyboardInterrupt(), ("cancelled", "KeyboardInterrupt")),
        (SystemExit(3), ("failed", "SystemExit")),
        (SystemExit(0), ("completed", None)),
    ],
)
def test_an_exception_sets_the_status_and_passes_on(client, world, error, ending):
    with pytest.raises(type(error)) as raised, client.delegate("coder") as worker:
        raise error
    assert raised.value is error
    assert world.ending(worker) == ending


@pytest.mark.anyio
async def test_a_cancelled_task_cancels_its_delegation(proxy, world):
    async def work(client, cancel):
        async with client.delegate("coder"):
            cancel()
            await asyncio.Event().wait()

    async with skillhold.AsyncClient() as client:
        task = asyncio.create_task(work(client, lambda: task.cancel()))
        with pytest.raises(asyncio.CancelledError):
            await task
        # Unlike asyncio, anyio goes on to cancel whatever the task awaits next.
        with anyio.CancelScope() as scope:
            await work(client, scope.cancel)
    endings = [world.ending(one["id"]) for one in world.delegations()]
    assert endings == [("cancelled", "CancelledError")] * 2


def test_an_outage_at_the_end_raises_but_hides_no_exception(client, proxy, caplog):
    with pytest.raises(skillhold.Unavailable), client.delegate("coder"):
        proxy.fail("/status", times=2)
    with pytest.raises(ZeroDivisionError), client.delegate("coder") as worker:
        proxy.fail("/status")
        raise ZeroDivisionError
    assert f"{worker.id} could not be marked failed" in caplog.text


def test_a_failure_to_start_ends_the_delegation(client, proxy, world):
    proxy.fail("/profile")
    with pytest.raises(skillhold.Unavailable), client.delegate("coder"):
        pytest.fail("The block ran")
    [made] = world.delegations()
    assert world.ending(made["id"]) == ("failed", "Unavailable")


@pytest.mark.anyio
async def test_the_lease_outlasts_an_outage_and_a_blocked_loop(proxy, world):
    proxy.fail("/heartbeat", times=2)
    async with (
        skillhold.AsyncClient() as client,
        client.delegate("coder", lease_seconds=4) as worker,
    ):
        # Two fail, and the rest span more than one lease.
        wait_for(lambda: len(proxy.seen("/heartbeat")) >= 6)
    assert world.ending(worker) == ("completed", None)
    wait_for(lambda: not any(worker.id in thread.name for thread in threading.enumerate()))


def test_a_lost_lease_is_an_error(client, proxy, world):
    proxy.fail("/heartbeat")
    job = client.delegate("coder", lease_seconds=2)
    with pytest.raises(skillhold.DelegationEnded, match="is `failed`"), job as worker:
        wait_for(lambda: world.ending(worker) == ("failed", "lease_expired"))


def test_a_cancelled_delegation_is_an_error_at_the_next_call(client, world):
    with pytest.raises(skillhold.DelegationEnded) as raised, client.delegate("coder") as worker:
        world.cancel(worker)
        worker.load("debugging")
    assert raised.value.status == 401
    assert world.ending(worker) == ("cancelled", None)


def test_children_have_their_own_skills_record_and_status(client, world):
    world.define("dba", skills=[{"type": "skill", "id": "sql"}], systemPrompt="You tune queries.")
    with client.delegate("coder", max_children=2) as worker:
        with worker.child(skills=["docs", "review"]) as child:
            with pytest.raises(KeyError), child.child() as grandchild:
                assert [one.name for one in grandchild.catalog().entries] == ["docs", "review"]
                raise KeyError
            child.load("docs")
        child.set_outcome(success=False)
        with pytest.raises(skillhold.Refused, match="children_not_allowed"), worker.child():
            pass
        with worker.child(agent="dba") as dba:
            assert dba.system_prompt == "You tune queries."
    assert [world.loaded(one) for one in (worker, child, grandchild)] == [[], ["docs"], []]
    assert world.ending(grandchild) == ("failed", "KeyError")
    assert [one["succeeded"] for one in world.children(worker)] == [False, True]


def test_a_child_with_no_skills_has_none(client):
    with client.delegate("coder") as worker, worker.child(skills=[]) as child:
        assert child.catalog() == skillhold.Catalog(entries=(), on_demand_count=0, rendered="")


def test_another_process_attaches_with_the_workers_token_alone(client, world):
    program = "import skillhold; print(skillhold.Client().attach().load('debugging').content)"
    with client.delegate("coder") as worker:
        said = subprocess.check_output([sys.executable, "-c", program], env=worker.environment())
        assert world.token not in worker.environment().values()
        assert world.get(worker)["status"] == "active"
    assert said == b"Body of debugging.\n"
    world.assert_one_of_eight(worker, "served")


def test_a_script_under_exec_attaches(proxy, world):
    program = "import skillhold; skillhold.Client().attach().load('debugging')"
    subprocess.run([BINARY, "exec", "coder", "--", sys.executable, "-c", program], check=True)
    [made] = world.delegations()
    assert (made["status"], world.loaded(made["id"])) == ("completed", ["debugging"])
    assert world.usage() == {"debugging": (1, 0, 0)} | dict.fromkeys(EIGHT[1:], (0, 0, 1))


def test_an_orchestrators_token_cannot_become_a_workers(client):
    with client.delegate("coder") as worker, pytest.raises(ValueError, match="a worker's token"):
        client.attach(worker.id)


def test_an_attached_worker_learns_of_its_end(client, world):
    with client.delegate("coder") as worker:
        other = skillhold.Client(token=worker.environment()["SKILLHOLD_TOKEN"])
        attached = other.attach(worker.id)
    with other, pytest.raises(skillhold.DelegationEnded):
        attached.catalog()
