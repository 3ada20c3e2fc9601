"""Gives Claude Code, under the Claude Agent SDK, a worker's skills and system prompt."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import anyio.to_thread

from .. import _routes as routes
from .._errors import needs_extra
from .._replies import Catalog
from .._sync import Worker, unwrap
from .._tools import SkillTools
from .._worker import AsyncWorker, paragraphs
from ._plugin import NAME, unpack

with needs_extra("claude"):
    from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server
    from claude_agent_sdk.types import SystemPromptCustom, SystemPromptFile, SystemPromptPreset

    from ._hooks import PREFIX, Hooks

__all__ = ["equip"]
_Prompt = str | SystemPromptPreset | SystemPromptCustom | SystemPromptFile | None
_ON_DEMAND = (
    "Not every skill is listed. If none fits the task, look for one with "
    f"mcp__{NAME}__skill_search, and then load it with mcp__{NAME}__skill."
)


@asynccontextmanager
async def equip(
    worker: Worker | AsyncWorker, options: ClaudeAgentOptions | None = None
) -> AsyncIterator[ClaudeAgentOptions]:
    """A copy of `options` with the worker's skills, system prompt and denied tools.

    Use it within the block. If Skillhold fails meanwhile, the run stops, and the block raises.
    """
    inner = unwrap(worker)
    with TemporaryDirectory(prefix="skillhold-") as name:
        folder = Path(name).resolve()
        hooks = Hooks(inner, folder)
        catalog = await inner.catalog()
        equipped = _options(inner, options or ClaudeAgentOptions(), catalog, folder, hooks)
        manifest = await inner._caller.call(routes.MANIFEST, id=inner.id)
        archive = await inner._caller.call(routes.PLUGIN, id=inner.id)
        await anyio.to_thread.run_sync(unpack, archive, manifest, catalog, folder)
        yield equipped
        if hooks.fault:
            raise hooks.fault


def _options(
    worker: AsyncWorker, theirs: ClaudeAgentOptions, catalog: Catalog, folder: Path, hooks: Hooks
) -> ClaudeAgentOptions:
    denied = worker.profile.tools.denied
    if "Skill" in [*denied, *theirs.disallowed_tools]:
        raise ValueError("Claude Code loads skills with `Skill`. Do not deny it that tool.")
    if not isinstance(theirs.mcp_servers, dict) or NAME in theirs.mcp_servers:
        raise ValueError(f"Give `mcp_servers` as a dict, and leave the name {NAME!r} free.")
    server = create_sdk_mcp_server(NAME, tools=[*map(hooks.tool, SkillTools(worker).all())])
    # Otherwise the model sees these tools only after it has searched for tools.
    server = cast(Any, {**server, "alwaysLoad": True})
    matchers = dict(theirs.hooks or {})
    for event, matcher in hooks.matchers().items():
        matchers[event] = [*matchers.get(event, []), matcher]
    granted = [PREFIX + entry.name for entry in catalog.entries]
    prompt = paragraphs(worker.system_prompt, _ON_DEMAND if catalog.on_demand_count else None)
    return replace(
        theirs,
        system_prompt=_append(theirs.system_prompt, prompt),
        plugins=[*theirs.plugins, {"type": "local", "path": str(folder)}],
        # Unless they are asked for, these two keep out the host's skills, and Claude Code's own.
        setting_sources=theirs.setting_sources or [],
        skills="all" if theirs.skills == "all" else [*granted, *(theirs.skills or [])],
        tools=[*theirs.tools, "Skill"] if isinstance(theirs.tools, list) else theirs.tools,
        allowed_tools=[*theirs.allowed_tools, f"mcp__{NAME}", f"Read(/{folder.as_posix()}/**)"],
        disallowed_tools=[*theirs.disallowed_tools, *denied],
        mcp_servers={**theirs.mcp_servers, NAME: server},
        hooks=matchers,
        # Claude Code inherits our environment, where the model could read an orchestrator's token.
        env={**theirs.env, **worker.environment()},
    )


def _append(theirs: _Prompt, ours: str) -> _Prompt:
    if theirs is None or isinstance(theirs, str):
        return paragraphs(theirs, ours)
    if theirs["type"] == "preset":
        return {**theirs, "append": paragraphs(theirs.get("append"), ours)}
    if theirs["type"] == "custom":
        return {**theirs, "prompt": paragraphs(theirs["prompt"], ours)}
    raise ValueError("Nothing can be added to a `system_prompt` in a file. Pass its text.")
