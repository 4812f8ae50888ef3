"""How every bot turns a decision into a call, so that auctions are short."""

from random import Random

from engine.chance.actions import Action, Bid, NoBet, Pass, Side, SideBet
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars, in_chips
from engine.chance.view import View

_LEAST_JUMP = 3 * CHIP


def bid_towards(limit: Dollars, view: View, whim: Random) -> Action:
    """Jump a good part of the way to the limit, or pass if the bid is there already."""
    room = limit - view.standing_bid
    if room < CHIP:
        return Pass()
    jump = max(in_chips(room * whim.uniform(0.4, 0.7)), _LEAST_JUMP)
    return Bid(limit if room - jump < _LEAST_JUMP else view.standing_bid + jump)


def bet(on: Side, amount: float, view: View, cash: Dollars) -> Action:
    """The allowed side bet nearest below the wished one."""
    stake = in_chips(min(amount, MAX_SIDE_BET, cash))
    if stake < CHIP and not view.side_bets_required:
        return NoBet()
    return SideBet(on, max(stake, CHIP))
