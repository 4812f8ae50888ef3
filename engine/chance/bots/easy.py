"""A beginner, with a beginner's mistakes.

It judges a card by counting dice and rolls, so it overrates hard cards and cannot tell five alike from a straight.
It does not see that rolling costs it a side bet, bets timidly, and takes the first joker that it is offered.
"""

from random import Random

from engine.chance.actions import Action, LastChance, NameJoker
from engine.chance.bots.bidding import bet, bid_towards, drop_out
from engine.chance.money import CHIP, in_chips
from engine.chance.phases import Betting, Naming
from engine.chance.view import View
from engine.game import Seat


def choose(view: View, seat: Seat, rng: Random) -> Action:
    me = view.players[seat]
    if isinstance(view.phase, Naming) and view.throw:
        return NameJoker(max(view.phase.faces, key=view.throw.free.count))
    guess = _guess_odds(view)
    if isinstance(view.phase, Betting):
        noisy_guess = guess + rng.uniform(-0.1, 0.1)
        return bet("yes" if noisy_guess > 0.5 else "no", 2 * CHIP + abs(noisy_guess - 0.5) * 2_000, view, me.cash)
    needs_this_card = not me.cards and view.card_number == view.card_count
    tempted = me.last_chance and (guess >= 0.5 or needs_this_card)
    if me.cash <= view.standing_bid and tempted:
        return LastChance()
    limit = me.cash if needs_this_card else in_chips(min(guess * view.board.card.payoff, 0.6 * me.cash))
    if limit <= view.standing_bid:
        return drop_out(may_return=tempted)
    return bid_towards(limit, view, rng.uniform(0.2, 0.5))


def _guess_odds(view: View) -> float:
    """More rolls and fewer dice feel better."""
    rolls = view.board.card.rolls
    return rolls / (rolls + len(view.board.needs) + 1)
