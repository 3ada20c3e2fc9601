"""Holds each route, parameter and field that the package uses against the OpenAPI document."""

import json
import re

import pytest
import skillhold
from jsonschema import Draft202012Validator
from proxy import Proxy
from pydantic import TypeAdapter
from skillhold import _routes
from skillhold._replies import Problem
from skillhold._transport import block
from world import World, wait_for

from server import ROOT

TEXT = (ROOT / "openapi/openapi.json").read_text()
ROUTES = [one for one in vars(_routes).values() if isinstance(one, _routes.Route)]
# The document cannot say that these are present with `render=true`, and without `namesOnly`.
ASKED_FOR = {"Catalog.rendered", "Skill.rendered", "Found.hits[].description"}


@pytest.fixture(scope="module")
def requests(server):
    """What the package sends when each of its calls is made, with every option."""
    world = World(server)
    world.send("PUT", f"{world.place}/capabilities/stages/review", {"skills": []})
    assignment = {"objective": "Fix it.", "metadata": {"ticket": 7}}
    with (
        Proxy(server.api.url) as proxy,
        skillhold.Client(proxy.url, token=world.token) as client,
        client.delegate(
            "coder",
            stage="review",
            run="tour",
            session_id="tour-1",
            on_behalf_of="ada",
            available_mcp_servers=["github"],
            fail_on=["catalog_large"],
            lease_seconds=4,
            token_ttl_seconds=600,
            experiments=False,
            **assignment,
        ) as worker,
    ):
        worker.catalog()
        worker.search("docs", limit=3)
        worker.load("docs")
        worker.files("docs")
        worker.read("debugging", "scripts/run.sh")
        with worker.child(skills=["docs"], **assignment):
            pass
        with pytest.raises(KeyError), worker.child(agent="coder"):
            raise KeyError
        worker.set_outcome(success=True, scores={"tests": 1}, note="Fine.")
        worker.activity()
        worker.arms()
        block(worker._inner._report_from_host("stray", "user"))
        block(worker._inner._caller.call(_routes.PLUGIN, id=worker.id))
        wait_for(lambda: proxy.seen("/heartbeat"))
    return proxy.requests


def check(document, requests):
    unused = set(ROUTES)
    for request in requests:
        [route] = [one for one in ROUTES if fits(one, request)]
        unused.discard(route)
        operation = document["paths"].get(route.template, {}).get(route.method.lower())
        assert operation, f"There is no {route.method} {route.template}"
        check_request(document, operation, request)
        for status, reply in operation["responses"].items():
            if status.startswith("2") and route.reply is not bytes:
                check_reply(document, reply["content"]["application/json"]["schema"], route.reply)
    check_reply(document, {"$ref": "#/components/schemas/Problem"}, Problem)
    assert not unused, "Call every route in `requests`"


def fits(route, request):
    pattern = re.sub(r"\{\w+\}", "[^/]+", route.template.replace("{path}", ".+"))
    return route.method == request.method and re.fullmatch(pattern, request.url.path)


def check_request(document, operation, request):
    def validate(value, schema):
        errors = Draft202012Validator(document | schema).iter_errors(value)
        assert not [error.message for error in errors]

    known = {(one["in"], one["name"].lower()): one for one in operation["parameters"]}
    plain = {"host", "authorization", "content-type", "content-length"}
    sent = {("header", name): value for name, value in request.headers.items() if name not in plain}
    sent |= {("query", name.lower()): value for name, value in request.url.params.items()}
    for key, value in sent.items():
        assert key in known, f"There is no parameter {key}"
        schema = known[key]["schema"]
        validate(value if "string" in schema["type"] else json.loads(value), schema)
    assert all(key in sent for key in known if known[key].get("required") and key[0] != "path")
    body = operation.get("requestBody")
    assert bool(body) == bool(request.content)
    if body:
        validate(json.loads(request.content), body["content"]["application/json"]["schema"])


def check_reply(document, schema, kind):
    """Whatever the document lets the server send must be something that the package can read."""
    reader = TypeAdapter(kind).json_schema()

    def compare(ours, theirs, place):
        ours, theirs = flatten(ours, reader), flatten(theirs, document)
        kinds = theirs["type"] - {"null"} if place in ASKED_FOR else theirs["type"]
        assert kinds <= ours["type"], f"{place} has another type"
        for name, field in ours["properties"].items():
            assert name in theirs["properties"], f"There is no {place}.{name}"
            if name in ours["required"] and f"{place}.{name}" not in ASKED_FOR:
                assert name in theirs["required"], f"{place}.{name} may be absent"
            compare(field, theirs["properties"][name], f"{place}.{name}")
        if "items" in ours:
            compare(ours["items"], theirs["items"], f"{place}[]")

    compare(reader, schema, kind.__name__)


def flatten(schema, document):
    """One schema in place of references and combinations."""
    if "$ref" in schema:
        target = document
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        return flatten(target, document)
    kinds = schema.get("type", [])
    flat = schema | {
        "type": {kinds} if isinstance(kinds, str) else set(kinds),
        "required": set(schema.get("required", [])),
        "properties": dict(schema.get("properties", {})),
    }
    for part in [*schema.get("allOf", []), *schema.get("anyOf", []), *schema.get("oneOf", [])]:
        for key in "type", "required", "properties":
            flat[key] |= flatten(part, document)[key]
    return flat


def test_the_package_keeps_to_the_document(requests):
    check(json.loads(TEXT), requests)


@pytest.mark.parametrize(
    "name",
    [
        "/v1/delegations/{id}/heartbeat",
        "render",
        "Idempotency-Key",
        "leaseSeconds",
        "hint",
        "token",
    ],
)
def test_the_check_notices_what_leaves_the_document(requests, name):
    with pytest.raises(AssertionError, match=f"(?i){re.escape(name)}"):
        check(json.loads(TEXT.replace(f'"{name}"', '"renamed"')), requests)
