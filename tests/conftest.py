import pytest

from engine.lobby.tables.time_control import TimeControl
from server.app import Server, ServerConfig
from tests.support.ssh_client import open_terminal


@pytest.fixture
async def open_room(tmp_path):
    """Opens whole servers in the test's own loop. `room.visit(...)` connects a terminal."""
    rooms, terminals = [], []

    async def open_room(clock=None, **plan):
        room = Server(
            ServerConfig(tmp_path / "data", tmp_path / "keys", **{"time_control": TimeControl(pace=0), **plan}), clock
        )
        rooms.append(room)
        await room.open()

        async def visit(*arguments, **options):
            terminals.append(await open_terminal(room.port, *arguments, **options))
            return terminals[-1]

        room.visit = visit
        return room

    yield open_room
    for terminal in terminals:
        terminal.drop()
    for room in rooms:
        await room.close()


@pytest.fixture
async def room(open_room):
    return await open_room()
