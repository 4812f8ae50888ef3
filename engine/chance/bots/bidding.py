"""How every bot turns a decision into a call, so that auctions are short."""

from engine.chance.actions import Action, Bid, NoBet, Pass, Side, SideBet, SitOut
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars, in_chips
from engine.chance.view import View

_MIN_JUMP = 3 * CHIP


def bid_towards(limit: Dollars, view: View, share: float) -> Bid:
    """Jump a share of the way from the standing bid to the limit, but no further than any rival can follow."""
    standing = view.standing_bid
    richest_rival_cash = max(player.cash for seat, player in enumerate(view.players) if seat != view.seat)
    jump = max(in_chips((limit - standing) * share), _MIN_JUMP)
    return Bid(max(min(standing + jump, limit, richest_rival_cash), standing + CHIP))


def drop_out(may_return: bool) -> Action:
    """Sitting out spares the table a pass after every raise."""
    return Pass() if may_return else SitOut()


def bet(on: Side, amount: float, view: View, cash: Dollars) -> Action:
    """The allowed side bet nearest below the wished one."""
    stake = in_chips(min(amount, MAX_SIDE_BET, cash))
    if stake < CHIP and not view.side_bets_required:
        return NoBet()
    return SideBet(on, max(stake, CHIP))
