"""Last Chance's puzzles. None is about a joker, since the table's default there is the best answer already."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from random import Random

from engine.chance.actions import Action, SideBet
from engine.chance.betting import SIDES
from engine.chance.coach import exact_chance
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars
from engine.chance.phases import Betting
from engine.chance.state import Options
from engine.chance.view import View
from engine.wording import counted, dollars, percent, signed

_LEAST_EDGE, _MOST_EDGE = Fraction(10, 100), Fraction(66, 100)
"""Of a bet, as a share of its stake: clear, but not plain at a glance."""


class _Bet:
    """A side bet, whose answer is as often Yes as No."""

    varieties = SIDES

    def variety_of(self, action: Action) -> Hashable:
        return action.on if isinstance(action, SideBet) else None


class WhichSide(_Bet):
    """Is the card more likely to be made or missed?"""

    answers = range(3, 4)
    margin = _LEAST_EDGE

    def start(self, rng: Random) -> tuple[Options, int]:
        return Options(), rng.randint(3, 4)

    def fits(self, view: View) -> bool:
        if not isinstance(view.phase, Betting):
            return False
        return view.me is not None and view.me.cash > MAX_SIDE_BET and abs(2 * exact_chance(view) - 1) <= _MOST_EDGE

    def goal(self, view: View, names: Sequence[str]) -> str:
        return "Bet on the side that wins more often. Any stake will do."

    def answer_of(self, view: View, action: Action) -> Hashable:
        return self.variety_of(action)

    def worth(self, view: View, action: Action) -> Fraction:
        """The average gain for each dollar staked."""
        if not isinstance(action, SideBet):
            return Fraction(0)
        return (2 * exact_chance(view) - 1) * (1 if action.on == "yes" else -1)

    def reason(self, view: View, action: Action, names: Sequence[str]) -> str:
        if not isinstance(action, SideBet):
            return "No bet gains nothing."
        edge, dice = self.worth(view, action), counted(view.board.filled.count(False), "die", "dice")
        return (
            f"With {dice} to place in {view.board.card.rolls} rolls, {action.on.title()} wins "
            f"{percent(float(1 + edge) / 2)} of the time: {signed(round(edge * action.amount))} on average."
        )


class LastBet(_Bet):
    """On the last card, with every other bet shown: the bet that wins if it is made, and does best if it is missed."""

    answers = range(17, 22)
    margin = Fraction(CHIP)

    def start(self, rng: Random) -> tuple[Options, int]:
        return Options(open_bets=True), rng.randint(2, 4)

    def fits(self, view: View) -> bool:
        if not isinstance(view.phase, Betting) or view.awaited != (view.seat,) or not view.open_bets:
            return False
        me = view.me
        if me is None or not me.cards or view.card_number < view.card_count:
            return False
        return abs(me.cash - _best_rival(view)[0]) < min(me.cash, MAX_SIDE_BET)

    def goal(self, view: View, names: Sequence[str]) -> str:
        return "The last card. Bet so that you win alone if it is made, and have as much as you can if it is missed."

    def answer_of(self, view: View, action: Action) -> Hashable:
        return action

    def worth(self, view: View, action: Action) -> Fraction:
        """The cash after a miss, or nothing for a bet that does not win if the card is made."""
        made, missed = _cash_after(view, action)
        return Fraction(missed if made > _best_rival(view)[0] else 0)

    def reason(self, view: View, action: Action, names: Sequence[str]) -> str:
        (made, missed), (to_beat, rival) = _cash_after(view, action), _best_rival(view)
        return f"Made: you have {dollars(made)} to {names[rival]}'s {dollars(to_beat)}. Missed: {dollars(missed)}."


def _cash_after(view: View, action: Action) -> tuple[Dollars, Dollars]:
    """The viewer's, if the card is made and if it is missed."""
    assert view.me is not None
    gain = (action.amount if action.on == "yes" else -action.amount) if isinstance(action, SideBet) else 0
    return view.me.cash + gain, view.me.cash - gain


def _best_rival(view: View) -> tuple[Dollars, int]:
    """The cash and the seat of the richest other card holder, once the card is made."""
    assert view.sale is not None
    gains = {bet.seat: bet.amount if bet.on == "yes" else -bet.amount for bet in view.bets}
    gains[view.sale.roller] = view.board.card.payoff
    return max(
        (player.cash + gains.get(seat, 0), seat)
        for seat, player in enumerate(view.players)
        if seat != view.seat and not player.out and (player.cards or seat == view.sale.roller)
    )


PUZZLES = (WhichSide(), LastBet())
