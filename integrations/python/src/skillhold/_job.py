"""A delegation's life, from its dispatch to its last status."""

import logging
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from . import _lease
from . import _routes as routes
from ._caller import Caller, given
from ._errors import DelegationEnded, Refused
from ._replies import Dispatch

log = logging.getLogger("skillhold")
W = TypeVar("W")


@dataclass(repr=False)
class Job(Generic[W]):
    # Whoever makes the delegation also sets its status.
    maker: Caller
    route: routes.Route[Dispatch]
    find_parts: Callable[[], Awaitable[dict[str, str]]]
    body: dict[str, object]
    make_worker: Callable[[Caller, str], Awaitable[W]]
    lease_seconds: int | None = None
    id: str = field(default="", init=False)
    over: threading.Event = field(default_factory=threading.Event, init=False)

    async def __aenter__(self) -> W:
        if self.id:
            raise ValueError("This delegation has been used. Ask for a new one for each block.")
        parts = await self.find_parts()
        [made] = (await self.maker.call(self.route, self.body, None, **parts)).delegations
        self.id = made.id
        if made.token is None:
            detail = f"The delegation {self.id} ended before its reply came. Make another."
            raise DelegationEnded("delegation_ended", detail)
        caller = replace(self.maker, token=made.token, worker_of=self.id)
        try:
            if self.lease_seconds:
                _lease.keep(caller, self.id, self.lease_seconds, self.over)
            worker = await self.make_worker(caller, self.id)
            await self.set_status("active")
        except BaseException as error:
            await self.end(error)
            raise
        return worker

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        await self.end(error)

    async def end(self, error: BaseException | None) -> None:
        status = status_after(error)
        # The exception's message may hold a secret or a prompt, so only its type is sent.
        reason = None if status == "completed" else type(error).__name__
        try:
            with self.maker.transport.shield():
                await self.set_status(status, reason)
        except Exception as failure:
            if status == "completed":
                raise
            # The block's own exception matters more. The lease or the parent's end will do it.
            log.warning("The delegation %s could not be marked %s. %s", self.id, status, failure)
        finally:
            self.over.set()

    async def set_status(self, status: str, reason: str | None = None) -> None:
        try:
            await self.maker.call(routes.STATUS, given(status=status, reason=reason), id=self.id)
        except Refused as refusal:
            if refusal.code in ("invalid_transition", "delegation_not_found"):
                raise DelegationEnded.from_refusal(self.id, refusal) from None
            raise


def status_after(error: BaseException | None) -> str:
    if error is None:
        return "completed"
    if isinstance(error, SystemExit):
        return "failed" if error.code else "completed"
    # What is not an Exception asks to stop: KeyboardInterrupt, CancelledError, GeneratorExit.
    return "failed" if isinstance(error, Exception) else "cancelled"
