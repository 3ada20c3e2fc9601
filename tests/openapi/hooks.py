"""Gives most of schemathesis's requests real ids and real uploads, to get past the refusals."""

import io
import itertools
import json
import os
import zipfile
import zlib
from typing import Any
from urllib.parse import quote

import schemathesis
from schemathesis import Case, HookContext, Response

from server import Api

API = Api(os.environ["SKILLHOLD_URL"], os.environ["SKILLHOLD_TOKEN"])
RECEIVER, REPOSITORY = os.environ["RECEIVER_URL"], os.environ["REPOSITORY_URL"]
# The operations that name something for the server to call.
CALLEES = {"put_config": REPOSITORY, "put_source": REPOSITORY, "put_webhook": RECEIVER}
SESSION = "child-1"
NUMBERS = itertools.count()


def skill(name: str) -> bytes:
    return f"---\nname: {name}\ndescription: For a failing test.\n---\nStart {name}.\n".encode()


def archive(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as folder:
        for path, content in files.items():
            folder.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


PACK = archive({f"{name}/SKILL.md": skill(name) for name in ["debugging", "deploying"]})
FIRST_PACK = archive({"debugging/SKILL.md": skill("debugging"), "old/SKILL.md": skill("old")})
EXPERIMENT = {"candidate": {"packs": {"team": "1.0"}}}
UPLOADS = {
    "import_delegation": archive({"debugging.skill/SKILL.md": skill("debugging")}),
    "put_skill": skill("debugging"),
    "report_log": json.dumps({"type": "session", "version": 0, "id": SESSION}).encode() + b"\n",
    "upload_difference": archive({"testing/SKILL.md": skill("testing")}),
    "upload_version": PACK,
}


class Fixture:
    """A workspace with one of everything, named as in the document's examples."""

    def __init__(self) -> None:
        self.workspace = f"fixture-{next(NUMBERS)}"
        place = f"/v1/workspaces/{self.workspace}"
        API.send("PUT", place, {})
        for version, pack in [("1.0", FIRST_PACK), ("1.1", PACK)]:
            query = f"version={version}&rank=200"
            API.fetch(f"{place}/packs/team/versions?{query}", method="POST", body=pack)
        API.fetch(f"{place}/skills/debugging", method="PUT", body=skill("debugging"))
        reviewer = {
            "skills": [{"type": "bundle", "id": "backend"}],
            "mcpServers": [{"id": "github"}],
        }
        config = {
            "bundles": {"backend": {"skills": [{"type": "skill", "id": "debugging"}]}},
            "agents": {"reviewer": reviewer},
            "capabilities": {
                "global": {"skills": [{"type": "pack", "id": "team", "onDemand": True}]},
                "stages": {"review": {}},
            },
        }
        API.send("PUT", f"{place}/config", config)
        assignment = {"agent": "reviewer", "sessionId": SESSION, "availableMcpServers": ["github"]}
        dispatch = API.send("POST", f"{place}/delegations", {"assignments": [assignment]})
        self.delegation = dispatch["delegations"][0]["id"]
        loaded = API.send("POST", f"/v1/delegations/{self.delegation}/skills/debugging/load")
        self.revision = loaded["revision"]
        API.send("PUT", f"{place}/revocations/names/deploying", {"reason": "It is out of date."})

    def ids(self, operation: str, path: str) -> dict[str, str]:
        """The request's parameters, after making ready what only this operation needs."""
        place = f"/v1/workspaces/{self.workspace}"
        ids = {
            "workspace": self.workspace,
            "id": self.delegation,
            "name": "debugging",
            "pack": "team",
            "path": "SKILL.md",
            "revision": self.revision,
            "stage": "review",
            "version": "1.0",
        }
        if "/agents/" in path:
            ids["id"] = "reviewer"
        if "/bundles/" in path:
            ids["id"] = "backend"
        if "/experiments" in path:
            ids["id"] = "team-1-0"
            API.send("PUT", f"{place}/experiments/team-1-0", EXPERIMENT)
        if "/source" in path:
            API.send("PUT", f"{place}/packs/team/source", {"url": REPOSITORY})
        if "/webhooks" in path:
            ids["id"] = "chat"
            API.send("PUT", f"{place}/webhooks/chat", {"url": RECEIVER})
        match operation:
            case "delete_experiment":
                API.send("POST", f"{place}/experiments/team-1-0/stop")
            case "delete_delegation":
                API.send("PUT", f"/v1/delegations/{self.delegation}/status", {"status": "failed"})
            case "delete_pack":
                ids["pack"] = "spare"
                API.fetch(f"{place}/packs/spare/versions", method="POST", body=PACK)
            case "delete_token":
                token = {"name": "spare", "role": "reader", "workspace": self.workspace}
                ids["id"] = API.send("POST", "/v1/tokens", token)["id"]
            case "delete_workspace":
                ids["workspace"] += "-empty"
                API.send("PUT", f"{place}-empty", {})
            case "lift_name_revocation":
                ids["name"] = "deploying"
            case "lift_revision_revocation":
                reason = {"reason": "It prints secrets."}
                API.send("PUT", f"{place}/revocations/revisions/{self.revision}", reason)
            case "list_deliveries":
                API.send("POST", f"{place}/webhooks/chat/test")
            case "list_reviews" | "review_version":
                ids["version"] = f"2.{next(NUMBERS)}"
                query = f"version={ids['version']}&activate=false"
                pack = archive({"debugging/SKILL.md": skill("debugging") + query.encode()})
                API.fetch(f"{place}/packs/team/versions?{query}", method="POST", body=pack)
            case "upload_difference":
                base = API.send("GET", f"{place}/packs/team/base")
                ids |= {"base": base["version"], "baseDigest": base["digest"]}
        return ids


# Reads share a fixture. Each other operation has its own, made again once it has been deleted.
SHARED = Fixture()
IDS: dict[str, dict[str, str]] = {}


def operation_of(case: Case) -> str:
    return str(case.operation.definition.raw["operationId"])


def with_urls(value: Any, callee: str, is_exact: bool) -> Any:
    """Each `url` becomes `callee`, or a path below it, so that no other host is ever named."""
    if not isinstance(value, dict):
        return value
    value = {key: with_urls(inner, callee, is_exact) for key, inner in value.items()}
    if isinstance(url := value.get("url"), str):
        value["url"] = callee if is_exact else f"{callee}/{quote(url, '', errors='replace')}"
    return value


@schemathesis.hook
def before_call(context: HookContext, case: Case, kwargs: dict[str, Any]) -> None:
    operation = operation_of(case)
    if operation not in IDS:
        fixture = SHARED if case.operation.method.upper() == "GET" else Fixture()
        IDS[operation] = fixture.ids(operation, case.operation.path)

    # The choice depends on the request alone, so that a seed repeats. Examples are left whole, and
    # a quarter of the rest keep one generated parameter.
    is_example = case.meta is not None and case.meta.phase.name.value == "examples"
    dice = zlib.crc32(ascii([case.path_parameters, case.query, case.body]).encode())
    names = sorted(case.path_parameters)
    if names and not is_example and dice % 4 == 0:
        del names[dice // 4 % len(names)]
    # Every fixture inherits from the root, so that has to stay empty.
    if case.path_parameters.get("workspace") == "default":
        names.append("workspace")
    real = {name: IDS[operation][name] for name in names if name in IDS[operation]}
    case.path_parameters = {**case.path_parameters, **real}
    if operation in UPLOADS and (is_example or dice % 3):
        case.body, case.media_type = UPLOADS[operation], "application/octet-stream"
        if operation == "upload_difference":
            base = {name: IDS[operation][name] for name in ["base", "baseDigest"]}
            # Generated options seldom pass together, so half of these go without.
            case.query = {**(case.query or {}), **base} if dice % 2 else base
    if operation in CALLEES:
        case.body = with_urls(case.body, CALLEES[operation], is_example or dice % 3 > 0)

    # With an invented value in one of these, the request is not HTTP and reaches no operation.
    for name in ["Content-Length", "Transfer-Encoding"]:
        case.headers.pop(name, None)


@schemathesis.hook
def after_call(context: HookContext, case: Case, response: Response) -> None:
    # Schemathesis also tries methods that a path does not have.
    if case.method.upper() != case.operation.method.upper():
        return
    operation = operation_of(case)
    if case.method.upper() == "DELETE" and response.status_code == 204:
        IDS.pop(operation, None)
    with open(os.environ["STATUS_LOG"], "a") as log:
        print(operation, response.status_code, file=log)
