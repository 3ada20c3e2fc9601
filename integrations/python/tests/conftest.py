import pytest
import skillhold
from proxy import Proxy
from world import World, stock

from server import Server


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        stock(server)
        yield server


@pytest.fixture
def world(server):
    return World(server)


@pytest.fixture
def proxy(world, monkeypatch):
    """Also points the package's defaults at itself."""
    with Proxy(world.server.api.url) as proxy:
        monkeypatch.setenv("SKILLHOLD_URL", proxy.url)
        monkeypatch.setenv("SKILLHOLD_TOKEN", world.token)
        monkeypatch.setenv("SKILLHOLD_WORKSPACE", world.workspace)
        yield proxy


@pytest.fixture
def client(proxy):
    with skillhold.Client(retries=1) as client:
        yield client


@pytest.fixture
def anyio_backend():
    return "asyncio"
