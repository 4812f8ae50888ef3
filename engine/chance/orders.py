"""What a player of Last Chance may decide in advance: how far to bid, the side bet and the throws."""

from typing import Literal

from engine.chance.actions import Action, Bid, NoBet, Pass, Roll, SideBet
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars
from engine.chance.odds import joker_options
from engine.chance.phases import Auction, Betting, Naming, Opening, Rolling
from engine.chance.rolling import joker_action
from engine.chance.view import View
from engine.game import Refused, Value
from engine.wording import dollars

Throws = Literal["ask", "roll", "roll and name"]
"""What the table does for a roller: nothing, the throws, or those and the joker with the best odds."""


class Order(Value, frozen=True, omit_defaults=True):
    """A standing order, which lasts for one turn."""

    turn: int
    bid_limit: Dollars
    """0 bids nothing."""
    passes: bool = False
    """Past the limit it passes, where the player would otherwise be asked. LAST CHANCE is always left to them."""
    bet: SideBet | NoBet | None = None
    throws: Throws = "ask"

    @property
    def is_only_a_limit(self) -> bool:
        return self == Order(self.turn, self.bid_limit)


def possible_limits(view: View) -> range:
    """Empty unless the viewer could still raise in an auction that is open."""
    me, phase = view.me, view.phase
    if me is None or me.out or not isinstance(phase, Opening | Auction):
        return range(0)
    if isinstance(phase, Auction) and view.seat in phase.sitting_out:
        return range(0)
    return range(view.standing_bid + CHIP, me.cash + 1, CHIP)


def possible_bets(view: View) -> range:
    """The amounts. Empty unless the viewer may yet be asked for a side bet in this turn."""
    me, phase = view.me, view.phase
    is_to_come = isinstance(phase, Opening | Auction) or (isinstance(phase, Betting) and view.seat in phase.waiting)
    return range(CHIP, min(me.cash, MAX_SIDE_BET) + 1, CHIP) if me and not me.out and is_to_come else range(0)


def may_roll(view: View) -> bool:
    """In this turn. Even someone who does not bid may, as the richest."""
    if view.me is None or view.me.out:
        return False
    return view.sale.roller == view.seat if view.sale else isinstance(view.phase, Opening | Auction)


class ChanceOrders:
    """Implements `StandingOrders`: tops each rival's bid by one chip up to the limit, and then bets or throws."""

    order_type = Order

    def check(self, view: View, order: Order) -> None:
        limits, bets = possible_limits(view), possible_bets(view)
        if order.bid_limit or order.is_only_a_limit:
            if order.turn != view.turn or not limits:
                raise Refused("You can no longer bid in that auction.")
            if order.bid_limit not in limits:
                raise Refused(f"A limit is from {dollars(limits[0])} to {dollars(limits[-1])}, in steps of ${CHIP}.")
        if order.turn != view.turn or not (bets or may_roll(view)):
            raise Refused("You have nothing more to do in that turn.")
        if order.bet and not bets:
            raise Refused("You can no longer place a side bet in that turn.")
        if isinstance(order.bet, SideBet) and order.bet.amount not in bets:
            raise Refused(f"A side bet is from ${CHIP} to {dollars(bets[-1])}, in steps of ${CHIP}.")
        if isinstance(order.bet, NoBet) and view.side_bets_required:
            raise Refused("Side bets are required at this table.")

    def stands(self, view: View, order: Order) -> bool:
        return order.turn == view.turn and (order.bid_limit in possible_limits(view) or not order.is_only_a_limit)

    def answer(self, view: View, order: Order) -> Action | None:
        match view.phase:
            case Opening() | Auction() if order.bid_limit > view.standing_bid:
                return Bid(view.standing_bid + CHIP)
            case Opening() | Auction() if order.passes and possible_limits(view):
                return Pass()
            case Betting():
                return order.bet
            case Rolling() if order.throws != "ask":
                return Roll()
            case Naming() if order.throws == "roll and name" and view.throw:
                return joker_action(joker_options(view.board, view.throw)[0].face)
        return None
