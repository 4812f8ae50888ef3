"""What becomes of a half-made answer when the question changes, and naming a bid limit."""

import pytest

from engine.chance import Bid
from tests.support.ui import code_in


async def auction(harness):
    """Two of three are asked to top $100."""
    ada = await harness.regular("ada")
    code = code_in(await ada.does("n", "enter"))
    members = [ada, await harness.regular("lin", f"join {code}"), await harness.regular("kim", f"join {code}")]
    await ada.does("s")
    banker, player, rival = sorted(members, key=lambda member: not member.navigator.is_awaited)
    await bid(banker, 100)
    return player, rival


async def bid(member, amount):
    member.session.act(member.navigator.base.table.prompt.id, Bid(amount))
    await member.harness.settle()


def last_log(member):
    return member.navigator.base.table.log[-1].text


@pytest.mark.parametrize(("rivals", "shown"), [(400, "[Bid ◂$500▸]"), (500, "[Bid ◂$600▸]"), (3000, "[Pass]")])
async def test_an_amount_that_a_rival_takes_moves_up_one_step_and_no_further(harness, rivals, shown):
    player, rival = await auction(harness)
    player.type("5").paint()
    await bid(rival, rivals)
    assert shown in player.text()


async def test_a_key_within_a_reaction_time_of_a_new_amount_plays_nothing(harness):
    player, rival = await auction(harness)
    player.paint()
    await harness.settle(1)
    await bid(rival, 3000)
    player.paint()
    await harness.settle(0.03)
    assert "nothing was played" in await player.does("b")
    await harness.settle(0.3)
    await player.does("b", "enter")
    assert "bids $3,100" in last_log(player)


async def test_the_last_chance_confirmation_outlasts_a_raise_and_its_clock_and_blames_nobody(harness):
    player, rival = await auction(harness)
    player.paint()
    await bid(rival, 5000)
    assert "got in first" not in await player.does("l", "l")
    await harness.settle(12)
    assert "Call LAST CHANCE" in player.text()
    await harness.settle(4)
    assert "Your time ran out, so the clock passed for you." in player.text()


async def test_enter_meant_for_a_confirmation_does_not_answer_the_question_that_interrupts_it(harness):
    player, rival = await auction(harness)
    await bid(rival, 5000)
    await player.does("l")
    await harness.settle(15)
    assert "Side bet" in player.text()
    await harness.settle(0.6)
    assert "nothing was played" in await player.does("enter")
    assert player.navigator.is_awaited


async def test_a_limit_is_named_shown_and_withdrawn_on_the_screen(harness):
    player, rival = await auction(harness)
    assert "The table bids for you up to $900." in await player.does("m", "9", "enter")
    assert "bids $200" in last_log(player)
    assert "$900" not in rival.text()
    assert "$900" not in await player.does("m", "d")
    await bid(rival, 300)
    assert player.navigator.is_awaited


async def test_a_listener_names_a_limit_in_one_line_and_is_given_time_to_listen(harness):
    lin = await harness.regular("lin")
    ada = await harness.listener("ada", f"join {code_in(await lin.does('n', 'enter'))}")
    await lin.does("s")
    if lin.navigator.is_awaited:
        await lin.does("enter")
    assert ada.navigator.base.table.deadline > lin.navigator.base.table.deadline + 10
    assert "ada bids $100." in await ada.types("limit 900")
    await bid(lin, 500)
    assert "ada bids $600." in ada.heard()
