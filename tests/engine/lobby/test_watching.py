"""The exhibition, staying on the best game, the commentary, and picking a winner."""

import gc
import weakref

import pytest

from engine.analysis import analysis_of, chance_text
from engine.game import Refused
from engine.lobby.tables.commentary import swing_line
from engine.lobby.views import EXHIBITION
from engine.lobby.watching.best_game import MOVE_ON_SECONDS
from engine.registry import GAMES


def spectator(harness, name="kim", code=None):
    viewer = harness.arrive(name)
    viewer.watch(code)
    return viewer


async def test_in_an_empty_room_experts_play_one_game_after_another_and_nothing_is_kept(harness):
    kim = spectator(harness)
    first = kim.view
    assert (first.code, first.status, first.rated) == (EXHIBITION, "playing", False)
    assert {seat.level for seat in first.seats} == {"expert"}
    assert (harness.lobby.listings(), harness.lobby.tables) == ([], {})
    await harness.play(kim)
    assert kim.view.result.winners
    await harness.wait(MOVE_ON_SECONDS + 1)
    assert (kim.view.code, kim.view.status) == (EXHIBITION, "playing")
    assert kim.view.game != first.game
    assert harness.store.record(first.match_id, None) is None
    assert list(harness.store.stored_tables()) == []
    assert harness.lobby.context.moves_played == 0
    assert not [event for event, _ in harness.events if event.startswith("match_")]


async def test_the_exhibition_is_shared_and_is_freed_with_its_last_spectator(harness):
    kim, lin = spectator(harness), spectator(harness, "lin", "Exhibition")
    await harness.wait(5)
    assert kim.view is lin.view
    kim.leave()
    moves = lin.view.moves
    await harness.wait(10)
    assert lin.view.moves > moves
    table = weakref.ref(lin.session.table)
    gc.disable()
    try:
        lin.end()
        await harness.wait(10)
        assert table() is None
    finally:
        gc.enable()


async def test_a_live_game_takes_over_from_the_exhibition_except_for_those_who_chose_it_or_made_a_pick(harness):
    crowd = [spectator(harness, f"fan{number}") for number in range(45)]
    chose, picked = spectator(harness, "eve", EXHIBITION), spectator(harness, "max")
    picked.pick_winner(0)
    ada, _ = await harness.table("ada", "lin")
    assert {viewer.view.code for viewer in crowd} == {ada.view.code}
    assert chose.view.code == picked.view.code == EXHIBITION


async def test_watch_takes_the_game_with_most_people_and_moves_on_when_it_ends_unless_a_code_was_given(harness):
    (solo,) = await harness.table("bob", bots=1)
    ada, lin = await harness.table("ada", "lin", cards=1)
    kim, eve, reader = spectator(harness), spectator(harness, "eve", ada.view.code), spectator(harness, "max")
    await harness.play(ada, lin)
    reader.stay()
    await harness.wait(MOVE_ON_SECONDS - 1)
    assert kim.view.result
    await harness.wait(2)
    assert kim.view.code == solo.view.code
    assert eve.view.code == reader.view.code == ada.view.code
    solo.go_to_lobby()
    await harness.wait(MOVE_ON_SECONDS + 1)
    assert kim.view.code == EXHIBITION


async def test_nobody_is_moved_on_into_their_own_seat(harness):
    ada, lin = await harness.table("ada", "lin")
    ada.go_to_lobby()
    lin.go_to_lobby()
    ada.watch(None)
    lin.resume()
    await harness.wait(lin.view.time_control.reconnect_wait + 1)
    assert (lin.view.status, ada.view.code) == ("playing", EXHIBITION)


@pytest.mark.parametrize("game", GAMES)
async def test_commentary_is_worked_out_once_a_move_from_the_public_view_and_only_for_spectators(
    harness, monkeypatch, game
):
    analysis, asked = analysis_of(GAMES[game]), []
    real = analysis.win_chances
    monkeypatch.setattr(type(analysis), "win_chances", lambda _, view, **how: asked.append(view) or real(view, **how))
    ada, lin = await harness.table("ada", "lin", game=game)
    await harness.play(ada, lin, until=lambda: ada.view.moves >= 3)
    assert asked == []
    kim, eve, start = spectator(harness), spectator(harness, "eve"), ada.view.moves
    await harness.play(ada, lin, until=lambda: ada.view.moves >= 12)
    assert len(asked) == ada.view.moves - start + 1
    assert {view.seat for view in asked} == {None}
    assert kim.view is eve.view
    assert kim.view.commentary.chances == real(kim.view.position)
    assert ada.view.commentary is None


async def test_an_exhibition_shows_the_chances_that_were_fitted_to_experts(harness):
    kim = spectator(harness)
    analysis = analysis_of(GAMES[kim.view.game])
    while analysis.win_chances(kim.view.position) == analysis.win_chances(kim.view.position, among_experts=True):
        await harness.wait(1)
    assert kim.view.commentary.chances == analysis.win_chances(kim.view.position, among_experts=True)


async def test_a_big_swing_is_in_the_spectators_log_and_not_in_the_players(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    kim = spectator(harness)
    await harness.play(ada, lin, until=lambda: kim.view.result or kim.view.commentary.swing)
    assert kim.view.log[-1].text == kim.view.commentary.swing
    assert "Big swing" not in repr(ada.view)


@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        ((0.5, 0.5), (0.4, 0.6), ""),
        ((0.7, 0.3), (0.4, 0.6), "Big swing: lin climbs from 30% to 60% and leads."),
        ((0.8, 0.1, 0.1), (0.6, 0.2, 0.2), "Big swing: ada falls from 80% to 60%."),
    ],
)
def test_a_swing_names_whoever_it_did_most_to(before, after, line):
    assert swing_line(before, after, ("ada", "lin", "bob")) == line


async def test_a_pick_is_final_and_the_end_tells_everyone_who_called_it(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    fans = spectator(harness), spectator(harness, "eve")
    chances = fans[0].view.commentary.chances
    for seat, fan in enumerate(fans):
        with pytest.raises(Refused, match="still in the game"):
            fan.pick_winner(2)
        fan.pick_winner(seat)
    with pytest.raises(Refused, match="made your pick"):
        fans[0].pick_winner(1)
    with pytest.raises(Refused, match="Only a spectator"):
        ada.pick_winner(0)
    await harness.wait(1)
    assert fans[0].view.commentary.picks == (1, 1)
    await harness.play(ada, lin)
    (winner,) = ada.view.result.winners
    line = f"Called it, 1 of 2: {fans[winner].me.name} (at {chance_text(chances[winner])})."
    assert line in [entry.text for entry in ada.view.log]
    assert line in [entry.text for entry in fans[1].view.log]


async def test_the_lobbys_live_game_is_the_one_that_watch_goes_to(harness):
    (bo,) = await harness.table("bo", bots=1)
    spectator(harness, "fan", bo.view.code)
    ada, lin = await harness.table("ada", "lin")
    idle = harness.arrive("idle")
    assert idle.lobby_view.live.listing.code == spectator(harness).view.code == ada.view.code
    ada.go_to_lobby()
    lin.go_to_lobby()
    await harness.wait(1)
    assert idle.lobby_view.live.listing.code == spectator(harness, "late").view.code == bo.view.code
