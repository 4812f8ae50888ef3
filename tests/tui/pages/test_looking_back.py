"""History, replays, reviews, the profile and the leaderboard."""

import pytest
from msgspec.structs import replace

from engine.game import Review
from tests.support.store_builders import one_move_each, settle_ratings
from tests.support.ui import old_record
from tui.render.lines import words_of
from tui.widgets.chart import draw_chart


async def in_a_replay(harness, game="chance"):
    ada = await harness.regular("ada")
    record = await harness.remembers(old_record(game), ada)
    await ada.does("h", "enter")
    return ada, record


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_an_old_match_steps_forwards_and_back_to_the_very_same_screen(harness, game):
    ada, record = await in_a_replay(harness, game)
    third = await ada.does("right", "right", "right")
    assert await ada.does("right") != third
    assert await ada.does("left") == third
    end = await ada.does("l")
    assert f"move {len(record.moves)} of {len(record.moves)}" in end
    assert "Game over" in end
    assert "move 0 of" in await ada.does("f", "left")


async def test_a_replay_plays_by_itself_until_it_is_paused_or_closed(harness):
    ada, _ = await in_a_replay(harness)
    ada.press("p")
    await harness.settle(10)
    paused = await ada.does("p")
    assert ada.navigator.page.table.moves > 2
    await harness.settle(10)
    assert ada.text() == paused
    await ada.does("p", "q")
    assert harness.clock.running == 0


async def test_the_review_charts_every_player_and_tells_luck_from_decisions(harness):
    ada, record = await in_a_replay(harness)
    ada.size = (120, 40)
    text = await ada.does("v")
    for seat in record.seats:
        assert f"{seat.name}: " in text
        assert "$" in ada.line_with(f"│ {seat.name} ")
    assert "luck" in text


def test_the_chart_draws_all_players_on_one_scale_and_nothing_for_nothing():
    review = Review("Chips", "$", ((400, 700), (400, 0)), ())
    lines = draw_chart((review, ("ada", "lin"), (0, 1), False), 21, 4)
    assert [words_of(line) for line in lines[1:3]] == ["│ ada ▄▄▄▄▇▇▇▇ $700 │", "│ lin ▄▄▄▄       $0 │"]


async def test_a_game_called_off_before_any_move_can_be_replayed_and_reviewed(harness):
    ada = await harness.regular("ada")
    await ada.does("n", "enter")
    lin = await harness.regular("lin", f"join {ada.session.table.code}")
    await ada.does("s")
    harness.lobby.close_table(ada.session.table)
    await harness.settle(1)
    assert "Nobody wins" in await lin.does("v")
    assert "move 0 of 0" in await lin.does("escape", "p", "right", "p")


async def test_a_record_that_stops_making_sense_is_replayed_as_far_as_it_goes(harness):
    ada, record = await harness.regular("ada"), old_record("chance")
    await harness.remembers(
        record,
        ada,
        moves=(*record.moves[:5], replace(record.moves[5], action={"type": "bid", "amount": 7}), *record.moves[6:]),
    )
    assert "move 5 of" in await ada.does("h", "enter", "l", "p")
    await harness.settle(10)
    assert harness.clock.running == 0


async def test_a_private_match_opens_by_its_id_only_for_those_who_played(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    record = await harness.remembers(old_record("chance"), ada, private=True)
    assert "that you may see" in await lin.press("h").click("Replay by id").type(record.id).does("enter")
    assert "replay · move 0" in await ada.press("h").click("Replay by id").type(record.id).does("enter")


async def test_an_empty_history_says_so_and_enter_goes_back(harness):
    ada = await harness.regular("ada")
    assert "not finished a game yet" in await ada.does("h")
    assert "Quick match" in await ada.does("enter")


async def test_a_long_history_goes_on_in_earlier_games(harness):
    ada, record = await harness.regular("ada"), replace(old_record("chance"), moves=())
    for number in range(52):
        await harness.remembers(record, ada, id=f"match{number}", ending=replace(record.ending, at=number * 86400))
    ada.press("h", "end", "up", "up")
    assert ada.highlighted == "Earlier games"
    text = await ada.does("enter")
    assert [line[4:14] for line in text.splitlines() if "1970" in line] == ["1970-01-02", "1970-01-01"]


async def test_the_leaderboard_scrolls_to_the_last_and_agrees_with_the_profile(harness):
    members = [await harness.regular(f"player{letter}") for letter in "abcdefghjkmnpqrstuvw"]
    record = replace(old_record("chance"), moves=one_move_each(2), rated=True)
    for number in range(0, len(members), 2):
        await harness.remembers(record, *members[number : number + 2], id=f"match{number}")
    settle_ratings(harness.folder)
    last = harness.store.leaderboard("chance", 50)[-1]
    me = next(member for member in members if member.session.person.name == last.name)
    assert f"you {last.rating:,}" in await me.does("b")
    assert "▸20" not in me.text()
    assert last.name in me.press("pagedown").line_with("▸20")
    assert f"{last.rating:,}" in me.press("escape", "p").line_with("Last Chance")
