"""Lets one set of coroutines serve callers that await and callers that block.

All rules in this package are written once, as coroutines, which wait only through `Transport`.
Under `block`, it waits by blocking. The coroutine then never suspends, and needs no event loop.
"""

import time
from collections.abc import Coroutine
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar, cast

import anyio
import anyio.to_thread
import httpx

T = TypeVar("T")
_blocking = ContextVar("skillhold_blocking", default=False)


def block(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs one of this package's coroutines to its end, in this thread."""
    before = _blocking.set(True)
    try:
        coroutine.send(None)
    except StopIteration as end:
        return cast(T, end.value)
    finally:
        _blocking.reset(before)
    raise RuntimeError("A coroutine waited for something other than its transport.")


class Transport:
    def __init__(self, async_pool: httpx.AsyncClient | None) -> None:
        # Heartbeats and some frameworks' hooks block, so an AsyncClient has this pool too.
        self.pool = httpx.Client()
        self.async_pool = async_pool

    async def send(self, request: httpx.Request) -> httpx.Response:
        if _blocking.get():
            return self.pool.send(request)
        if self.async_pool:
            return await self.async_pool.send(request)
        # A blocking Client's worker, in a framework that awaits.
        return await anyio.to_thread.run_sync(self.pool.send, request, abandon_on_cancel=True)

    async def sleep(self, seconds: float) -> None:
        if _blocking.get():
            time.sleep(seconds)
        else:
            await anyio.sleep(seconds)

    def shield(self) -> AbstractContextManager[object]:
        """Lets a task that has been cancelled finish its cleanup."""
        return nullcontext() if _blocking.get() else anyio.CancelScope(shield=True)

    async def close(self) -> None:
        self.pool.close()
        if self.async_pool:
            with self.shield():
                await self.async_pool.aclose()
