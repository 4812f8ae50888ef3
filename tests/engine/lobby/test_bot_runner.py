"""A bot's long request comes back from a worker, to a table that may have changed meanwhile."""

import pytest

from engine.registry import GAMES
from engine.stand.game import LastStand


class AlwaysThinksLong(LastStand):
    def thinks_long(self, level, view):
        return True


@pytest.fixture
def requests():
    return []


@pytest.fixture
async def harness(open_harness, requests):
    harness = open_harness(games={**GAMES, "stand": AlwaysThinksLong()})

    def run_bot(game, level, view, legal, done):
        requests.append(lambda: done(game.choose(level, view, legal, harness.lobby.context.rng)))

    harness.lobby.context.run_bot = run_bot
    return harness


async def test_a_thought_that_another_move_has_overtaken_is_thought_again(harness, requests):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.answer()
    await harness.wait()
    requests.pop()()
    await harness.wait()
    assert ada.view.moves == 1
    requests.pop()()
    await harness.wait()
    assert ada.view.moves == 2


async def test_a_stand_ins_thought_is_dropped_when_the_person_is_back(harness, requests):
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.end()
    await harness.wait(30)
    lin = harness.arrive("lin")
    requests.pop()()
    await harness.wait()
    assert (ada.view.moves, lin.view.prompt.wait, requests) == (0, "arranging", [])


async def test_a_bots_choice_that_arrives_during_a_pause_plays_nothing_and_the_bot_resumes_with_the_game(
    harness, requests
):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.end()
    requests.pop()()
    await harness.wait()
    ada = harness.arrive("ada")
    await harness.wait()
    assert ada.view.moves == 0
    requests.pop()()
    await harness.wait()
    assert ada.view.moves == 1


async def test_a_bots_choice_that_outlives_its_table_does_nothing(harness, requests):
    (ada,) = await harness.table("ada", game="stand", bots=1)
    ada.leave()
    await harness.wait(1)
    requests.pop()()
    assert (harness.lobby.tables, harness.clock.running) == ({}, 0)
