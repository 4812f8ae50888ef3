"""What the table page adds to either game: leaving, clocks, the bell, Game over and the rematch."""

import gc
import weakref

import pytest

from tests.support.ui import code_in


async def two_at_a_table(harness, cards=1):
    ada = await harness.regular("ada")
    lin = await harness.regular("lin", f"join {code_in(await ada.does('n', 'enter'))}")
    ada.session.hosting().set_option("cards", cards)
    await ada.does("s")
    return ada, lin


async def play_out(harness, *members):
    while members[0].session.table.status != "finished":
        for member in members:
            if member.navigator.is_awaited:
                await member.does("enter")
        await harness.settle(0.5)


@pytest.mark.parametrize("keys", [(), ("down",)], ids=["chance", "stand"])
async def test_blind_enters_go_from_the_first_screen_to_game_over_and_stay_there(open_harness, keys):
    harness = open_harness(pace=1)
    ada = await harness.arrives("ada")
    await ada.does("enter", *keys)
    await ada.enters_until("Game over")
    for _ in range(20):
        assert "Rematch" in await ada.does("enter")
        await harness.settle(0.2)
    for _ in range(4):
        await harness.settle(2)
        assert "Game over" in await ada.does("enter")
    assert [table.status for table in harness.lobby.tables.values()] == ["finished"]


async def test_a_key_meant_for_the_last_move_does_not_ask_for_a_rematch(open_harness):
    harness = open_harness(pace=1)
    ada, lin = await two_at_a_table(harness)
    ada.navigator.choose_setting("animations", "off")
    await play_out(harness, ada, lin)
    await ada.does("r")
    assert not ada.session.seat_state.wanted_game
    await harness.settle(10)
    await ada.does("r")
    assert ada.session.seat_state.wanted_game


async def test_a_rematch_starts_when_both_have_asked_and_game_over_shows_the_rating(harness):
    ada, lin = await two_at_a_table(harness, cards=7)
    await play_out(harness, ada, lin)
    first = ada.navigator.base.table
    assert f"Rating {first.seats[0].rating_change:+}" in ada.text()
    assert first.result.reason in ada.text()
    await ada.does("r")
    assert "Rematch: ada." in lin.text()
    assert "Game over" not in await lin.does("r")
    assert ada.navigator.base.table.match_id == lin.navigator.base.table.match_id != first.match_id


async def test_game_over_leads_to_the_review_the_replay_and_the_lobby(harness):
    ada, lin = await two_at_a_table(harness)
    await play_out(harness, ada, lin)
    assert "Chips over the game" in await ada.does("v")
    assert "replay · move 0" in await ada.does("escape", "p")
    assert "Quick match" in await ada.does("escape", "l")


async def test_leaving_a_live_game_asks_first_and_enter_stays(harness):
    ada = await harness.regular("ada", "play chance")
    assert "Leave this game?" in await ada.does("q")
    assert "Leave this game?" not in await ada.does("enter")
    assert ada.session.seat_state is not None


async def test_stepping_out_keeps_the_seat_and_walking_out_goes_into_the_history(harness):
    ada = await harness.regular("ada", "play chance")
    await harness.settle(1)
    await ada.does("enter")
    await ada.does("q", "s")
    assert "card 1 of 7" in await ada.click("your seat").does()
    await ada.does("q", "y")
    await harness.settle(1)
    assert "walked out" in await ada.does("h")


async def test_a_spectator_leaves_without_being_asked(harness):
    await harness.regular("ada", "play chance")
    kim = await harness.regular("kim", "watch")
    assert "Quick match" in await kim.does("q")


async def test_the_bell_and_the_title_say_whose_turn_it_is(harness):
    members = await two_at_a_table(harness)
    waiting, awaited = sorted(members, key=lambda member: member.navigator.is_awaited)
    assert (awaited.navigator.title, waiting.navigator.title) == ("Your turn! Last Call", "Last Call")
    await harness.settle(5)
    waiting.navigator.take_bell()
    await awaited.does("enter")
    assert waiting.navigator.take_bell()
    assert not waiting.navigator.take_bell()
    assert (waiting.navigator.title, awaited.navigator.title) == ("Your turn! Last Call", "Last Call")


async def test_with_the_bell_off_only_the_title_says_so(harness):
    ada = await harness.regular("ada")
    await ada.press("o").click("Bell on my turn").does("escape", "c")
    assert ada.navigator.title == "Your turn! Last Call"
    assert not ada.navigator.take_bell()


async def test_the_rules_say_when_the_table_is_waiting_behind_them(harness):
    ada = await harness.regular("ada", "play chance")
    assert "YOUR TURN" in await ada.does("?")
    assert "auction" in ada.highlighted.lower()


async def test_a_key_just_after_a_timeout_is_not_played_on_the_next_question(harness):
    members = await two_at_a_table(harness, cards=7)
    for _ in range(40):
        before = [member.navigator.base.table.prompt for member in members]
        for member in members:
            member.rows()
        harness.clock.fire_next()
        await harness.settle()
        asked_again = [
            m
            for m, old in zip(members, before, strict=True)
            if old and m.navigator.base.table.prompt not in (None, old)
        ]
        if asked_again:
            break
    late = asked_again[0]
    moves = late.navigator.base.table.moves
    assert "The question changed" in await late.does("enter")
    assert late.navigator.base.table.moves == moves


async def test_any_key_takes_the_seat_back_from_a_stand_in_and_plays_nothing(harness):
    ada, lin = await two_at_a_table(harness, cards=7)
    while not ada.session.seat_state.stand_in:
        if lin.navigator.is_awaited:
            await lin.does("enter")
        await harness.settle(1)
    assert "A bot is standing in" in ada.text()
    moves = ada.navigator.base.table.moves
    assert "A bot is standing in" not in await ada.does("z")
    assert ada.navigator.base.table.moves == moves


async def test_the_clock_is_shown_in_company_and_not_alone_with_bots(harness):
    awaited = max(await two_at_a_table(harness), key=lambda member: member.navigator.is_awaited)
    shown = awaited.navigator.page.countdown()
    assert f"{shown.seconds} s" in awaited.text()
    assert (await harness.regular("kim", "play chance")).navigator.page.countdown() is None


async def test_a_paste_onto_the_table_plays_nothing(harness):
    ada = await harness.regular("ada", "play chance")
    moves = ada.navigator.base.table.moves
    ada.paste("b\n\nq\ny\n")
    await harness.settle(1)
    assert "Say: b q y" in ada.text()
    assert ada.navigator.base.table.moves == moves


async def test_a_bid_can_be_typed_turned_and_clicked(harness):
    ada = await harness.regular("ada", "play chance")
    assert "◂$4,700▸" in ada.type("48").press("up", "down", "down").text()
    assert "◂$4,600▸" in ada.click("◂").text()
    ada.click("$4,600▸")
    await harness.settle()
    assert "ada bids $4,600." in [entry.text for entry in ada.navigator.base.table.log]


async def test_spectators_talk_does_not_reach_the_players(harness):
    ada = await harness.regular("ada", "play chance")
    kim = await harness.regular("kim", "watch")
    await kim.press("t").type("psst").does("enter")
    await harness.settle(1)
    assert "<kim, watching> psst" in kim.text()
    assert "psst" not in ada.text()


async def test_spectators_have_one_shared_view_and_one_screen_and_a_player_has_none(harness):
    ada = await harness.regular("ada", "play stand")
    lin, kim = await harness.regular("lin", "watch"), await harness.arrives("kim", "watch", guest=True)
    await ada.does("enter")
    await harness.settle(1)
    assert ada.navigator.page.shared_view_key() is None
    assert lin.navigator.page.shared_view_key() == kim.navigator.page.shared_view_key() is not None
    assert lin.text() == kim.text()


async def test_the_pages_of_a_visit_are_freed_without_a_collection(harness):
    ada, pages = await harness.arrives("ada"), []
    gc.disable()
    try:
        for key in ("enter", "o", "escape", "l", "s", "q", "n", "enter", "s", "?"):
            pages.append(weakref.ref(ada.navigator.page))
            await ada.does(key)
        ada.navigator.end()
        ada.rows()
        await harness.settle()
        assert [page() for page in pages if page()] == []
    finally:
        gc.enable()


async def test_a_listener_hears_the_cards_of_a_new_board_as_choices_only_on_asking(harness):
    ada = await harness.listener("ada", "play stand", guest=True)
    heard = ada.heard()
    assert "1. Ready" in heard and "2. Pick a card" in heard and "\n3. " not in heard
    assert "\n19. " in await ada.types("2")
    assert "with which card?" in await ada.types("2")
    assert "\n3. " not in await ada.types("3")
    assert "Ready" not in await ada.types("")
