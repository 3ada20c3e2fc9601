"""Gives a Google ADK agent a worker's skills and system prompt.

ADK's own `SkillToolset` is not used. It would fetch a skill again on each later turn, which would
count as a load, and it turns an outage into a tool's result.
"""

from typing import Any, TypeVar

from ._errors import needs_extra
from ._sync import Worker, unwrap
from ._tools import SkillTools
from ._worker import AsyncWorker, paragraphs

with needs_extra("adk"):
    from google.adk.agents import LlmAgent
    from google.adk.agents.callback_context import CallbackContext
    from google.adk.models.llm_request import LlmRequest
    from google.adk.tools.base_tool import BaseTool
    from google.adk.tools.skill_toolset import LoadSkillTool
    from google.adk.tools.tool_context import ToolContext
    from google.genai import types

__all__ = ["equip"]
A = TypeVar("A", bound=LlmAgent)


def equip(worker: Worker | AsyncWorker, agent: A) -> A:
    """A copy of `agent` with the worker's skills and system prompt, and without denied tools."""
    inner = unwrap(worker)
    ours = _Callbacks(inner)
    if any(isinstance(getattr(tool, "__self__", None), SkillTools) for tool in agent.tools):
        raise ValueError("This agent has a worker's skills already. Equip the original.")
    # Ours come first, because ADK skips the callbacks after one that answers.
    return agent.clone(
        {
            "tools": [*agent.tools, *SkillTools(inner).all()],
            "before_model_callback": [ours.before_model, *agent.canonical_before_model_callbacks],
            "before_tool_callback": [ours.before_tool, *agent.canonical_before_tool_callbacks],
            "after_tool_callback": [ours.after_tool, *agent.canonical_after_tool_callbacks],
        }
    )


class _Callbacks:
    def __init__(self, worker: AsyncWorker) -> None:
        self.worker, self.denied = worker, worker.profile.tools.denied

    async def before_model(
        self, callback_context: CallbackContext, llm_request: LlmRequest
    ) -> None:
        # Asking on each turn stops a worker whose delegation has ended, and drops revoked skills.
        catalog = await self.worker.catalog()
        # As the agent's `instruction`, any {braces} in the text would be taken for variables.
        if text := paragraphs(self.worker.system_prompt, catalog.rendered):
            llm_request.append_instructions([text])
        for tool in llm_request.config.tools or []:
            if isinstance(tool, types.Tool) and tool.function_declarations:
                allowed = [one for one in tool.function_declarations if one.name not in self.denied]
                tool.function_declarations = allowed

    def before_tool(
        self, tool: BaseTool, args: dict[str, Any], tool_context: ToolContext
    ) -> dict[str, Any] | None:
        if tool.name in self.denied:
            return {"error": f"The tool {tool.name} is denied to this agent."}
        return None

    async def after_tool(
        self,
        tool: BaseTool,
        args: dict[str, Any],
        tool_context: ToolContext,
        tool_response: dict[str, Any],
    ) -> None:
        if isinstance(tool, LoadSkillTool) and "instructions" in tool_response:
            await self.worker._report_from_host(args["skill_name"])
