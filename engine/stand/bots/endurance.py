"""How long a board lasts, from the heights of its columns alone."""

from collections.abc import Iterable
from functools import cache

from engine.stand.board import COLUMNS

Heights = tuple[int, ...]


def endurance(heights: Iterable[int]) -> float:
    """The dice needed on average to clear these columns, one die at a time, each with a well-judged reroll."""
    return _endurance(tuple(sorted(heights)))


def merging_gain(heights: Heights) -> float:
    """What stacking the two tallest columns would add."""
    *rest, second, tallest = sorted(heights)
    return endurance((*rest, 0, second + tallest)) - endurance(heights)


def shifting_gain(heights: Heights) -> float:
    """What moving one card from the shortest column to the tallest would add."""
    filled = sorted(filter(None, heights))
    if len(filled) < 2:
        return 0.0
    return endurance((filled[0] - 1, *filled[1:-1], filled[-1] + 1, *[0] * heights.count(0))) - endurance(heights)


@cache  # A deck of 25 cards has only a few thousand shapes.
def _endurance(heights: Heights) -> float:
    after_hit = sorted(
        endurance((*heights[:at], height - 1, *heights[at + 1 :])) for at, height in enumerate(heights) if height
    )
    if not after_hit:
        return 0.0
    faces, misses = len(COLUMNS), len(COLUMNS) - len(after_hit)
    # The thrower keeps the best few faces. A miss leaves the same board, hence the division.
    return min(
        (1 + sum(after_hit[:kept]) / faces + rethrown * sum(after_hit) / faces) / (1 - rethrown * misses / faces)
        for kept in range(1, len(after_hit) + 1)
        for rethrown in [1 - kept / faces]
    )
