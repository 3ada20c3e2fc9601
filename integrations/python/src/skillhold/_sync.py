"""The blocking client and worker. Each method takes its signature and its work from the other."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from ._client import BaseClient
from ._replies import Profile
from ._transport import block
from ._worker import AsyncWorker

P = ParamSpec("P")
T = TypeVar("T")


def blocking(
    method: Callable[Concatenate[AsyncWorker, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Worker", P], T]:
    @wraps(method)
    def call(self: "Worker", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return block(method(self._inner, *args, **kwargs))

    return call


def entering(
    method: Callable[Concatenate[Any, P], AbstractAsyncContextManager[AsyncWorker]],
) -> Callable[Concatenate["Client | Worker", P], AbstractContextManager["Worker"]]:
    @contextmanager
    @wraps(method)
    def enter(self: "Client | Worker", /, *args: P.args, **kwargs: P.kwargs) -> Iterator["Worker"]:
        job = method(self._inner if isinstance(self, Worker) else self, *args, **kwargs)
        worker = block(job.__aenter__())
        try:
            yield Worker(worker)
        except BaseException as error:
            block(job.__aexit__(type(error), error, error.__traceback__))
            raise
        block(job.__aexit__(None, None, None))

    return enter


class Worker:
    """One delegation's skills and record. Get one from `delegate`, `attach` or `child`."""

    def __init__(self, inner: AsyncWorker) -> None:
        self._inner = inner

    def __repr__(self) -> str:
        return f"<Worker {self.profile.agent} {self.id}>"

    @property
    def id(self) -> str:
        """The delegation's id."""
        return self._inner.id

    @property
    def profile(self) -> Profile:
        """The agent's settings, as they were frozen."""
        return self._inner.profile

    @property
    def system_prompt(self) -> str:
        """The agent's system prompt, and then the delegation's hint. It may be empty."""
        return self._inner.system_prompt

    def environment(self) -> dict[str, str]:
        """The variables with which another process can `attach`. They hold the worker's token."""
        return self._inner.environment()

    catalog = blocking(AsyncWorker.catalog)
    search = blocking(AsyncWorker.search)
    load = blocking(AsyncWorker.load)
    files = blocking(AsyncWorker.files)
    read = blocking(AsyncWorker.read)
    child = entering(AsyncWorker.child)
    set_outcome = blocking(AsyncWorker.set_outcome)
    activity = blocking(AsyncWorker.activity)
    arms = blocking(AsyncWorker.arms)


class Client(BaseClient):
    """A connection to Skillhold. Threads may share it."""

    delegate = entering(BaseClient._delegate)

    def attach(self, delegation: str | None = None) -> Worker:
        """The worker of a delegation that was made elsewhere: by default, SKILLHOLD_DELEGATION.

        The client's token must be that worker's. The lease and the status stay with the maker.
        """
        return Worker(block(self._attach(delegation)))

    def close(self) -> None:
        """Closes the connections. Its workers cannot be used after that."""
        block(self._caller.transport.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def unwrap(worker: Worker | AsyncWorker) -> AsyncWorker:
    """What an adapter works with. Its coroutines can be awaited, or given to `block`."""
    inner = worker._inner if isinstance(worker, Worker) else worker
    if not isinstance(inner, AsyncWorker):
        raise TypeError(
            f"A worker is needed, not a {type(worker).__name__}. "
            "Get one from `with client.delegate(agent) as worker`."
        )
    return inner
