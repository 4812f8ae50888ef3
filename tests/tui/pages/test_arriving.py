"""A first visit, by each way in, and the lessons that it is offered."""

import pytest

from tests.support.ui import SECRET, SSH, code_in
from tui.registry import GAME_UIS

OFFER = "Press L to learn a game"


async def test_enter_takes_the_name_offered_and_the_next_visit_does_not_ask(harness):
    ada = await harness.arrives("ada")
    assert "Your name: ada" in ada.text()
    assert "Play Last Chance" in await ada.does("enter")
    ada.navigator.end()

    again = (await harness.arrives("ada")).text()
    assert "Play Last Chance" in again
    assert "Your name" not in again
    assert OFFER not in again


async def test_typing_replaces_the_name_offered(harness):
    ada = await harness.arrives("ada")
    await ada.type("Zoë").does("enter")
    assert harness.store.account_of_key("SHA256:key-of-ada").name == "Zoë"


async def test_a_name_that_is_taken_is_refused_and_kept_for_another_try(harness):
    await harness.regular("lin")
    ada = await harness.arrives("ada")
    text = await ada.type("LIN").does("enter")
    assert "too like LIN" in text
    assert "Your name: LIN" in text
    assert "lobby" in await ada.type("da").does("enter")


async def test_the_lesson_stays_on_offer_while_the_highlight_is_on_playing(harness):
    ada = await harness.arrives("ada")
    await ada.does("enter")
    assert ada.highlighted == "Play Last Chance"
    assert OFFER in await ada.does("down", "o", "escape")


async def test_a_click_on_the_offer_leads_to_a_lesson_and_then_the_offer_goes(harness):
    ada = await harness.arrives("ada")
    await ada.does("enter")
    assert "lesson · step 1" in ada.click(OFFER).click("Last Stand").text()
    text = await ada.does("q")
    assert "Play Last Chance" in text
    assert OFFER not in text


async def test_a_first_visit_by_invitation_sits_down_at_once_and_can_set_its_name(harness):
    ada = await harness.regular("ada")
    lin = await harness.arrives("lin", f"join {code_in(await ada.does('n', 'enter'))}")
    assert "lin (you)" in lin.text()
    assert "n changes your name" in lin.text()
    text = await lin.press("n").type("Linnea").does("enter")
    assert "Linnea (you)" in text
    assert "Your name" not in text
    assert "Linnea" in ada.text()


async def test_a_first_visit_by_play_starts_at_once_and_is_offered_a_name_afterwards(harness):
    ada = await harness.arrives("ada", "play chance")
    assert "card 1 of 7" in ada.text()
    assert "the lobby has a short lesson" in ada.text()
    await ada.enters_until("Game over")
    assert "You are Adele from now on" in await ada.press("n").type("Adele").does("enter")


async def test_someone_who_walks_out_unnamed_is_offered_a_name_and_a_lesson_in_the_lobby(harness):
    ada = await harness.arrives("ada", "play stand")
    text = await ada.does("q", "y")
    assert OFFER in text
    assert "r rename" in text
    assert "r rename" not in await ada.does("r", "enter")


async def test_a_guest_is_shown_the_way_back_whole_or_told_where_it_is(harness):
    near = await harness.arrives("ada", "play chance", guest=True)
    assert f"Cut off? {SSH} rejoin {SECRET}" in near.text()

    ssh = "ssh -t -p 2222 games.department.example.org.uk"
    far = await harness.arrives("lin", "play chance", guest=True, ssh=ssh)
    assert "under ?, in This table" in far.text()
    far.press("?").move_to("This table").press("enter")
    assert f"{ssh} rejoin {SECRET}" in far.text()
    far.click("Copy the rejoin line")
    assert far.clipboard == f"{ssh} rejoin {SECRET}"


@pytest.mark.parametrize("game", GAME_UIS)
async def test_enter_alone_finishes_a_lesson_and_every_step_is_shown_whole(open_harness, game):
    harness = open_harness(pace=1)
    ada = await harness.arrives("ada", f"learn {game}")
    unread = [stage.says for stage in GAME_UIS[game].lesson.steps]
    for _ in range(100):
        shown = " ".join(ada.text().replace("│", " ").replace("┃", " ").split())
        unread = [says for says in unread if says not in shown]
        if "Play a real game" in shown:
            break
        ada.press("enter")
        await harness.settle(20)
    assert unread == []
    assert "Game over. You win!" in ada.text()

    ada.press("enter", "enter")
    await harness.settle()
    (table,) = harness.lobby.tables.values()
    assert {chair.level for chair in table.seats[1:]} == {"easy"}


async def test_a_lesson_turns_down_a_move_that_it_has_no_story_for(harness):
    ada = await harness.arrives("ada", "learn chance")
    text = await ada.does("enter", "s")
    assert "The lesson needs the move" in text
    assert "step 2 of" in text
