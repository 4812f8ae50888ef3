"""Plain mode tells a game in few words, and gives the rest on request."""

import re
from random import Random

import pytest

from tests.support.listening import answer, setup_lines, word_counts


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)


async def hears_after(listener, line):
    heard = await listener.types(line)
    await listener.harness.settle(2)
    return f"{heard}\n{listener.heard()}"


async def seated(harness, game, coach=False):
    ada = await harness.listener("ada")
    for line in setup_lines(game, coach):
        heard = await hears_after(ada, line)
    assert len(ada.navigator.base.table.seats) == 4
    return ada, heard


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_the_medians_are_60_words_an_answer_and_30_a_question_with_no_hot_keys(harness, game):
    (ada, heard), rng, stretches = await seated(harness, game), Random(1), []
    while "Game over" not in (heard := await hears_after(ada, answer(heard, rng))) and len(stretches) < 60:
        stretches.append(heard)
    counts = word_counts(stretches)
    assert counts["answers"] >= 15 and counts["median"] <= 60 and counts["question's median"] <= 30, counts
    assert not re.search(r"\b\w\) |not allowed|[Aa] letter|Press", "\n".join(stretches))


async def test_what_is_left_out_keeps_its_number_and_is_given_on_request(harness):
    ada, heard = await seated(harness, "chance")
    assert "4. LAST CHANCE" not in heard
    assert "LAST CHANCE is for when" in await ada.types("4")
    assert "4. LAST CHANCE: not allowed." in await ada.types("more")


async def test_a_choice_is_explained_once(harness):
    ada, heard = await seated(harness, "chance")
    while "Game over" not in heard:
        heard += await hears_after(ada, "")
    assert heard.count("Pass for the rest of this auction.") == 1 < heard.count(". Sit out")


async def test_the_others_dice_are_summed_up_and_news_has_each_throw(harness):
    ada, _ = await seated(harness, "stand")
    while not re.search(r"'s turn\.\n(.*\n)*.*(loses|pick up)", heard := await hears_after(ada, "")):
        pass
    assert " aims " not in heard
    assert " aims " in await ada.types("news")


async def test_verbose_tells_everything_until_it_is_turned_off(harness):
    ada, _ = await seated(harness, "chance")
    assert "not allowed" in await ada.types("verbose")
    assert "not allowed" not in await ada.types("verbose")


async def test_a_choice_is_taken_by_its_hot_key_or_as_it_was_read_out(harness):
    ada, heard = await seated(harness, "stand")
    while "Switch " not in heard:
        heard = await hears_after(ada, "")
    assert "Aim " in await ada.types("a")
    moves = ada.navigator.base.table.moves
    await ada.types(re.search(r"1\. (All at \w+)", heard)[1])
    assert ada.navigator.base.table.moves > moves


@pytest.mark.parametrize("line", ["т", "４", "ｎ"])
async def test_a_hot_key_or_a_number_may_come_from_another_keyboard(harness, line):
    ada = await harness.listener("ada")
    await ada.types("")
    assert "Which table?" in await ada.types(line)
