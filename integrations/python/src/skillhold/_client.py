"""Makes delegations, or takes up one that was made elsewhere."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from typing import Self

import httpx

from . import _routes as routes
from ._caller import Caller, given
from ._job import Job
from ._settings import bearer_token, server_url, setting
from ._transport import Transport
from ._worker import AsyncWorker, names, open_worker

WORKER_PREFIX = "shw_"


class BaseClient:
    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        workspace: str | None = None,
        timeout: float = 30,
        retries: int = 5,
    ) -> None:
        """The defaults are SKILLHOLD_URL, SKILLHOLD_TOKEN, and SKILLHOLD_WORKSPACE or the token's.

        A request is sent up to `retries` more times, and each waits `timeout` seconds for a reply.
        """
        if not timeout > 0 or retries < 0:
            raise ValueError("`timeout` must be above 0, and `retries` 0 or more.")
        url, token = server_url(url), bearer_token(token)
        self._workspace = setting(workspace, "SKILLHOLD_WORKSPACE")
        self._caller = Caller(self._connect(), url, token, timeout, retries)

    def __repr__(self) -> str:
        place = f"{self._caller.url} {self._workspace}".strip()
        return f"<{type(self).__name__} {place}>"

    def _connect(self) -> Transport:
        return Transport(None)

    def _delegate(
        self,
        agent: str,
        *,
        stage: str | None = None,
        objective: str | None = None,
        run: str | None = None,
        session_id: str | None = None,
        on_behalf_of: str | None = None,
        metadata: Mapping[str, object] | None = None,
        available_mcp_servers: Sequence[str] | None = None,
        fail_on: Sequence[str] | None = None,
        max_children: int = 100,
        lease_seconds: int = 60,
        token_ttl_seconds: int | None = None,
        experiments: bool = True,
    ) -> AbstractAsyncContextManager[AsyncWorker]:
        """Freezes an agent's skills for one job, which lasts as long as the `with` block.

        The delegation is active in the block, and its lease is kept. It is then completed, or
        failed if the block raised, or cancelled if the block was interrupted. With
        `experiments=False`, no experiment covers it.
        """
        assignment = given(
            agent=agent,
            stage=stage,
            objective=objective,
            sessionId=session_id,
            onBehalfOf=on_behalf_of,
            metadata=metadata and dict(metadata),
            maxChildren=max_children,
        )
        batch = given(
            assignments=[assignment],
            run=run,
            availableMcpServers=names("available_mcp_servers", available_mcp_servers),
            failOn=names("fail_on", fail_on),
            leaseSeconds=lease_seconds,
            tokenTtlSeconds=token_ttl_seconds,
            experiments=None if experiments else False,
        )
        make_worker = partial(open_worker, self._caller)
        return Job(self._caller, routes.DISPATCH, self._place, batch, make_worker, lease_seconds)

    async def _place(self) -> dict[str, str]:
        self._workspace = self._workspace or (await self._caller.call(routes.ME)).workspace
        return {"workspace": self._workspace}

    async def _attach(self, delegation: str | None = None) -> AsyncWorker:
        """The worker of a delegation that was made elsewhere: by default, SKILLHOLD_DELEGATION.

        The client's token must be that worker's. The lease and the status stay with the maker.
        """
        delegation = setting(delegation, "SKILLHOLD_DELEGATION")
        if not delegation:
            raise ValueError("Set SKILLHOLD_DELEGATION, or `delegation`, to a delegation's id.")
        # Until the token has worked once, its refusal does not mean that the delegation ended.
        profile = await self._caller.call(routes.PROFILE, id=delegation)
        # Any other would reach the model, through `environment()`, and a reader's records no load.
        if not self._caller.token.startswith(WORKER_PREFIX):
            raise ValueError(
                "`attach` needs a worker's token. Start this process with the worker's "
                "`environment()`, or under `skillhold exec`."
            )
        caller = replace(self._caller, worker_of=delegation)
        return AsyncWorker(self._caller, caller, delegation, profile)


class AsyncClient(BaseClient):
    """A connection to Skillhold, for one event loop."""

    delegate = BaseClient._delegate
    attach = BaseClient._attach

    def _connect(self) -> Transport:
        return Transport(httpx.AsyncClient())

    async def aclose(self) -> None:
        """Closes the connections. Its workers cannot be used after that."""
        await self._caller.transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
