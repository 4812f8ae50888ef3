import pytest

from engine.lobby.tables.time_control import TimeControl
from server.app import Server, ServerConfig
from tests.support.app_driver import close_drivers
from tests.support.ssh_client import open_terminal


@pytest.fixture
async def start_server(tmp_path):
    """Opens whole servers in the test's own loop. `server.open_terminal(...)` connects a terminal."""
    servers, terminals = [], []

    async def start_server(clock=None, **config):
        server = Server(
            ServerConfig(tmp_path / "data", tmp_path / "keys", **{"time_control": TimeControl(pace=0), **config}), clock
        )
        servers.append(server)
        await server.open()

        async def connect(*arguments, **options):
            terminals.append(await open_terminal(server.port, *arguments, **options))
            return terminals[-1]

        server.open_terminal = connect
        return server

    yield start_server
    for terminal in terminals:
        terminal.drop()
    for server in servers:
        await server.close()


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture(autouse=True)
def _close_driven_apps():
    yield
    close_drivers()
