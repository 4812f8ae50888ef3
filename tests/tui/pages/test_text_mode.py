"""What plain mode says, and how it reads an answer."""

import pytest

from tests.support.ui import code_in, old_record
from tui.registry import GAME_UIS


async def in_the_lobby(harness, name="ada"):
    listener = await harness.listener(name)
    await listener.types("")
    return listener


async def test_quit_at_the_question_of_a_name_quits_and_names_nobody(harness):
    ada = await harness.listener("ada")
    assert "Your name: Enter alone takes ada." in ada.heard()
    assert "Your name:" in await ada.types("help")
    await ada.types("quit")
    assert ada.farewells
    assert ada.navigator.session.person.name == "ada"


async def test_starting_a_game_does_not_read_the_lobby_out_again(harness):
    ada = await harness.listener("ada")
    assert "Type learn" in await ada.types("")
    heard = await ada.types("")
    assert "Card 1 of 7" in heard
    assert "Quick match" not in heard


@pytest.mark.parametrize("line", ["4", "n", "new", "New Table"])
async def test_a_choice_is_made_by_its_number_its_key_or_its_words(harness, line):
    assert "Which table?" in await (await in_the_lobby(harness)).types(line)


@pytest.mark.parametrize("line", ["0", "99", "play", "²", "-1"])
async def test_what_is_no_one_choice_is_refused_with_the_range(harness, line):
    ada = await in_the_lobby(harness)
    assert f"Type a number from 1 to {len(ada.navigator.page.question().choices)}," in await ada.types(line)


async def test_a_number_means_the_table_that_was_read_out_though_the_list_has_moved(harness):
    lin, kim = await harness.regular("lin"), await harness.regular("kim")
    await lin.does("n", "enter")
    code = code_in(await kim.does("n", "enter"))
    ada = await in_the_lobby(harness)
    last = len(ada.navigator.page.question().choices)
    assert f"{last}. {code}" in await ada.types("look")
    await lin.does("q")
    await harness.settle(1)
    await ada.types(str(last))
    assert ada.navigator.session.table.code == code


async def test_an_amount_follows_the_number_and_a_wrong_one_plays_nothing(harness):
    ada = await harness.listener("ada", "play chance")
    assert "in steps of $100" in await ada.types("2 4,850")
    assert "Only an amount" in await ada.types("2 lots")
    assert "ada bids $4,800." in await ada.types("2 $4,800")


async def test_chat_is_read_out_once(harness):
    ada, lin = await in_the_lobby(harness), await in_the_lobby(harness, "lin")
    await ada.types("say hello there")
    await harness.settle(1)
    assert lin.heard() == "<ada> hello there"


async def test_an_answer_begun_before_the_question_changed_is_not_played(harness):
    lin = await harness.regular("lin")
    ada = await harness.listener("ada", f"join {code_in(await lin.does('n', 'enter'))}")
    ada.frontend.began_typing()
    await lin.does("s")
    assert "The question changed while you typed" in await ada.types("1")


async def test_someone_reading_the_rules_is_called_back_for_their_turn(harness):
    ada = await harness.listener("ada", "play chance")
    assert "It is your turn" in await ada.types("rules")
    assert "Pass" in await ada.types("back")


@pytest.mark.parametrize("game", GAME_UIS)
async def test_every_step_of_a_lesson_is_read_out(harness, game):
    ada = await harness.listener("ada", f"learn {game}")
    heard = ada.heard()
    for _ in range(60):
        if "Play a real game" in heard:
            break
        heard += await ada.types("")
    assert heard.count("Lesson: ") == len(GAME_UIS[game].lesson.steps)
    assert "Game over. You win!" in heard


async def test_a_replay_tells_each_move_and_its_review_each_players_course(harness):
    ada = await in_the_lobby(harness)
    record = await harness.remembers(old_record("chance"), ada)
    await ada.types("history")
    await ada.types("")
    assert "Move 1. " in await ada.types("")
    assert "Game over" in await ada.types("last")
    heard = await ada.types("review")
    assert all(f"{seat.name}: began with $5,000" in heard for seat in record.seats)
