"""Runs each call of the tool `task` under a child delegation."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from deepagents.middleware.subagents import TaskToolSchema
from langchain.agents.middleware.types import ToolCallRequest
from langchain_core.messages import ToolMessage
from langgraph.errors import GraphInterrupt
from langgraph.types import Command
from pydantic import ValidationError

from .._errors import Refused
from .._transport import block
from .._worker import AsyncWorker

log = logging.getLogger("skillhold")
Result = ToolMessage | Command[Any]

# Subagents share their parent's backend. LangGraph copies the context into each thread and task,
# so this tells whose call it is, also when several run at once. The key is the root's id.
_acting: ContextVar[Mapping[str, AsyncWorker]] = ContextVar("skillhold_acting")


def acting(root: AsyncWorker) -> AsyncWorker:
    """The child whose subagent is running here, or else `root`."""
    return _acting.get({}).get(root.id, root)


@contextmanager
def acting_as(root: AsyncWorker, child: AsyncWorker) -> Iterator[None]:
    before = _acting.set({**_acting.get({}), root.id: child})
    try:
        yield
    finally:
        _acting.reset(before)


@dataclass
class Child:
    job: AbstractAsyncContextManager[AsyncWorker]
    worker: AsyncWorker


class Subagents:
    """The subagents that one agent may start, each with the skills that it is narrowed to."""

    def __init__(self, root: AsyncWorker, skills: Mapping[str, list[str] | None]) -> None:
        self.root, self.skills = root, skills
        self.paused: dict[tuple[object, object], Child] = {}

    def is_started_by(self, request: ToolCallRequest) -> bool:
        if request.tool is None or request.tool.name != "task":
            return False
        try:
            task = TaskToolSchema.model_validate(request.tool_call["args"])
        except ValidationError:
            return False
        return task.subagent_type in self.skills

    async def start(self, request: ToolCallRequest) -> Child | ToolMessage:
        if child := self.paused.pop(key_of(request), None):
            return child
        name = request.tool_call["args"]["subagent_type"]
        # The task's description is a prompt, so it is not sent as the objective.
        job = acting(self.root).child(skills=self.skills[name], metadata={"subagent": name})
        try:
            return Child(job, await job.__aenter__())
        except Refused as refusal:
            if refusal.code != "children_not_allowed":
                raise
            log.warning("The subagent %s was not started. %s", name, refusal)
            return error_for(request, "No more subagents may be started. Do the work yourself.")

    async def end(
        self, request: ToolCallRequest, child: Child, error: BaseException | None
    ) -> None:
        if isinstance(error, GraphInterrupt):
            # It waits for a person. LangGraph will repeat the call, to go on with the same run.
            self.paused[key_of(request)] = child
        else:
            await child.job.__aexit__(type(error) if error else None, error, None)

    # The two differ in who waits. `handler` must run outside `block`, since it may start a loop.
    def run(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        child = block(self.start(request))
        if isinstance(child, ToolMessage):
            return child
        try:
            with acting_as(self.root, child.worker):
                result = handler(request)
        except BaseException as error:
            block(self.end(request, child, error))
            raise
        block(self.end(request, child, None))
        return result

    async def arun(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        child = await self.start(request)
        if isinstance(child, ToolMessage):
            return child
        try:
            with acting_as(self.root, child.worker):
                result = await handler(request)
        except BaseException as error:
            await self.end(request, child, error)
            raise
        await self.end(request, child, None)
        return result


def key_of(request: ToolCallRequest) -> tuple[object, object]:
    return request.runtime.config.get("configurable", {}).get("thread_id"), request.tool_call["id"]


def error_for(request: ToolCallRequest, text: str) -> ToolMessage:
    call = request.tool_call
    return ToolMessage(f"Error: {text}", name=call["name"], tool_call_id=call["id"], status="error")
