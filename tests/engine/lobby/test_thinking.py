"""A bot's long thought comes back from a worker, to a table that may have changed meanwhile."""

import pytest

from engine.registry import GAMES
from engine.stand.game import LastStand


class AlwaysThinksLong(LastStand):
    def thinks_long(self, level, view):
        return True


@pytest.fixture
def thoughts():
    return []


@pytest.fixture
async def harness(open_harness, thoughts):
    harness = open_harness(games={**GAMES, "stand": AlwaysThinksLong()})

    def think(game, level, view, legal, done):
        thoughts.append(lambda: done(game.choose(level, view, legal, harness.lobby.context.rng)))

    harness.lobby.context.run_bot = think
    return harness


async def test_a_thought_that_another_move_has_overtaken_is_thought_again(harness, thoughts):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.answer()
    await harness.wait()
    thoughts.pop()()
    await harness.wait()
    assert ada.view.moves == 1
    thoughts.pop()()
    await harness.wait()
    assert ada.view.moves == 2


async def test_a_stand_ins_thought_is_dropped_when_the_person_is_back(harness, thoughts):
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.end()
    await harness.wait(30)
    lin = harness.arrive("lin")
    thoughts.pop()()
    await harness.wait()
    assert (ada.view.moves, lin.view.prompt.wait, thoughts) == (0, "arranging", [])


async def test_a_thought_that_ends_during_a_pause_plays_nothing_and_the_bot_wakes_with_the_game(harness, thoughts):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.end()
    thoughts.pop()()
    await harness.wait()
    ada = harness.arrive("ada")
    await harness.wait()
    assert ada.view.moves == 0
    thoughts.pop()()
    await harness.wait()
    assert ada.view.moves == 1


async def test_a_thought_that_outlives_its_table_wakes_nothing(harness, thoughts):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.leave()
    await harness.wait(1)
    thoughts.pop()()
    assert (harness.lobby.tables, harness.clock.running) == ({}, 0)
