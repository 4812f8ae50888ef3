"""A table before its game."""

import re
import subprocess

import pytest

from tests.support.ui import SECRET, code_in


async def test_the_host_seats_bots_and_sets_their_level_and_the_options(harness):
    ada = await harness.regular("ada")
    await ada.does("n", "enter", "b", "b", "x")
    ada.click("normal").press("tab").move_to("Cards").press("left", "left")
    await ada.click("Side bets required").click("Open bets").does("s")
    (table,) = harness.lobby.tables.values()
    assert [chair.level for chair in table.seats] == [None, "expert"]
    assert "card 1 of 5" in ada.text()
    assert table.options == table.game.options_type(cards=5, side_bets_required=False, open_bets=True)


async def test_an_option_with_names_for_values_goes_round_them(harness):
    ada = await harness.regular("ada")
    ada.session.create("stand")
    await ada.does()
    for shown, value in (("one for all", "one_for_all"), ("none", "none"), ("dealt", "dealt")):
        assert re.search(f"Abilities +{shown}", await ada.move_to("Abilities").does("enter"))
        assert ada.session.table.options.abilities == value


async def test_a_click_on_either_arrow_of_an_amount_turns_it_and_digits_set_it(harness):
    ada = await harness.regular("ada")
    await ada.does("n", "enter")
    assert "◂ 5 ▸" in ada.click("◂ 7").click("◂ 6").text()
    assert "◂ 6 ▸" in ada.click("▸  │").text()
    await ada.type("12").does("enter")
    assert ada.session.table.options.cards == 12
    assert "Choose from 1 to" in await ada.type("99").does("enter")


async def test_only_the_host_changes_the_table(harness):
    ada = await harness.regular("ada")
    lin = await harness.regular("lin", f"join {code_in(await ada.does('n', 'enter'))}")
    assert "ada will start the game" in await lin.does("enter")
    assert "Only the host" in lin.click("Coach").text()
    await ada.does("q")
    assert lin.highlighted == "Start"


async def test_the_bell_tells_the_host_that_a_friend_has_sat_down_but_not_a_bot(harness):
    ada = await harness.regular("ada")
    code = code_in(await ada.does("n", "enter", "b"))
    assert not ada.navigator.take_bell()
    await harness.regular("lin", f"join {code}")
    assert ada.navigator.take_bell()


@pytest.mark.parametrize("length", [10, 44, 45, 48])
async def test_a_private_invitation_is_one_line_even_with_a_long_host(harness, length):
    ssh = f"ssh -t -p 22222 {'h' * length}"
    ada = await harness.regular("ada", ssh=ssh)
    await ada.press("n").move_to("Last Stand, private").does("enter", "i")
    invitation = f"{ssh} join {ada.session.table.code}"
    assert invitation in ada.text()
    assert ada.clipboard == invitation


@pytest.mark.parametrize("length", [49, 63, 64, 79, 170])
async def test_an_invitation_wider_than_the_window_is_still_one_command_to_a_shell(harness, length):
    ada = await harness.regular("ada", ssh=f"ssh -t -p 22222 {'h' * length}")
    await ada.press("n").move_to("Last Stand, private").does("enter")
    rows = ["".join(row.cells) for row in ada.rows()]
    first = next(y for y, row in enumerate(rows) if row.startswith("ssh "))
    last = next(y for y in range(first, len(rows)) if rows[y].startswith("─") or " watch " in rows[y])
    selected = "\n".join(rows[first:last])
    words = subprocess.run(["sh", "-c", f"echo {selected}"], capture_output=True, text=True, check=True).stdout
    assert words.split() == ["ssh", "-t", "-p", "22222", "h" * length, "join", ada.session.table.code]


async def test_a_guests_secret_is_shown_to_that_guest_alone(harness):
    ada = await harness.arrives("ada", guest=True)
    text = await ada.does("enter", "n", "enter")
    assert SECRET in text
    assert SECRET not in (await harness.regular("lin", f"join {code_in(text)}")).text()


async def test_a_quick_match_counts_down_and_then_bots_fill_the_table(harness):
    ada = await harness.regular("ada")
    assert "starting in 15 s" in await ada.does("m", "enter")
    lin = await harness.regular("lin", "quick")
    await harness.settle(5)
    assert ada.navigator.page.next_frame_in() <= 1.01
    await harness.settle(10)
    assert lin.session.table is ada.session.table
    assert [chair.kind for chair in ada.session.table.seats] == ["account", "account", "bot", "bot"]
    assert ada.session.table.status == "playing"


async def test_enter_skips_the_wait_of_a_quick_match_and_k_stops_the_countdown(harness):
    ada = await harness.regular("ada")
    await ada.does("m", "s", "k")
    await harness.settle(60)
    assert "waiting for players" in ada.text()
    await ada.does("q", "m", "enter", "enter")
    assert ada.session.table.status == "playing"


async def test_someone_watching_a_full_table_is_told_why_they_cannot_sit(harness):
    ada = await harness.regular("ada")
    code = code_in(await ada.does("n", "down", "enter", "b", "b", "b"))
    kim = await harness.regular("kim", f"watch {code}")
    assert "Every seat is taken" in await kim.does("enter")
    assert kim.session.seat_state is None


async def test_lucky_words_go_into_the_record(harness):
    ada = await harness.regular("ada")
    await ada.does("n", "enter")
    await ada.press("w").type("clover").does("enter", "s")
    assert ada.session.table.live_match.move_queue.record.seats[0].words == "clover"


async def test_the_table_is_told_when_company_turns_the_coach_off(harness):
    ada = await harness.regular("ada")
    ada.session.create("chance")
    await harness.settle()
    assert "the coach is off" not in ada.text()
    await harness.regular("lin", f"join {ada.session.table.code}")
    assert "the coach is off" in ada.text()


async def test_a_spectator_is_told_that_the_players_will_not_hear(harness):
    ada = await harness.regular("ada", "play chance")
    kim = await harness.regular("kim", "watch")
    assert "To the other spectators" in await kim.does("t")
    assert "To the other spectators" not in await ada.does("t")
