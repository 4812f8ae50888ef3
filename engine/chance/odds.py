"""The exact chance of finishing a card, from any position, with the best joker choices.

Dice are fair, so it does not matter which numbers are missing, only how many of each. That leaves 44 shapes of
unfinished position in the whole game, whatever the deck, each solved once in exact fractions.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from engine.chance.board import Board, Throw, joker_faces, name_joker
from engine.chance.cards import DICE, FACES, JOKER, ROLL_LIMITS, parse_pattern
from engine.game import Refused, Value


class Shape(NamedTuple):
    missing: tuple[int, ...]
    """How many dice are missing of each wanted number, most first."""
    jokers: int
    """How many jokers have no number yet."""


FINISHED = Shape((), 0)


class JokerOption(Value, frozen=True):
    face: int | None
    """`None` is to decline."""
    dice: int
    """How many dice it sets aside."""
    chance: float
    """Of finishing in the throws that are left."""
    next_chance: float
    """Of finishing from there with a whole turn, which is all that is at stake after the last throw."""


def _shape(missing: Iterable[int], jokers: int) -> Shape:
    return Shape(tuple(sorted(filter(None, missing), reverse=True)), jokers)


@cache
def shape_of(needs: tuple[int, ...]) -> Shape:
    return _shape((needs.count(face) for face in FACES), needs.count(JOKER))


@cache
def _throws(dice: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each throw as a count of every face, with the number of orders in which it can fall."""
    counts = [tuple(map(faces.count, FACES)) for faces in combinations_with_replacement(FACES, dice)]
    return tuple((shown, factorial(dice) // prod(map(factorial, shown))) for shown in counts)


@cache
def throw_outcomes(shape: Shape) -> tuple[tuple[Fraction, tuple[Shape, ...]], ...]:
    """What one throw can lead to: a chance, and the shapes that the roller may then choose among."""
    wanted = shape.missing + (0,) * (len(FACES) - len(shape.missing))
    dice = sum(wanted) + shape.jokers
    ways: Counter[tuple[Shape, ...]] = Counter()
    for shown, orders in _throws(dice):
        missing = [max(want - got, 0) for want, got in zip(wanted, shown, strict=True)]
        choices = {_shape(missing, shape.jokers)}
        if shape.jokers:
            # A number with dice to spare has no printed slot open, so the jokers left over are a want of their own.
            spare = {got - want for want, got in zip(wanted, shown, strict=True) if got > want}
            choices |= {_shape([*missing, max(shape.jokers - count, 0)], 0) for count in spare}
        ways[tuple(sorted(choices))] += orders
    return tuple((Fraction(count, len(FACES) ** dice), choices) for choices, count in ways.items())


@cache
def exact(shape: Shape, throws: int) -> Fraction:
    if shape == FINISHED:
        return Fraction(1)
    if throws == 0:
        return Fraction(0)
    best = (odds * max(exact(choice, throws - 1) for choice in choices) for odds, choices in throw_outcomes(shape))
    return sum(best, Fraction(0))


@lru_cache(maxsize=4096)
def chance(board: Board, throws: int) -> float:
    """The chance of finishing within so many throws, from 0 to 1."""
    return float(exact(shape_of(board.needs), throws))


def joker_options(board: Board, throw: Throw) -> tuple[JokerOption, ...]:
    """Every answer to "name the joker?", the best first."""
    left = board.card.rolls - throw.number
    boards: dict[int | None, Board] = {face: name_joker(board, throw, face)[0] for face in joker_faces(board, throw)}
    boards[None] = board
    options = [
        JokerOption(face, sum(after.filled) - sum(board.filled), chance(after, left), chance(after, board.card.rolls))
        for face, after in boards.items()
    ]
    return tuple(sorted(options, key=lambda option: (-option.chance, -option.next_chance)))


def fresh_odds(pattern: str, rolls: int) -> float:
    """The chance, from 0 to 1, of finishing an empty card with this pattern in one turn."""
    faces = parse_pattern(pattern)
    if rolls not in ROLL_LIMITS:
        raise Refused(f"A card allows {ROLL_LIMITS[0]} to {ROLL_LIMITS[-1]} rolls.")
    return float(exact(shape_of(faces), rolls))


@cache
def all_shapes() -> tuple[Shape, ...]:
    symbols = (JOKER, *FACES)
    needs = (faces for dice in range(1, DICE + 1) for faces in combinations_with_replacement(symbols, dice))
    return tuple(sorted(set(map(shape_of, needs))))


def warm() -> None:
    for shape in all_shapes():
        for throws in range(ROLL_LIMITS[-1] + 1):
            exact(shape, throws)
