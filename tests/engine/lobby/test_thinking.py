"""A bot's long thought comes back from a worker, to a table that may have changed meanwhile."""

import pytest

from engine.registry import GAMES
from engine.stand.game import LastStand


class Ponderous(LastStand):
    def thinks_long(self, level, view):
        return True


@pytest.fixture
def thoughts():
    return []


@pytest.fixture
async def saloon(open_saloon, thoughts):
    saloon = open_saloon(games={**GAMES, "stand": Ponderous()})

    def think(game, level, view, legal, done):
        thoughts.append(lambda: done(game.choose(level, view, legal, saloon.lobby.house.whim)))

    saloon.lobby.house.think = think
    return saloon


async def test_a_thought_that_another_move_has_overtaken_is_thought_again(saloon, thoughts):
    (ada,) = await saloon.table("ada", game="stand", bots=1)
    ada.answer()
    await saloon.wait()
    thoughts.pop()()
    await saloon.wait()
    assert ada.view.moves == 1
    thoughts.pop()()
    await saloon.wait()
    assert ada.view.moves == 2


async def test_a_stand_ins_thought_is_dropped_when_the_person_is_back(saloon, thoughts):
    ada, lin = await saloon.table("ada", "lin", game="stand")
    lin.end()
    await saloon.wait(30)
    lin = saloon.arrive("lin")
    thoughts.pop()()
    await saloon.wait()
    assert (ada.view.moves, lin.view.prompt.wait, thoughts) == (0, "arranging", [])


async def test_a_thought_that_ends_during_a_pause_plays_nothing_and_the_bot_wakes_with_the_game(saloon, thoughts):
    (ada,) = await saloon.table("ada", game="stand", bots=1)
    ada.end()
    thoughts.pop()()
    await saloon.wait()
    ada = saloon.arrive("ada")
    await saloon.wait()
    assert ada.view.moves == 0
    thoughts.pop()()
    await saloon.wait()
    assert ada.view.moves == 1


async def test_a_thought_that_outlives_its_table_wakes_nothing(saloon, thoughts):
    (ada,) = await saloon.table("ada", game="stand", bots=1)
    ada.leave()
    await saloon.wait(1)
    thoughts.pop()()
    assert (saloon.lobby.tables, saloon.clock.running) == ({}, 0)
