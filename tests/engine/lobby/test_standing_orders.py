"""Bid limits, which the table keeps as standing orders."""

import pytest

from engine.chance import Bid
from engine.chance.orders import Order
from engine.game import Refused
from tests.support.lobby import asked_first
from tests.support.stored_tables import live_tables


def bids(harness):
    ((_, record),) = live_tables(harness.store)
    return [(move.seat, move.action["amount"], move.by) for move in record.moves if move.action["type"] == "bid"]


async def test_a_limit_tops_each_bid_by_100_until_it_is_passed_and_then_its_owner_is_asked(harness):
    rival, owner = asked_first(*await harness.table("ada", "lin"))
    owner.give_order(Order(1, 700))
    for amount in (200, 600, 800):
        rival.act(rival.view.prompt.id, Bid(amount))
        await harness.wait()
    assert [bid[1:] for bid in bids(harness) if bid[0] == owner.view.seat] == [(300, "person"), (700, "person")]
    assert owner.view.prompt and owner.view.order is None


async def test_a_limit_is_in_no_view_but_its_owners_and_can_be_withdrawn(harness):
    rival, owner = asked_first(*await harness.table("ada", "lin"))
    kim = harness.arrive("kim")
    kim.watch(None)
    await harness.wait(1)
    before, sent = (rival.view, kim.view), []
    rival.on_view = kim.on_view = sent.append
    owner.give_order(Order(1, 4700))
    assert (owner.view.order, sent) == (Order(1, 4700), [])
    rival.subscriber.refresh()
    kim.subscriber.refresh()
    assert (rival.view, kim.view) == before
    owner.give_order(None)
    rival.act(rival.view.prompt.id, Bid(200))
    await harness.wait(1)
    assert len(bids(harness)) == 1 and owner.view.prompt


async def test_two_rival_limits_are_settled_in_a_few_seconds(open_harness):
    harness = open_harness(pace=1)
    first, second = asked_first(*await harness.table("ada", "lin"))
    first.give_order(Order(1, 5000))
    second.give_order(Order(1, 4400))
    await harness.wait(3)
    assert [amount for _, amount, _ in bids(harness)] == list(range(100, 4600, 100))
    assert second.view.prompt and first.view.order == Order(1, 5000)


async def test_a_limit_survives_a_restart_and_ends_with_its_auction(harness):
    rival, owner = asked_first(*await harness.table("ada", "lin"))
    owner.give_order(Order(1, 700))
    names = rival.me.name, owner.me.name
    await harness.restart()
    rival, owner = map(harness.arrive, names)
    rival.act(rival.view.prompt.id, Bid(200))
    await harness.wait()
    assert bids(harness)[-1] == (owner.view.seat, 300, "person")
    rival.answer()
    await harness.wait()
    assert owner.view.order is None


@pytest.mark.parametrize(
    ("game", "order", "why"),
    [
        ("chance", Order(1, 5100), r"from \$100 to \$5,000"),
        ("chance", Order(1, 250), r"steps of \$100"),
        ("chance", Order(2, 200), "no longer bid"),
        ("chance", Bid(200), "no such order"),
        ("stand", Order(1, 200), "no such order"),
    ],
)
async def test_an_order_that_cannot_be_followed_is_refused(harness, game, order, why):
    ada, _ = await harness.table("ada", "lin", game=game)
    with pytest.raises(Refused, match=why):
        ada.give_order(order)
