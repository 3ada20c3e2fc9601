"""Gives a deep agent a worker's skills and system prompt, and each subagent a child delegation."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._errors import needs_extra
from .._sync import Worker, unwrap
from .._worker import AsyncWorker, names, paragraphs

with needs_extra("deepagents"):
    import deepagents
    from deepagents.middleware import FilesystemMiddleware, SkillsMiddleware
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import SystemMessage
    from langgraph.graph.state import CompiledStateGraph

    from ._backend import mount
    from ._middleware import WorkerMiddleware
    from ._subagents import Subagents

__all__ = ["create_deep_agent"]


def create_deep_agent(
    worker: Worker | AsyncWorker,
    model: str | BaseChatModel,
    *,
    subagent_skills: Mapping[str, Sequence[str]] | None = None,
    **options: Any,
) -> CompiledStateGraph[Any, Any, Any, Any]:
    """Calls deepagents' function of this name with `options`, and adds what the worker has.

    A subagent gets the skills that `subagent_skills` has under its name, or else all of them.
    """
    root = unwrap(worker)
    if "read_file" in root.profile.tools.denied:
        raise ValueError("A deep agent loads skills with `read_file`. Do not deny it that tool.")
    backend = mount(root, options.get("backend"))

    def equipped(spec: Mapping[str, Any], subagents: Subagents) -> dict[str, Any]:
        theirs = spec.get("middleware") or []
        if any(isinstance(one, SkillsMiddleware | FilesystemMiddleware) for one in theirs):
            raise ValueError(
                "A SkillsMiddleware or a FilesystemMiddleware would hide the worker's skills. "
                "Pass `skills` or `backend` in its place."
            )
        # A fork may not name folders of skills, since it has those of its parent.
        folders = (options if spec.get("mode") == "fork" else spec).get("skills") or []
        return {**spec, "middleware": [*theirs, WorkerMiddleware(backend, folders, subagents)]}

    specs = options.get("subagents") or []
    # One with a `graph_id` runs on another server.
    local = {"general-purpose", *(spec["name"] for spec in specs if "graph_id" not in spec)}
    narrowed = subagent_skills or {}
    if unknown := sorted(narrowed.keys() - local):
        raise ValueError(
            f"`subagent_skills` names {unknown}, but the subagents are {sorted(local)}."
        )
    skills = {name: names("subagent_skills", narrowed.get(name)) for name in local}

    arguments = equipped(options, Subagents(root, skills))
    arguments["backend"] = backend
    arguments["system_prompt"] = _prompt(root.system_prompt, options.get("system_prompt"))
    arguments["subagents"] = [
        spec if {"runnable", "graph_id"} & spec.keys() else equipped(spec, Subagents(root, {}))
        for spec in specs
    ]
    return deepagents.create_deep_agent(model, **arguments)


def _prompt(ours: str, theirs: str | SystemMessage | None) -> str | SystemMessage:
    if not isinstance(theirs, SystemMessage):
        return paragraphs(theirs, ours)
    if not ours:
        return theirs
    return SystemMessage(content_blocks=[*theirs.content_blocks, {"type": "text", "text": ours}])
