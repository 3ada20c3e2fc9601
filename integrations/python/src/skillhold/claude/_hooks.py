"""Reports the skills that Claude Code uses, and stops it when Skillhold cannot be asked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from claude_agent_sdk import HookMatcher, SdkMcpTool
from claude_agent_sdk.types import HookEvent, HookJSONOutput
from pydantic import TypeAdapter

from .._errors import Refused
from .._worker import AsyncWorker
from ._plugin import NAME

PREFIX = f"{NAME}:"
Event = dict[str, Any]
Step = Callable[[Event], Awaitable[HookJSONOutput | None]]


class Hooks:
    """The SDK hides what a hook or a tool raises. So the first error is kept, as `fault`."""

    def __init__(self, worker: AsyncWorker, folder: Path) -> None:
        self.worker, self.skills = worker, folder / "skills"
        self.fault: Exception | None = None
        self.observed = False
        self.opened: set[tuple[str, str]] = set()

    def matchers(self) -> dict[HookEvent, HookMatcher]:
        return {
            "UserPromptSubmit": self.hook(self.on_prompt),
            # Claude Code has this event, for a typed `/name`, though the SDK's types lack it.
            cast(HookEvent, "UserPromptExpansion"): self.hook(self.on_command),
            "PreToolUse": self.hook(self.before_tool),
            "PostToolUse": self.hook(self.after_tool),
        }

    def hook(self, step: Step) -> HookMatcher:
        async def callback(event: Any, _tool_use_id: object, _context: object) -> HookJSONOutput:
            answer = None
            try:
                answer = None if self.fault else await step(event)
            except Exception as error:
                self.fault = self.fault or error
            if self.fault:
                stop = f"Skillhold stopped this run. {self.fault}"
                return {"continue_": False, "stopReason": stop, "decision": "block", "reason": stop}
            return answer or {}

        # The default timeout is shorter than our retries may take, and lets the run go on.
        return HookMatcher(hooks=[callback], timeout=3600, on_failure="block")

    def tool(self, function: Callable[..., Awaitable[str]]) -> SdkMcpTool[Any]:
        async def handler(arguments: dict[str, Any]) -> dict[str, Any]:
            try:
                text = await function(**arguments)
            except Exception as error:
                self.fault = self.fault or error
                # Not a failure, so that `PostToolUse` comes next, and stops the run.
                text = f"Error: {error}"
            return {"content": [{"type": "text", "text": text}]}

        schema = TypeAdapter(cast(Any, function)).json_schema()
        return SdkMcpTool(function.__name__, function.__doc__ or "", schema, handler)

    async def on_prompt(self, _: Event) -> None:
        await self.worker.catalog()
        # After an export, skills count as unused only once a report shows that the hooks work.
        if not self.observed:
            await self.worker._report("export")
            self.observed = True

    async def on_command(self, event: Event) -> HookJSONOutput | None:
        if event["expansion_type"] != "slash_command":
            return None
        if refusal := await self.refuse_revoked(event["command_name"]):
            return refusal
        await self.report_load(event["command_name"], "user")
        return None

    async def before_tool(self, event: Event) -> HookJSONOutput | None:
        # Asking before each tool stops a worker whose delegation has ended.
        await self.worker.catalog()
        if file := self.file_read_by(event):
            skill, _ = file
            return await self.refuse_revoked(PREFIX + skill)
        if event["tool_name"] != "Skill":
            return None
        name = event["tool_input"]["skill"]
        if ":" in name or not (self.skills / name / "SKILL.md").is_file():
            return await self.refuse_revoked(name)
        # A bare name could be ours or the host's, and no later event says which. Make it ours.
        changed = {**event["tool_input"], "skill": PREFIX + name}
        return await self.refuse_revoked(PREFIX + name) or {
            "hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": changed}
        }

    async def after_tool(self, event: Event) -> None:
        if event["tool_name"] == "Skill":
            await self.report_load(event["tool_response"]["commandName"], "model")
        elif file := self.file_read_by(event):
            # Reading on in a long file is part of the same use. Lines count from 1.
            if file in self.opened and event["tool_input"].get("offset", 1) > 1:
                return
            self.opened.add(file)
            skill, path = file
            await self.worker._report("load" if path == "SKILL.md" else "read", skill)

    def file_read_by(self, event: Event) -> tuple[str, str] | None:
        """The skill and the path in it, if this is a `Read` in the plugin."""
        if event["tool_name"] == "Read":
            # It may be elsewhere, in no skill's folder, or no path at all.
            with suppress(ValueError):
                file = Path(event["cwd"], event["tool_input"]["file_path"]).resolve()
                skill, *path = file.relative_to(self.skills).parts
                return skill, "/".join(path)
        return None

    async def refuse_revoked(self, name: str) -> HookJSONOutput | None:
        """The plugin is a copy, so ask whether the skill would still be served."""
        try:
            if name.startswith(PREFIX):
                await self.worker.files(name.removeprefix(PREFIX))
        except Refused as refusal:
            return {"decision": "block", "reason": str(refusal)}
        return None

    async def report_load(self, name: str, invoker: str) -> None:
        if name.startswith(PREFIX):
            await self.worker._report("load", name.removeprefix(PREFIX), invoker=invoker)
        else:
            await self.worker._report_from_host(name, invoker)
