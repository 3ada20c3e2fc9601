"""The official Python MCP client lists, loads and verifies, and the activity shows what it did."""

import asyncio
import base64
from urllib.error import HTTPError

import mcp_types as types
from library import (
    AWKWARD_PATHS,
    BINARY,
    CATALOG,
    OUTSIDE_CATALOG,
    delegate,
    end,
    refused_workers,
    stock,
    timeline,
)
from mcp import Client, ClientSession, MCPError
from mcp.client.oauth import AuthorizationRequiredError, BearerAuth
from mcp.client.streamable_http import streamable_http_client
from mcp.extensions.skills.client import SkillsClientExtension

from server import Api, Server

TOOLS = ["skill", "skill_search", "skill_load", "skill_ref"]
# The client's mode, and the protocol version that it leads to.
MODES = {"auto": "2026-07-28", "legacy": "2025-11-25"}
OLDEST_VERSION = "2025-06-18"


def connect(url, token=None, mode="auto"):
    auth = BearerAuth(token) if token else None
    return Client(f"{url}/mcp", auth=auth, mode=mode, extensions=[SkillsClientExtension()])


def by_bearer_token(server, worker, mode):
    return connect(server.api.url, worker.token, mode)


def by_worker_url(_, worker, mode):
    return connect(worker.url, mode=mode)


async def call(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == fails, result
    [content] = result.content
    return base64.b64decode(content.resource.blob) if content.type == "resource" else content.text


async def refusal(attempt):
    """The error that the server answered with."""
    try:
        await attempt
    except* (MCPError, AuthorizationRequiredError) as errors:
        error = errors
        while isinstance(error, ExceptionGroup):
            [error] = error.exceptions
    else:
        raise AssertionError("it was not refused")
    return error


async def check_token_is_refused(worker, attempt):
    """For a worker URL the client hides the HTTP status, so that is asked for apart."""
    await refusal(attempt)
    try:
        Api(worker.url, worker.token).send("POST", "/mcp", {})
    except HTTPError as error:
        assert error.code == 401, error
    else:
        raise AssertionError("the token still works")


async def use_extension(client):
    """Returns the events that this should leave."""
    skills, events = client.extension(SkillsClientExtension), []
    listed = (await skills.list_skills()).skills
    assert [skill.name for skill in listed] == list(CATALOG), listed
    for skill in listed:
        assert len(skill.resources) == len(CATALOG[skill.name]), skill
        assert (await skills.get_skill(skill.uri)).skill == skill
        for path, content in CATALOG[skill.name].items():
            # The client checks the size, the digest and the frontmatter against the listing.
            assert (await skills.read_file(skill, path)).content == content, path
            events.append(("load" if path == "SKILL.md" else "read", skill.name, path, True))

    children = (await skills.read_directory("skill://awkward-paths/notes")).resources
    notes = {path for path in CATALOG["awkward-paths"] if path.startswith("notes/")}
    assert {f"notes/{child.name}" for child in children} == notes, children

    error = await refusal(client.read_resource("skill://not-granted/SKILL.md"))
    # The protocol had a code of its own for this until 2026.
    not_found = -32002 if client.protocol_version < "2026" else types.INVALID_PARAMS
    assert error.code == not_found, error
    return [*events, ("load", "not-granted", "SKILL.md", False)]


async def use_tools(client):
    """Returns the events that this should leave."""
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == TOOLS
    named = [name for name in CATALOG | OUTSIDE_CATALOG if f"`{name}`" in tools[0].description]
    assert named == list(CATALOG), tools[0].description

    assert "Body of plain." in await call(client, "skill", name="plain")
    found = await call(client, "skill_search", query="theodolite")
    assert "`on-demand`" in found and "not-granted" not in found, found
    both = await call(client, "skill_load", names=["on-demand", "windows"])
    assert "Body of on-demand." in both and "Body of windows." in both, both
    events = [("load", "plain", None, True), ("search", None, None, True)]
    events += [("load", name, None, True) for name in ["on-demand", "windows"]]

    files = CATALOG["awkward-paths"]
    listing = await call(client, "skill_ref", name="awkward-paths", list=True)
    assert {line.rpartition(" (")[0] for line in listing.splitlines()} == set(files), listing
    for path in [*AWKWARD_PATHS, BINARY]:
        content = await call(client, "skill_ref", name="awkward-paths", path=path)
        assert content == (files[path] if path == BINARY else files[path].decode()), path
        events.append(("read", "awkward-paths", path, True))

    for name in ["not-granted", "users-only"]:
        assert "Body of" not in await call(client, "skill", fails=True, name=name)
        events.append(("load", name, None, False))
    return events


async def check_worker(server, connect, mode):
    worker = delegate(server)
    async with connect(server, worker, mode) as client:
        assert client.protocol_version == MODES[mode]
        expected = await use_extension(client) + await use_tools(client)
        recorded = timeline(server, worker)
        assert recorded == expected, (recorded, expected)
        activity = server.api.send("GET", f"{worker.place}/activity")
        assert activity["loadedSkillNames"] == sorted([*CATALOG, "on-demand"]), activity

        end(server, worker)
        await check_token_is_refused(worker, client.call_tool("skill", {"name": "plain"}))


async def check_oldest_version(server):
    """`Client` never offers this version, so the handshake is made one level down."""
    async with (
        streamable_http_client(f"{delegate(server).url}/mcp") as streams,
        ClientSession(*streams) as session,
    ):
        offer = types.InitializeRequestParams(
            protocol_version=OLDEST_VERSION,
            capabilities=types.ClientCapabilities(),
            client_info=types.Implementation(name="check", version="1"),
        )
        request = types.InitializeRequest(params=offer)
        session.adopt(await session.send_request(request, types.InitializeResult))
        await session.send_notification(types.InitializedNotification())
        assert session.protocol_version == OLDEST_VERSION
        await use_tools(session)


async def check_live_library(server):
    token = server.run("token", "create", "host", "--role", "reader")["token"]
    async with connect(server.api.url, token) as client:
        assert "`not-granted`" in await call(client, "skill_search", query="theodolite")
        loaded = await call(client, "skill_load", name="not-granted", pack="samples")
        assert "Body of not-granted." in loaded, loaded
        skills = client.extension(SkillsClientExtension)
        assert (await skills.list_skills()).skills == []
        skill = (await skills.get_skill("skill://plain/SKILL.md")).skill
        assert (await skills.read_file(skill)).content == CATALOG["plain"]["SKILL.md"]


async def list_tools(connection):
    async with connection as client:
        return await client.list_tools()


async def main(server):
    refused = refused_workers(server)
    for connect in [by_bearer_token, by_worker_url]:
        for mode, version in MODES.items():
            await check_worker(server, connect, mode)
            for worker in refused.values():
                await check_token_is_refused(worker, list_tools(connect(server, worker, mode)))
            print(f"mcp: {version} {connect.__name__.replace('_', ' ')}; bad tokens are refused")
    await check_oldest_version(server)
    await check_live_library(server)
    print(f"mcp: {OLDEST_VERSION}, and the live library")


with Server() as server:
    stock(server)
    asyncio.run(main(server))
