"""The expert's estimate of who will win from a position between turns.

Each player still in gets a score, linear in a few features, and the chances are the softmax of the scores.
"""

from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

from engine.chance.money import Dollars

Weights = tuple[float, ...]

WEIGHTS: Weights = (0.323, 1.096, 0.544, -0.134, -0.016, 1.436, -1.224, -0.729, -0.165, 0.057)
"""Fitted to self-play by tests/bench/tune_chance.py, in the order of `features`."""

_TURNS_PER_CARD = 3.2
_MAX_SCORE = 600.0
"""Keeps `exp` finite with the fortunes that a long game on a rich deck can reach."""


class Horizon(NamedTuple):
    """How much game is left."""

    cards: int
    turns: float
    players: int


def horizon_after(made: bool, cards_left: int, rolls: int, odds: float, players: int) -> Horizon:
    """After a turn at these odds on the first of `cards_left` cards."""
    later = (cards_left - 1) * _TURNS_PER_CARD
    if made:
        return Horizon(cards_left - 1, later, players)
    one_die = 1 - (5 / 6) ** rolls  # Most misses leave one die to go, and long shots often leave more.
    return Horizon(cards_left, later + 1 / one_die + max(0.0, 1 - odds / one_die), players)


def features(cash: Dollars, holder: bool, chip: bool, horizon: Horizon) -> tuple[float, ...]:
    thousands, cardless = cash / 1_000, not holder
    return (
        thousands / sqrt(horizon.turns),
        thousands / horizon.turns,
        log(thousands + 0.5),
        log(thousands + 0.5) / horizon.cards,
        cardless,
        cardless / horizon.cards,
        cardless / horizon.cards**2,
        cardless * log(thousands + 0.5) / horizon.cards,
        cardless * (horizon.players - 2) / horizon.cards,
        chip,
    )


def strength(cash: Dollars, holder: bool, chip: bool, horizon: Horizon, weights: Weights) -> float:
    """A player's chance of winning is their share of everyone's strength."""
    if cash <= 0:
        return 0.0
    return exp(min(sum(map(mul, weights, features(cash, holder, chip, horizon))), _MAX_SCORE))
