"""A worker's arm and hint, in a real experiment."""

import pytest
import skillhold
from world import HINT, ON_DEMAND, PROMPT


@pytest.mark.parametrize(
    ("arm", "prompt"),
    [("candidate", f"{PROMPT}\n\n{HINT}"), ("control", PROMPT)],
    ids=["candidate", "control"],
)
def test_only_the_candidate_has_the_hint_after_its_system_prompt(client, world, arm, prompt):
    with client.delegate(**world.hint_job(arm)) as worker:
        assert worker.system_prompt == prompt
        with skillhold.Client(token=worker.environment()["SKILLHOLD_TOKEN"]) as other:
            assert other.attach(worker.id).system_prompt == prompt
    assert worker.arms() == {"hints": arm}


def test_the_hint_needs_no_system_prompt(client, world):
    world.define("surveyor", skills=[{"type": "skill", "id": ON_DEMAND}])
    with client.delegate(**world.hint_job()) as worker:
        assert worker.system_prompt == HINT


def test_a_job_can_stay_out_of_its_runs_experiments(client, world):
    with client.delegate(**world.hint_job(), experiments=False) as worker:
        assert (worker.system_prompt, worker.arms()) == (PROMPT, {})


@pytest.mark.anyio
@pytest.mark.parametrize(("experiments", "arms"), [(True, {"hints": "candidate"}), (False, {})])
async def test_with_an_async_client(proxy, world, experiments, arms):
    async with (
        skillhold.AsyncClient() as client,
        client.delegate(**world.hint_job(), experiments=experiments) as worker,
    ):
        assert (HINT in worker.system_prompt, await worker.arms()) == (experiments, arms)
