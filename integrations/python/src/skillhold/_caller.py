"""Calls a route with one token: builds the request, retries it, and reads the reply."""

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast
from uuid import uuid4

import httpx
from pydantic import TypeAdapter, ValidationError

from ._errors import DelegationEnded, Refused, SkillholdError, Unavailable
from ._replies import Problem
from ._routes import Route
from ._transport import Transport

T = TypeVar("T")
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30.0


@dataclass(frozen=True)
class Caller:
    transport: Transport
    url: str
    token: str = field(repr=False)
    timeout: float
    retries: int
    # The delegation whose worker token this is.
    worker_of: str | None = None

    async def call(
        self,
        route: Route[T],
        body: Mapping[str, object] | None = None,
        query: Mapping[str, str | int] | None = None,
        **parts: str,
    ) -> T:
        headers = {"Authorization": f"Bearer {self.token}"}
        if route.creates:
            headers["Idempotency-Key"] = str(uuid4())
        request = httpx.Request(
            route.method,
            self.url + route.path(parts),
            params=query,
            json=body,
            headers=headers,
            extensions={"timeout": httpx.Timeout(self.timeout).as_dict()},
        )
        reply = await self._send(request)
        if not reply.is_success:
            raise self._error(reply)
        if route.reply is bytes:
            return cast(T, reply.content)
        return self._read(route.reply, reply)

    async def _send(self, request: httpx.Request) -> httpx.Response:
        backoff = FIRST_PAUSE
        for _ in range(self.retries):
            pause = backoff * random.uniform(0.75, 1)
            try:
                reply = await self.transport.send(request)
            except httpx.RequestError:
                pass
            else:
                asked = reply.headers.get("Retry-After", "")
                pause = max(pause, float(asked)) if asked.isdecimal() else pause
                if not may_pass(reply) or pause > LONGEST_PAUSE:
                    return reply
            await self.transport.sleep(pause)
            backoff = min(backoff * 2, LONGEST_PAUSE)
        try:
            return await self.transport.send(request)
        except httpx.RequestError as error:
            detail = f"No reply from {self.url} ({error!r}). Check that Skillhold runs there."
            raise Unavailable("unreachable", detail) from error

    def _read(self, kind: type[T], reply: httpx.Response) -> T:
        # Pydantic's error quotes the reply, which may hold a token, so it is not passed on.
        with suppress(ValidationError):
            return cast(T, reader(cast(Any, kind)).validate_json(reply.content))
        detail = (
            f"{self.url} answered {reply.status_code}, but not as Skillhold does. "
            "Check the address, and any proxy in between."
        )
        raise Unavailable("reply_invalid", detail, reply.status_code)

    def _error(self, reply: httpx.Response) -> SkillholdError:
        problem = self._read(Problem, reply)
        facts = problem.code, problem.detail, reply.status_code, problem.errors, problem.request_id
        if may_pass(reply):
            return Unavailable(*facts)
        if self.worker_of and reply.status_code == 401:
            return DelegationEnded.from_refusal(self.worker_of, Refused(*facts))
        return Refused(*facts)


def may_pass(reply: httpx.Response) -> bool:
    return reply.status_code == 429 or reply.is_server_error


@cache
def reader(kind: type[object]) -> TypeAdapter[object]:
    return TypeAdapter(kind)


def given(**fields: object) -> dict[str, object]:
    """The fields that are not None, so that the server's defaults hold for the others."""
    return {name: value for name, value in fields.items() if value is not None}
