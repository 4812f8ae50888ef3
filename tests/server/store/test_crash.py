from random import Random

import pytest

from engine.game import Refused
from tests.server.store.busy_room import busy_room, check_holds
from tests.support.store_builders import sql


async def test_a_killed_process_loses_nothing_that_it_called_safe_and_its_lock_dies_with_it(open_store, folder):
    rng, lines = Random(1), []
    for life in "abc":
        with busy_room(folder, life) as room:
            lines += [room.stdout.readline() for _ in range(rng.randrange(100, 400))]
            with pytest.raises(Refused, match="Another Last Call server"):
                open_store()
            room.kill()
            lines += room.stdout.readlines()
        store = open_store()
        check_holds(store, lines)
        await store.close()
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
