"""Delegates to an agent, plays its worker, and shows what the worker loaded."""

import os
import sys
from typing import TypeVar
from uuid import UUID, uuid4

import httpx
from skillhold_client import AuthenticatedClient
from skillhold_client.api.activity import get_activity
from skillhold_client.api.delegations import dispatch, preflight, set_status
from skillhold_client.api.worker import get_catalog, load_skill
from skillhold_client.models import (
    Assignment,
    Batch,
    DispatchRequest,
    Problem,
    Status,
    StatusRequest,
)
from skillhold_client.types import Response

URL = os.environ.get("SKILLHOLD_URL", "http://127.0.0.1:7420")
WORKSPACE = os.environ.get("SKILLHOLD_WORKSPACE", "default")
T = TypeVar("T")


class Refused(Exception):
    """Skillhold did not do what was asked."""


def accepted(reply: Response[T | Problem]) -> T:
    """The reply's body. A refusal is raised with all of its causes."""
    body = reply.parsed
    if isinstance(body, Problem):
        causes = [f"  {cause.code}: {cause.message}" for cause in body.errors or []]
        raise Refused("\n".join([f"{body.code}: {body.detail}", *causes]))
    if body is None:
        raise Refused(f"{URL} answered {reply.status_code}.")
    return body


def connect(token: str) -> AuthenticatedClient:
    return AuthenticatedClient(URL, token=token, timeout=httpx.Timeout(30))


def work(delegation: UUID, token: str) -> None:
    """The worker's part. Its token reaches this one delegation, until that ends."""
    with connect(token) as worker:
        catalog = accepted(get_catalog.sync_detailed(delegation, client=worker))
        print("catalog:", ", ".join(entry.name for entry in catalog.entries))
        # A real worker shows the catalog to its model, and loads what the model asks for.
        for entry in catalog.entries[:1]:
            skill = accepted(load_skill.sync_detailed(delegation, entry.name, client=worker))
            print("revision:", skill.revision)


def orchestrate(client: AuthenticatedClient, agent: str) -> None:
    run = f"example-{uuid4()}"
    batch = Batch(run=run, assignments=[Assignment(agent=agent, objective="Review the change.")])
    plan = accepted(preflight.sync_detailed(WORKSPACE, client=client, body=batch))

    # If the reply is lost, the same request with the same key gives the same delegation.
    request = DispatchRequest(plan_id=plan.plan_id)
    reply = dispatch.sync_detailed(WORKSPACE, client=client, body=request, idempotency_key=run)
    [job] = accepted(reply).delegations
    if not job.token:
        raise Refused(f"{job.label} has already ended.")
    # `job.token` and `job.url` are secrets, so never print the whole of `job`.
    print("delegation:", job.id)

    def report(status: Status) -> None:
        accepted(set_status.sync_detailed(job.id, client=client, body=StatusRequest(status)))

    report(Status.ACTIVE)
    try:
        work(job.id, job.token)
    except Exception:
        report(Status.FAILED)
        raise
    report(Status.COMPLETED)

    activity = accepted(get_activity.sync_detailed(job.id, client=client))
    print("loaded:", ", ".join(activity.loaded_skill_names))
    print("unused:", ", ".join(activity.unused_skill_names))


def main() -> None:
    token = os.environ.get("SKILLHOLD_TOKEN", "").strip()
    # httpx would quote a malformed token in its error.
    if not (token and token.isascii() and token.isprintable()):
        sys.exit("Set SKILLHOLD_TOKEN to a token with the role `orchestrator`.")
    try:
        with connect(token) as client:
            orchestrate(client, sys.argv[1] if len(sys.argv) > 1 else "starter")
    except Refused as refusal:
        sys.exit(str(refusal))
    except httpx.TransportError as error:
        sys.exit(f"Cannot reach {URL}: {error}")


if __name__ == "__main__":
    main()
