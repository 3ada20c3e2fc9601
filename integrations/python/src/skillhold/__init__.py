"""Gives an agent its frozen skills from Skillhold, and records which it used.

The adapters are in `skillhold.deepagents`, `skillhold.adk` and `skillhold.claude`.
"""

from ._client import AsyncClient
from ._errors import Cause, DelegationEnded, Refused, SkillholdError, Unavailable
from ._replies import Activity, Catalog, File, McpServer, Profile, Skill, Summary, Tools
from ._sync import Client, Worker
from ._worker import AsyncWorker

__all__ = [
    "Activity",
    "AsyncClient",
    "AsyncWorker",
    "Catalog",
    "Cause",
    "Client",
    "DelegationEnded",
    "File",
    "McpServer",
    "Profile",
    "Refused",
    "Skill",
    "SkillholdError",
    "Summary",
    "Tools",
    "Unavailable",
    "Worker",
]
