"""What a worker may do with its delegation."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from uuid import uuid4

from . import _routes as routes
from ._caller import Caller, given
from ._job import Job
from ._replies import Activity, Catalog, File, Profile, Skill, Summary


class AsyncWorker:
    """One delegation's skills and record. Get one from `delegate`, `attach` or `child`."""

    def __init__(self, owner: Caller, caller: Caller, delegation: str, profile: Profile) -> None:
        # The client's token is used only for what a worker's may not do.
        self._owner, self._caller = owner, caller
        self._id, self._profile = delegation, profile

    def __repr__(self) -> str:
        return f"<AsyncWorker {self.profile.agent} {self.id}>"

    @property
    def id(self) -> str:
        """The delegation's id."""
        return self._id

    @property
    def profile(self) -> Profile:
        """The agent's settings, as they were frozen."""
        return self._profile

    @property
    def system_prompt(self) -> str:
        """The agent's system prompt, and then the delegation's hint. It may be empty."""
        return paragraphs(self.profile.system_prompt, self.profile.hint)

    def environment(self) -> dict[str, str]:
        """The variables with which another process can `attach`. They hold the worker's token."""
        return {
            "SKILLHOLD_URL": self._caller.url,
            "SKILLHOLD_TOKEN": self._caller.token,
            "SKILLHOLD_DELEGATION": self.id,
        }

    async def catalog(self) -> Catalog:
        """The skills to list for the model. This records nothing, so it also suits as a check."""
        return await self._caller.call(routes.CATALOG, query={"render": "true"}, id=self.id)

    async def search(self, query: str, *, limit: int = 10) -> tuple[Summary, ...]:
        """The skills that match some keywords, on demand or not."""
        found = await self._caller.call(
            routes.SEARCH, query={"q": query, "limit": limit}, id=self.id
        )
        return found.hits

    async def load(self, name: str) -> Skill:
        """A skill's instructions. This is recorded as a load."""
        return await self._caller.call(routes.LOAD, query={"render": "true"}, id=self.id, name=name)

    async def files(self, name: str) -> tuple[File, ...]:
        """Lists a skill's files."""
        return (await self._caller.call(routes.FILES, id=self.id, name=name)).files

    async def read(self, name: str, path: str) -> bytes:
        """One of a skill's files. This is recorded as a read, or for `SKILL.md` as a load."""
        return await self._caller.call(routes.FILE, id=self.id, name=name, path=path)

    def child(
        self,
        *,
        skills: Sequence[str] | None = None,
        agent: str | None = None,
        objective: str | None = None,
        metadata: Mapping[str, object] | None = None,
    ) -> AbstractAsyncContextManager["AsyncWorker"]:
        """A delegation for a helper, with its own token, record and status.

        It gets the `skills` that are named, or those of `agent`, or else all of this worker's.
        Only an orchestrator may name an agent, and that child does not count in `max_children`.
        """
        assignment = given(
            skills=names("skills", skills),
            agent=agent,
            objective=objective,
            metadata=metadata and dict(metadata),
        )

        async def place() -> dict[str, str]:
            return {"id": self.id}

        return Job(
            self._caller if agent is None else self._owner,
            routes.CHILDREN,
            place,
            {"assignments": [assignment]},
            partial(open_worker, self._owner),
        )

    async def set_outcome(
        self,
        *,
        success: bool | None = None,
        scores: Mapping[str, float] | None = None,
        note: str | None = None,
    ) -> None:
        """Records how the work turned out, during the block or after it. For orchestrators."""
        body = given(success=success, scores=scores and dict(scores), note=note)
        await self._owner.call(routes.OUTCOME, body, id=self.id)

    async def activity(self) -> Activity:
        """What is on record, during the block or after it. For orchestrators."""
        return await self._owner.call(routes.ACTIVITY, id=self.id)

    async def arms(self) -> dict[str, str]:
        """`control` or `candidate`, for each experiment that covers it. For orchestrators."""
        delegation = await self._owner.call(routes.DELEGATION, id=self.id)
        return {experiment.id: experiment.arm for experiment in delegation.experiments}

    async def _report(self, kind: str, *skills: str, invoker: str = "model") -> None:
        """Records a use that Skillhold did not serve. The id makes a retry count once."""
        event = {"id": str(uuid4()), "kind": kind, "skills": skills, "ok": True, "invoker": invoker}
        await self._caller.call(routes.REPORT, {"events": [event]}, id=self.id)

    async def _report_from_host(self, name: str, invoker: str = "model") -> None:
        manifest = await self._caller.call(routes.MANIFEST, id=self.id)
        # Under its bare name, it would count as a use of the granted skill that it imitates.
        if any(skill.name == name for skill in manifest.skills + manifest.on_demand):
            name = f"host:{name}"
        await self._report("load", name, invoker=invoker)


async def open_worker(owner: Caller, caller: Caller, delegation: str) -> AsyncWorker:
    return AsyncWorker(owner, caller, delegation, await caller.call(routes.PROFILE, id=delegation))


def names(argument: str, value: Sequence[str] | None) -> list[str] | None:
    # A string is a sequence of strings too, so a type checker lets it pass.
    if isinstance(value, str):
        raise ValueError(f"`{argument}` takes a list of names. Write [{value!r}].")
    return None if value is None else list(value)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
