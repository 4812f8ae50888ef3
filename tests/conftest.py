import pytest

from engine.lobby.clock import Timing
from server.room import Plan, Room
from tests.guests import open_terminal


@pytest.fixture
async def open_room(tmp_path):
    """Opens whole servers in the test's own loop. `room.visit(...)` connects a terminal."""
    rooms, terminals = [], []

    async def open_room(clock=None, **plan):
        room = Room(Plan(tmp_path / "data", tmp_path / "keys", **{"timing": Timing(pace=0), **plan}), clock)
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
