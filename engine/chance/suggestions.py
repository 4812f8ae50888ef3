"""The coach's choice in an auction or a side bet, and why: the exact figures, and rules of thumb about risk."""

from engine.chance.actions import Action, Bid, LastChance, Pass, SideBet
from engine.chance.bots.bidding import bet, drop_out
from engine.chance.coach import Advice
from engine.chance.money import CHIP
from engine.chance.phases import Auction, Betting, Opening
from engine.chance.state import Player
from engine.chance.view import View
from engine.game import Value
from engine.wording import dollars, signed

_FIRST_CARD = 4_000
"""What a first card is worth beyond its payoff when no more will come. It is spread over the cards left."""
_FAIR_CHANCE = 0.3
"""Below this, even a player with no card does better to wait: a missed card comes up again, and easier."""
_LAST_CHANCE_ODDS = 0.4
"""From here up a player stays in the auction, in case a raise allows LAST CHANCE."""


class Suggestion(Value, frozen=True):
    action: Action
    why: str


def suggest(view: View, advice: Advice) -> Suggestion | None:
    """For the viewer, given the figures for this view. `None` where the prompt's default is the best move already."""
    if view.me is None:
        return None
    match view.phase:
        case Betting():
            return _side_bet(view, view.me, advice)
        case Opening() | Auction():
            return _call(view, view.me, advice)
    return None


def _side_bet(view: View, me: Player, advice: Advice) -> Suggestion:
    """The stake grows with the edge, as in the Kelly criterion, up to half the player's cash."""
    side = advice.best_side
    action = bet(side, me.cash * min(advice.bet_worth(side, 1), 0.5), view, me.cash)
    if not isinstance(action, SideBet):
        return Suggestion(action, "The edge is too small for the cash that you have.")
    wins = max(advice.chance, 1 - advice.chance)
    average = signed(round(advice.bet_worth(side, action.amount)))
    return Suggestion(action, f"{side.title()} wins {wins:.0%} of the time, so this bet averages {average}.")


def _call(view: View, me: Player, advice: Advice) -> Suggestion:
    odds, amount = advice.chance, view.standing_bid + CHIP
    stop = drop_out(may_return=me.last_chance and odds >= _LAST_CHANCE_ODDS)
    if call := advice.last_chance:
        return Suggestion(LastChance() if call.spend else stop, call.why)
    cards_left = view.card_count - view.card_number + 1
    worth, side_bet = advice.bid_worth(amount), advice.side_bet_worth
    bid, forgone = signed(round(worth)), signed(round(side_bet))
    needs_card = not me.cards and odds >= _FAIR_CHANCE
    if not me.cards and cards_left == 1:
        if needs_card or not view.standing_bid:
            return Suggestion(Bid(amount), f"You need this last card to win, and make it {odds:.0%} of the time.")
        return Suggestion(Pass(), f"You need this card, but {1 - odds:.0%} of the time it is missed and comes back.")
    if worth + (odds * _FIRST_CARD / cards_left if needs_card else 0) <= side_bet:
        instead = f"{dollars(advice.side_bet)} on {advice.best_side.title()}"
        return Suggestion(stop, f"A bid of {dollars(amount)} averages {bid}, and {instead} {forgone}.")
    if amount > me.cash * odds:
        return Suggestion(stop, f"A miss would cost too much of your {dollars(me.cash)}.")
    if worth <= side_bet:
        return Suggestion(Bid(amount), f"You need a card to win, and make this one {odds:.0%} of the time.")
    return Suggestion(Bid(amount), f"This bid averages {bid}, and a side bet only {forgone}.")
