"""The expert's opening board, by what each title has been measured to be worth in each row.

The weights in `strength` cannot tell: a board laid out by them won no more than a shuffled one.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import combinations

import msgspec

from engine.stand.board import Board, cards_on, in_columns
from engine.stand.cards import Card


def arrange(draft: Board) -> Board:
    """Swap two cards for as long as that gains."""
    cards, worth = list(cards_on(draft)), row_worth()
    rows = [row for column in draft for row in range(len(column))]
    improved = True
    while improved:
        improved = False
        for one, other in combinations(range(len(cards)), 2):
            first, second = worth[cards[one]], worth[cards[other]]
            if first[rows[other]] + second[rows[one]] > first[rows[one]] + second[rows[other]] + 1e-9:
                cards[one], cards[other], improved = cards[other], cards[one], True
    return in_columns(tuple(cards))


@cache
def row_worth() -> Mapping[Card, tuple[float, ...]]:
    """Points of winning chance, from the bottom row up. Fitted by tests/bench/tune_stand.py --opening."""
    data = files("engine.stand.bots").joinpath("opening.json").read_bytes()
    return msgspec.json.decode(data, type=dict[Card, tuple[float, ...]])
