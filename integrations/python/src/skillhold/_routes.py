"""Every route that this package calls. A test holds them against the OpenAPI document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import quote

from ._replies import (
    Activity,
    Catalog,
    Delegation,
    Dispatch,
    Done,
    Files,
    Found,
    Manifest,
    Me,
    Profile,
    Skill,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Route(Generic[T]):
    method: str
    template: str
    reply: type[T]
    # Whether it makes something, and so needs an Idempotency-Key to be sent twice.
    creates: bool = False

    def path(self, parts: Mapping[str, str]) -> str:
        return self.template.format_map({key: escape(key, part) for key, part in parts.items()})


def escape(key: str, part: object) -> str:
    # It may come from a model, and ADK does not check a tool's arguments.
    if not isinstance(part, str):
        raise ValueError(f"The {key} must be a string, not {type(part).__name__}.")
    segments = part.split("/") if key == "path" else [part]
    # Escaping does not help these: clients and proxies would turn them into another route.
    if {"", ".", ".."} & set(segments):
        raise ValueError(f"The {key} {part!r} has a part that is empty, `.` or `..`. Spell it out.")
    return "/".join(quote(segment, safe="") for segment in segments)


D = "/v1/delegations/{id}"

ME = Route("GET", "/v1/me", Me)
DISPATCH = Route("POST", "/v1/workspaces/{workspace}/delegations", Dispatch, creates=True)
CHILDREN = Route("POST", D + "/children", Dispatch, creates=True)
DELEGATION = Route("GET", D, Delegation)
STATUS = Route("PUT", D + "/status", Done)
HEARTBEAT = Route("POST", D + "/heartbeat", Done)
OUTCOME = Route("PUT", D + "/outcome", Done)
PROFILE = Route("GET", D + "/profile", Profile)
MANIFEST = Route("GET", D + "/manifest", Manifest)
CATALOG = Route("GET", D + "/catalog", Catalog)
SEARCH = Route("GET", D + "/search", Found)
LOAD = Route("POST", D + "/skills/{name}/load", Skill)
FILES = Route("GET", D + "/skills/{name}/files", Files)
FILE = Route("GET", D + "/skills/{name}/files/{path}", bytes)
PLUGIN = Route("GET", D + "/plugin.zip", bytes)
ACTIVITY = Route("GET", D + "/activity", Activity)
REPORT = Route("POST", D + "/activity/events", Done)
