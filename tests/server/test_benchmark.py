"""The benchmark's probe reaches into the screens, so a change there could leave it measuring nothing."""

from tests.bench.room import shapes
from tests.bench.room.clients import PATIENCE
from tests.support.ssh_client import until


async def test_every_key_of_a_table_of_four_is_answered_by_a_marked_frame():
    tally = shapes.Tally()
    async with shapes.last_call("--pace", "instant") as server, shapes.playing(server.port, tally, 4, think=0.01):
        await until(lambda: len(tally.answers) >= 20)
        reading = await server.read()

    assert PATIENCE not in tally.answers
    assert reading.news is not None
