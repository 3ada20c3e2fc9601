"""Takes the place of deepagents' `SkillsMiddleware`, which would load every skill to list it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

from deepagents.backends import BackendProtocol
from deepagents.backends.utils import validate_path
from deepagents.middleware.skills import (
    SKILLS_SYSTEM_PROMPT,
    SkillMetadata,
    SkillsMiddleware,
    SkillsState,
)
from langchain.agents.middleware.types import ModelRequest, ToolCallRequest
from langchain_core.tools import BaseTool, tool
from langgraph.runtime import Runtime

from .._replies import Summary
from .._tools import SkillTools
from .._transport import block
from ._backend import MOUNT
from ._subagents import Result, Subagents, acting, error_for

PROMPT = f"""{SKILLS_SYSTEM_PROMPT}

Not every skill is listed. If none fits the task, look for one with `skill_search`, and then read
`{MOUNT}<name>/SKILL.md`."""
Update = dict[str, Any]


class WorkerMiddleware(SkillsMiddleware[Any, Any]):
    """The base class still finds the skills in the host's `folders`, and pins skills."""

    def __init__(self, backend: BackendProtocol, folders: Sequence[str], subagents: Subagents):
        super().__init__(backend=backend, sources=folders, system_prompt=PROMPT)
        self.subagents, self.root = subagents, subagents.root
        self.denied = self.root.profile.tools.denied

        @tool(description=SkillTools.skill_search.__doc__)
        def skill_search(query: str) -> str:
            return block(SkillTools(acting(self.root)).skill_search(query))

        self.tools = [skill_search]

    @property
    def name(self) -> str:
        # Under this name, the general-purpose subagent gets it too.
        return "SkillsMiddleware"

    async def list_skills(self, state: SkillsState) -> Update:
        # Asking on each turn stops a worker whose delegation has ended, and drops revoked skills.
        granted = (await acting(self.root).catalog()).entries
        # A granted skill hides one of the host's that has its name.
        by_name = {skill["name"]: skill for skill in [*from_host(state), *map(describe, granted)]}
        skills = sorted(by_name.values(), key=lambda skill: skill["name"])
        return {} if skills == state.get("skills_metadata") else {"skills_metadata": skills}

    async def report_pinned(self, pinned: Update) -> None:
        for message in pinned.get("messages", []):
            skill = message.additional_kwargs["skill"]
            if not skill["path"].startswith(MOUNT):
                await acting(self.root)._report_from_host(skill["name"], invoker="user")

    async def report_read(self, request: ToolCallRequest, result: Result) -> None:
        call = request.tool_call
        if call["name"] != "read_file" or getattr(result, "status", "") != "success":
            return
        # It reads on in a long file, or reads no line.
        if call["args"].get("offset") or call["args"].get("limit") == 0:
            return
        path = validate_path(call["args"]["file_path"])
        for skill in from_host(request.state):
            if validate_path(skill["path"]) == path:
                await acting(self.root)._report_from_host(skill["name"])

    def before_model(self, state: SkillsState, runtime: Runtime[Any]) -> Update | None:
        listed = block(self.list_skills(state))
        pinned = super().before_model(cast(SkillsState, {**state, **listed}), runtime) or {}
        block(self.report_pinned(pinned))
        return listed | pinned or None

    async def abefore_model(self, state: SkillsState, runtime: Runtime[Any]) -> Update | None:
        listed = await self.list_skills(state)
        pinned = await super().abefore_model(cast(SkillsState, {**state, **listed}), runtime) or {}
        await self.report_pinned(pinned)
        return listed | pinned or None

    def modify_request(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        allowed = [one for one in request.tools if name_of(one) not in self.denied]
        return super().modify_request(request.override(tools=allowed))

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]
    ) -> Result:
        if request.tool_call["name"] in self.denied:
            return error_for(request, "This tool is denied to this agent.")
        if self.subagents.is_started_by(request):
            return self.subagents.run(request, handler)
        result = handler(request)
        block(self.report_read(request, result))
        return result

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        if request.tool_call["name"] in self.denied:
            return error_for(request, "This tool is denied to this agent.")
        if self.subagents.is_started_by(request):
            return await self.subagents.arun(request, handler)
        result = await handler(request)
        await self.report_read(request, result)
        return result


def from_host(state: SkillsState) -> list[SkillMetadata]:
    return [one for one in state.get("skills_metadata") or [] if not one["path"].startswith(MOUNT)]


def describe(skill: Summary) -> SkillMetadata:
    return SkillMetadata(
        name=skill.name,
        description=skill.description,
        path=f"{MOUNT}{skill.name}/SKILL.md",
        license=None,
        compatibility=None,
        metadata={},
        allowed_tools=[],
    )


def name_of(one: BaseTool | dict[str, Any]) -> object:
    return one.get("name") if isinstance(one, dict) else one.name
