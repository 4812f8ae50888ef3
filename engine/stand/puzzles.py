"""Last Stand's puzzles. The chance to win is only ever estimated, so each asks what this turn's dice will take."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random

from msgspec.structs import replace

from engine.game import Seat
from engine.stand import actions
from engine.stand.board import COLUMNS
from engine.stand.cards import Card
from engine.stand.phases import CardWindow, Rerolling
from engine.stand.playable import might_nope
from engine.stand.preview import preview
from engine.stand.public_state import Die
from engine.stand.state import Options
from engine.stand.view import View
from engine.wording import counted, percent

_MOST_DICE = 4
_ONE_FACE = Fraction(1, len(COLUMNS))


class _OneCard:
    """A card window after the dice are aimed, in which nobody can hold a NOPE."""

    margin = Fraction(1, 2)

    def start(self, rng: Random) -> tuple[Options, int]:
        return Options(), rng.randint(2, 3)

    def fits(self, view: View) -> bool:
        if not isinstance(view.phase, CardWindow) or view.step != 4 or view.seat is None:
            return False
        return 0 < len(view.dice) <= _MOST_DICE and not might_nope(view, view.seat)

    def answer_of(self, view: View, action: actions.Action) -> Hashable:
        match action:
            case actions.RerollOneDie(index) | actions.OneRemovesTwo(index):
                return action.card, view.dice[index]
            case actions.Reorder(owner, column):
                return action.card, owner, column
        return action


class Dodge(_OneCard):
    """Which card saves the most from an opponent's dice?"""

    answers = range(4, 8)
    varieties = ("reroll", "shift", "other")

    def variety_of(self, action: actions.Action) -> Hashable:
        match action:
            case actions.RerollOneDie() | actions.RerollAllDice():
                return "reroll"
            case actions.MoveOneCard() | actions.CombineTwo():
                return "shift"
        return "other"

    def fits(self, view: View) -> bool:
        # With another player to aim at, where a rerolled die goes would be a guess.
        may_reroll = Card.REROLL_ONE_DIE in view.hand or Card.REROLL_ALL_DICE in view.hand
        return super().fits(view) and view.seat != view.active and (len(view.opponents) == 1 or not may_reroll)

    def goal(self, view: View, names: Sequence[str]) -> str:
        return f"Play the one card that leaves {names[view.active]}'s dice taking the fewest of yours, on average."

    def worth(self, view: View, action: actions.Action) -> Fraction:
        assert view.seat is not None
        return -_cards_taken(preview(view, action), (view.seat,))

    def reason(self, view: View, action: actions.Action, names: Sequence[str]) -> str:
        lost = f"You then lose {_cards(-self.worth(view, action))}"
        return f"{lost}." if action == actions.PASS else f"{lost}, not {-self.worth(view, actions.PASS)}."


class Strike(_OneCard):
    """Which card makes the most of one's own dice?"""

    answers = range(22, 1000)
    varieties = ("subtle",)

    def variety_of(self, action: actions.Action) -> Hashable:
        return "obvious" if isinstance(action, actions.OneRemovesTwo) else "subtle"

    def fits(self, view: View) -> bool:
        return super().fits(view) and view.seat == view.active

    def goal(self, view: View, names: Sequence[str]) -> str:
        return "Play the one card that makes your dice take the most cards, on average."

    def worth(self, view: View, action: actions.Action) -> Fraction:
        return _cards_taken(preview(view, action), view.opponents)

    def reason(self, view: View, action: actions.Action, names: Sequence[str]) -> str:
        taken = f"Your dice then take {_cards(self.worth(view, action))}"
        return f"{taken}." if action == actions.PASS else f"{taken}, up from {self.worth(view, actions.PASS)}."


class Knockout:
    """Which dice to throw again for the best chance of emptying a board?"""

    answers = range(8, 17)
    margin = Fraction(5, 100)
    varieties = (None,)

    def variety_of(self, action: actions.Action) -> Hashable:
        return None

    def start(self, rng: Random) -> tuple[Options, int]:
        return Options(), rng.randint(3, 4)

    def fits(self, view: View) -> bool:
        if not isinstance(view.phase, Rerolling) or len(view.dice) > _MOST_DICE:
            return False
        is_in_reach = any(view.players[seat].cards_left <= len(view.dice) for seat in view.opponents)
        return is_in_reach and self.worth(view, actions.Reroll()) < 1

    def goal(self, view: View, names: Sequence[str]) -> str:
        return "Reroll for the best chance of knocking somebody out with these dice alone."

    def answer_of(self, view: View, action: actions.Action) -> Hashable:
        return _kept(view, action)

    def worth(self, view: View, action: actions.Action) -> Fraction:
        boards = tuple([tuple(map(len, view.players[seat].board)) for seat in view.opponents])
        kept = _kept(view, action)
        return _knockout_chance(boards, kept, len(view.dice) - len(kept))

    def reason(self, view: View, action: actions.Action, names: Sequence[str]) -> str:
        chance, throws = self.worth(view, action), len(COLUMNS) ** (len(view.dice) - len(_kept(view, action)))
        if not chance:
            return "No board can then be emptied."
        return f"{chance * throws} of the {throws:,} possible throws then empty a board: {percent(float(chance))}."


def _kept(view: View, action: actions.Action) -> tuple[int, ...]:
    assert isinstance(action, actions.Reroll)
    return tuple(sorted(die.face for index, die in enumerate(view.dice) if index not in action.dice))


@lru_cache(maxsize=4096)
def _knockout_chance(boards: tuple[tuple[int, ...], ...], kept: tuple[int, ...], thrown: int) -> Fraction:
    """`boards` has the heights of each opponent's columns."""
    if not thrown:
        return Fraction(any(all(kept.count(face) >= board[face - 1] for face in COLUMNS) for board in boards))
    return _ONE_FACE * sum(_knockout_chance(boards, tuple(sorted((*kept, face))), thrown - 1) for face in COLUMNS)


def _cards_taken(view: View, victims: tuple[Seat, ...]) -> Fraction:
    """From these seats, on average, with each loose die thrown and then aimed where it takes the most.

    Averages add up, so each column is worked out alone, over which of the loose dice land on it.
    """
    loose = [die for die in view.dice if die.target is None]
    total = Fraction(0)
    for face in filter(view.counts, COLUMNS):
        aimed = [die for die in view.dice if die.target is not None and die.face == face]
        for lands in product((False, True), repeat=len(loose)):
            landed = [die for die, does in zip(loose, lands, strict=True) if does]
            chance = _ONE_FACE ** len(landed) * (1 - _ONE_FACE) ** (len(loose) - len(landed))
            aims = product(*([replace(die, target=seat) for seat in victims] for die in landed))
            total += chance * max(_taken_in_column(view, face, victims, [*aimed, *dice]) for dice in aims)
    return total


def _taken_in_column(view: View, column: int, victims: tuple[Seat, ...], dice: list[Die]) -> int:
    return sum(
        min(sum(1 + die.doubled for die in dice if die.target == seat), len(view.players[seat].board[column - 1]))
        for seat in victims
    )


def _cards(count: Fraction) -> str:
    return counted(int(count), "card", zero="no") if count.denominator == 1 else f"{float(count):.2f} cards on average"


PUZZLES = (Dodge(), Knockout(), Strike())
