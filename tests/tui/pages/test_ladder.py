"""The ladder, and what the lobby shows of the room's games."""

from random import Random

import pytest

from engine.game import Refused
from engine.registry import GAMES
from tests.support.lobby import LobbyHarness
from tests.support.ui import old_record


async def play_well(view, session, settle):
    """To the end of the game."""
    rng = Random(0)
    while not (table := view()).result:
        if table.prompt:
            session.act(table.prompt.id, GAMES[table.game].choose("normal", table.position, table.legal, rng))
        await settle(0 if table.prompt else 1)
    return table.seat in table.result.winners


@pytest.mark.parametrize("game", GAMES)
async def test_a_win_climbs_a_rung_which_the_profile_shows_and_no_rating_follows(game, harness):
    ada, title = await harness.regular("ada"), GAMES[game].title
    assert "not begun" in await ada.does("k")
    assert "Rung 8: 3 expert bots" in await ada.does(title.split()[1][0].lower())
    assert "Climb rung 1 first." in await ada.does("down", "enter")
    assert "rung 1" in await ada.does("up", "enter")
    table = ada.navigator.base.table
    assert not table.coach and [seat.level for seat in table.seats] == [None, "easy"]
    while not await play_well(lambda: ada.navigator.base.table, ada.session, harness.settle):
        assert [stats.rung for stats in ada.session.account.stats()] == [0]
        ada.session.rematch()
        await harness.settle()
    await harness.settle(5)
    assert "Rung 1 climbed." in ada.text()
    await harness.settle(1)
    assert "rung 2" in await ada.does("k")
    assert [seat.level for seat in ada.navigator.base.table.seats] == [None, "easy", "easy"]
    ada.session.leave()
    assert f"{title} ladder: rung 1 of 8 climbed." in await ada.does("p")
    assert [(stats.rung, stats.standing) for stats in ada.session.account.stats()] == [(1, None)]


async def test_no_rung_is_skipped_and_a_ladder_game_survives_a_restart(tmp_path):
    room = LobbyHarness(tmp_path)
    ada = room.arrive("ada")
    for rung, why in ((2, "Climb rung 1 first"), (0, "rungs 1 to 8"), (9, "rungs 1 to 8")):
        with pytest.raises(Refused, match=why):
            ada.play_rung("stand", rung)
    ada.play_rung("stand", 1)
    await room.wait()
    await room.restart()
    ada = room.arrive("ada")
    await room.wait()
    assert ada.view.rung == 1
    while not await play_well(lambda: ada.view, ada, room.wait):
        ada.rematch()
        await room.wait()
    assert [stats.rung for stats in ada.account.stats()] == [1]
    await room.close()


async def test_the_lobby_follows_the_live_game_and_lists_only_public_results(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    await harness.remembers(old_record("chance"), lin, private=True, id="aaaaaaaaaaaa")
    public = await harness.remembers(old_record("stand"), lin)
    await lin.does("c")
    await harness.settle(3)
    assert "● Last Chance: lin, " in ada.text() and "Last Stand: " in ada.line_with(" beat ")
    assert [result.id for result in ada.navigator.base.view.results] == [public.id]
    first = ada.navigator.base.view.live.latest
    for _ in range(8):
        await lin.does("enter")
        await harness.settle(1)
    await harness.settle(3)
    latest = ada.navigator.base.view.live.latest
    assert first != latest and latest[:30] in ada.text()
    assert latest in [entry.text for entry in lin.navigator.base.table.log]
    assert "replay" in (await ada.does("e", "down", "enter")).lower()
    await ada.does("escape", "up", "enter")
    assert ada.navigator.base.table.code == lin.navigator.base.table.code


@pytest.mark.parametrize(
    ("go_on", "rung"),
    [
        (lambda ada, lin: ada.rematch(), 1),
        (lambda ada, lin: ada.rematch("chance"), 0),
        (lambda ada, lin: (ada.hosting().set_up_next_game(), ada.start()), 0),
        (lambda ada, lin: (lin.membership().join_queue(), ada.rematch(), ada.start()), 0),
    ],
    ids=["rematch", "another game", "set up afresh", "in company"],
)
async def test_only_a_plain_rematch_is_still_for_the_rung(tmp_path, go_on, rung):
    room = LobbyHarness(tmp_path)
    ada, lin = room.arrive("ada"), room.arrive("lin")
    ada.play_rung("stand", 1)
    await room.wait()
    lin.watch(ada.view.code)
    await room.play(ada)
    go_on(ada, lin)
    await room.wait()
    assert (ada.view.status, ada.view.rung) == ("playing", rung)
    await room.close()
