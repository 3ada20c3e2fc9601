"""Tools for a model, named as those of Skillhold's MCP server. The docstrings are for the model."""

from collections.abc import Awaitable, Callable

from httpx import InvalidURL

from ._errors import Refused
from ._worker import AsyncWorker

# A model can mend these by asking for something else. Any other error must stop the run.
MISTAKES = (Refused, ValueError, InvalidURL)
LONGEST_FILE = 120_000


class SkillTools:
    def __init__(self, worker: AsyncWorker) -> None:
        self.worker = worker

    def all(self) -> list[Callable[..., Awaitable[str]]]:
        return [self.skill, self.skill_search, self.skill_ref]

    async def skill(self, name: str) -> str:
        """Load a skill's instructions by its exact name."""
        try:
            return (await self.worker.load(name)).rendered
        except MISTAKES as error:
            return f"Error: {error}"

    async def skill_search(self, query: str) -> str:
        """Find skills by keyword, also those that are not listed."""
        try:
            hits = await self.worker.search(query)
        except MISTAKES as error:
            return f"Error: {error}"
        lines = [f"- `{hit.name}`: {' '.join(hit.description.split())}" for hit in hits]
        return "\n".join(lines) or "No skill matches. Try other words, or fewer."

    async def skill_ref(self, name: str, path: str = "") -> str:
        """Read one of a skill's files by its path. Without a path, list them."""
        try:
            if not path:
                return "\n".join(file.path for file in await self.worker.files(name))
            if isinstance(path, str):
                path = path.removeprefix("./")
            content = await self.worker.read(name, path)
        except MISTAKES as error:
            return f"Error: {error}"
        try:
            text = content.decode()
        except UnicodeDecodeError:
            return f"The file is not text. It has {len(content)} bytes."
        if len(text) > LONGEST_FILE:
            return f"{text[:LONGEST_FILE]}\n\nThe file was cut. It has {len(text)} characters."
        return text
