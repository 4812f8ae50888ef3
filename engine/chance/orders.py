"""What a player of Last Chance may decide in advance: how far to bid."""

from engine.chance.actions import Bid
from engine.chance.money import CHIP, Dollars
from engine.chance.phases import Auction, Opening
from engine.chance.view import View
from engine.game import Refused, Value
from engine.wording import dollars


class Order(Value, frozen=True):
    """A standing order, which lasts for one turn."""

    turn: int
    bid_limit: Dollars


def possible_limits(view: View) -> range:
    """Empty unless the viewer could still raise in an auction that is open."""
    me, phase = view.me, view.phase
    if me is None or me.out or not isinstance(phase, Opening | Auction):
        return range(0)
    if isinstance(phase, Auction) and view.seat in phase.sitting_out:
        return range(0)
    return range(view.standing_bid + CHIP, me.cash + 1, CHIP)


class ChanceOrders:
    """Implements `StandingOrders`: tops each rival's bid by one chip, up to the limit."""

    order_type = Order

    def check(self, view: View, order: Order) -> None:
        limits = possible_limits(view)
        if order.turn != view.turn or not limits:
            raise Refused("You can no longer bid in that auction.")
        if order.bid_limit not in limits:
            raise Refused(f"A limit is from {dollars(limits[0])} to {dollars(limits[-1])}, in steps of ${CHIP}.")

    def stands(self, view: View, order: Order) -> bool:
        return order.turn == view.turn and order.bid_limit in possible_limits(view)

    def answer(self, view: View, order: Order) -> Bid:
        return Bid(view.standing_bid + CHIP)
