"""The parts of Skillhold's replies that this package reads. Other fields are ignored."""

from dataclasses import dataclass, field

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel


class Reply:
    __pydantic_config__ = ConfigDict(alias_generator=to_camel)


@dataclass(frozen=True, kw_only=True)
class Me(Reply):
    workspace: str


@dataclass(frozen=True, kw_only=True)
class Tools(Reply):
    """The names of tools that an agent must have, and must not have."""

    required: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class McpServer(Reply):
    """An MCP server that an agent should be connected to."""

    id: str
    required: bool = True


@dataclass(frozen=True, kw_only=True)
class Profile(Reply):
    """What was frozen for a delegation, beside its skills."""

    agent: str
    stage: str | None = None
    objective: str | None = None
    system_prompt: str | None = None
    hint: str | None = None
    mcp_servers: tuple[McpServer, ...]
    tools: Tools


@dataclass(frozen=True, kw_only=True)
class Summary(Reply):
    """What a model needs to choose a skill."""

    name: str
    description: str


@dataclass(frozen=True, kw_only=True)
class Catalog(Reply):
    """The skills that a model sees on every turn. `rendered` is the text to show it."""

    entries: tuple[Summary, ...]
    on_demand_count: int
    rendered: str


@dataclass(frozen=True, kw_only=True)
class Skill(Reply):
    """A loaded skill. `content` is its instructions, and `rendered` the text to show a model."""

    name: str
    revision: str
    content: str
    rendered: str


@dataclass(frozen=True, kw_only=True)
class File(Reply):
    """One of a skill's files."""

    path: str
    size: int
    sha256: str
    executable: bool


@dataclass(frozen=True, kw_only=True)
class Activity(Reply):
    """What is on record for a delegation. `outside_grant` are skills that came from the host."""

    loaded_skill_names: list[str]
    unused_skill_names: list[str]
    outside_grant: list[str]


@dataclass(frozen=True, kw_only=True)
class Cause(Reply):
    """One of several reasons for a refusal."""

    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Problem(Reply):
    code: str
    detail: str
    request_id: str
    errors: tuple[Cause, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dispatched(Reply):
    id: str
    token: str | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Dispatch(Reply):
    delegations: tuple[Dispatched, ...]


@dataclass(frozen=True, kw_only=True)
class ExperimentArm(Reply):
    id: str
    arm: str


@dataclass(frozen=True, kw_only=True)
class Delegation(Reply):
    experiments: tuple[ExperimentArm, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Found(Reply):
    hits: tuple[Summary, ...]


@dataclass(frozen=True, kw_only=True)
class Files(Reply):
    files: tuple[File, ...]


@dataclass(frozen=True, kw_only=True)
class Frozen(Reply):
    name: str
    revision: str


@dataclass(frozen=True, kw_only=True)
class Manifest(Reply):
    skills: tuple[Frozen, ...]
    on_demand: tuple[Frozen, ...]


@dataclass(frozen=True, kw_only=True)
class Done(Reply):
    """Any JSON object."""
