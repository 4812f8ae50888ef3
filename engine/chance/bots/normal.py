"""A sound player: it knows the odds, bids for profit, wants one card and keeps a reserve."""

from random import Random

from engine.chance.actions import Action, LastChance
from engine.chance.bots.bidding import bet, bid_towards, drop_out
from engine.chance.coach import chance_now, weigh_last_chance
from engine.chance.money import MAX_SIDE_BET, Dollars, in_chips
from engine.chance.odds import joker_options
from engine.chance.phases import Betting, Naming
from engine.chance.rolling import joker_action
from engine.chance.state import Player
from engine.chance.view import View
from engine.game import Seat

_FIRST_CARD = 6_000
"""What a first card is worth beyond its payoff when no more will come. It is spread over the cards left."""


def choose(view: View, seat: Seat, rng: Random) -> Action:
    me = view.players[seat]
    if isinstance(view.phase, Naming) and view.throw:
        return joker_action(joker_options(view.board, view.throw)[0].face)
    odds = chance_now(view)
    if isinstance(view.phase, Betting):
        kelly = abs(2 * odds - 1) * me.cash
        return bet("yes" if odds > 0.5 else "no", min(kelly, me.cash / 2), view, me.cash)
    advice = weigh_last_chance(view)
    if advice and advice.spend:
        return LastChance()
    limit = _limit(view, me, odds)
    if limit <= view.standing_bid:
        return drop_out(may_return=me.last_chance and odds >= 0.4)
    return bid_towards(limit, view, rng.uniform(0.3, 0.6))


def _limit(view: View, me: Player, odds: float) -> Dollars:
    """The bid at which rolling is no better than the side bet that it rules out."""
    cards_left = view.card_count - view.card_number + 1
    prize = view.board.card.payoff + (0 if me.cards else _FIRST_CARD / cards_left)
    side_bet = abs(2 * odds - 1) * min(me.cash, MAX_SIDE_BET)
    desperate = cards_left == 1 and not me.cards
    return in_chips(min((odds * prize - side_bet) / (1 - odds), me.cash * (1 if desperate else odds)))
