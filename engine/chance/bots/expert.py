"""A player that plays for first place, not for money.

It looks one turn ahead: the exact odds weigh the made card against the missed one, and each is worth its chance
of winning the game from there. That chance is counted when the last card is made, and estimated otherwise.
"""

from bisect import bisect_left
from collections.abc import Iterable
from math import exp, prod, sqrt
from random import Random

from engine.chance.actions import Action, Bid, LastChance
from engine.chance.bots.bidding import bet, bid_towards, drop_out
from engine.chance.bots.win_estimate import WEIGHTS, Weights, horizon_after, strength
from engine.chance.coach import chance_now
from engine.chance.events import BidMade
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars
from engine.chance.odds import joker_options
from engine.chance.phases import Auction, Betting, Naming
from engine.chance.rolling import joker_action
from engine.chance.stakes import Sale
from engine.chance.state import clockwise
from engine.chance.view import View
from engine.game import Seat

Wager = int
"""A side bet as one number: what it gains if the card is made. So a bet on No is negative."""

_RIVAL_BETS = ((0.55, 1.0), (0.2, 0.5), (0.15, 0.0), (0.1, -1.0))
"""How often a rival is taken to put which share of the most they can on the likelier side."""
_EDGE = 0.1
"""How much better than each rival it expects to play. Taking all for its equals, it risks going broke too readily."""
_JUMP_PER_BID = 0.12
"""Each bid so far widens the next jump. Small jumps buy cheaply from the timid, but against equals only waste time."""
_MAX_INLINE_WORK = 54
"""Steps times players. This much takes about a millisecond, which leaves room for a machine half as fast."""
_WORTH_OF_A_DOLLAR = 1e-9
"""Breaks ties, so that a game already won or lost is still played sensibly."""


def choose(view: View, seat: Seat, rng: Random, weights: Weights = WEIGHTS, edge: float = _EDGE) -> Action:
    if isinstance(view.phase, Naming) and view.throw:
        return joker_action(joker_options(view.board, view.throw)[0].face)
    me, lookahead = view.players[seat], _Lookahead(view, seat, weights, edge)
    most = min(me.cash, MAX_SIDE_BET)
    if isinstance(view.phase, Betting):
        wagers = [wager for wager in range(-most, most + 1, CHIP) if wager or not view.side_bets_required]
        _, wager = lookahead.best_wager(view.phase.sale, wagers)
        return bet("yes" if wager > 0 else "no", abs(wager), view, me.cash)

    standing = view.standing_bid
    leader = view.phase.leader if isinstance(view.phase, Auction) else None
    rival = max(lookahead.rivals, key=lambda rival: view.players[rival].cash) if leader is None else leader

    def worth_of_betting(price: Dollars) -> float:
        sale = Sale(rival, min(max(price, CHIP), view.players[rival].cash), "bid")
        return lookahead.best_wager(sale, (-most, 0, most))[0]

    def too_expensive(amount: Dollars) -> bool:
        return lookahead.rolling(Sale(seat, amount, "bid")) <= worth_of_betting(amount - CHIP)

    if me.cash <= standing:
        worth_it = lookahead.rolling(Sale(seat, me.cash, "last_chance")) > worth_of_betting(standing)
        return LastChance() if worth_it else drop_out(may_return=view.card_number == view.card_count)
    amounts = range(standing + CHIP, me.cash + 1, CHIP)
    if too_expensive(amounts[0]):
        return drop_out(may_return=view.card_number == view.card_count)  # There, who leads can change everything.
    if leader is None:
        return Bid(CHIP)  # Nobody has shown interest, so the card may go for nothing.
    limit = amounts[bisect_left(amounts, True, lo=1, key=too_expensive) - 1]
    bids = sum(isinstance(call, BidMade) for call in view.calls)
    return bid_towards(limit, view, rng.uniform(0.05, 0.2) + _JUMP_PER_BID * bids)


def thinks_long(view: View) -> bool:
    """Finding its limit takes a bisection of the bids that it can afford, and every step weighs every player."""
    if view.me is None or not isinstance(view.phase, Auction):
        return False
    steps = (view.me.cash // CHIP).bit_length()
    return steps * sum(not player.out for player in view.players) > _MAX_INLINE_WORK


class _Lookahead:
    """One seat's chance of winning the game, for each way that this turn could be staked."""

    def __init__(self, view: View, seat: Seat, weights: Weights, edge: float) -> None:
        self.seat, self.players, self.weights = seat, view.players, weights
        self.rivals = clockwise(view.players, seat)[1:]
        self.odds, self.payoff = chance_now(view), view.board.card.payoff
        cards_left = view.card_count - view.card_number + 1
        self.horizons = {
            made: horizon_after(made, cards_left, view.board.card.rolls, self.odds, 1 + len(self.rivals))
            for made in (True, False)
        }
        self.skill = {made: exp(edge * len(self.rivals) * sqrt(left.turns)) for made, left in self.horizons.items()}

    def rolling(self, sale: Sale) -> float:
        return self._worth(sale, self.payoff, -sale.stake, self._rival_strengths(sale))

    def best_wager(self, sale: Sale, wagers: Iterable[Wager]) -> tuple[float, Wager]:
        rival_strengths = self._rival_strengths(sale)
        return max((self._worth(sale, wager, -wager, rival_strengths), wager) for wager in wagers)

    def _worth(self, sale: Sale, if_made: Dollars, if_missed: Dollars, rival_strengths: dict[bool, float]) -> float:
        worth = 0.0
        for made, odds, gain in ((True, self.odds, if_made), (False, 1 - self.odds, if_missed)):
            cash = self.players[self.seat].cash + gain
            if made in rival_strengths:
                own = self._strength(self.seat, cash, sale, made) * self.skill[made]
                winning = own / (own + rival_strengths[made]) if own else 0.0
            else:
                winning = self._finishing_first(cash, sale)
            worth += odds * (winning + gain * _WORTH_OF_A_DOLLAR)
        return worth

    def _rival_strengths(self, sale: Sale) -> dict[bool, float]:
        """The rivals' strength in all, after each outcome that does not end the game."""
        return {
            made: sum(self._strength(rival, self._cash(rival, sale, made), sale, made) for rival in self.rivals)
            for made, horizon in self.horizons.items()
            if horizon.cards
        }

    def _strength(self, seat: Seat, cash: Dollars, sale: Sale, made: bool) -> float:
        player, rolled = self.players[seat], seat == sale.roller
        chip = player.last_chance and not (rolled and sale.how == "last_chance")
        return strength(cash, bool(player.cards) or (rolled and made), chip, self.horizons[made], self.weights)

    def _cash(self, rival: Seat, sale: Sale, made: bool, share: float = 0.8) -> Dollars:
        """A rival's cash after the turn, if a side bet of theirs is this share of the most they can put up."""
        cash = self.players[rival].cash
        if rival == sale.roller:
            return cash + (self.payoff if made else -sale.stake)
        wager = round(share * min(cash, MAX_SIDE_BET))
        return cash + (wager if made == (self.odds > 0.5) else -wager)

    def _finishing_first(self, cash: Dollars, sale: Sale) -> float:
        """The chance of winning with this much when the last card is made. Only card holders count."""
        if cash <= 0 or not (self.players[self.seat].cards or sale.roller == self.seat):
            return 0.0

        def beating(rival: Seat) -> float:
            totals = ((often, self._cash(rival, sale, True, share)) for often, share in _RIVAL_BETS)
            return sum(often * (1.0 if cash > total else 0.5 if cash == total else 0.0) for often, total in totals)

        return prod(beating(rival) for rival in self.rivals if self.players[rival].cards or rival == sale.roller)
