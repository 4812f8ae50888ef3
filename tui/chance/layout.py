"""Where the panels go. It depends only on the window and the table, so nothing moves during a game."""

from functools import lru_cache
from typing import NamedTuple

from tui.chance.panels.card import LARGE_CARD_HEIGHT
from tui.chance.panels.chip_stacks import MIN_PLAYER_WIDTH
from tui.render.pane import Box

_LARGE_FROM = (110, 31)
_LARGEST = (144, 41)
"""Beyond this the table is centred, as more room would only put its parts further apart."""

_CARD_HEIGHTS = ((15, 100, 14), (13, 100, 11), (11, 80, 10), (8, 0, 0))
"""Heights for the compact layout's card, each with the width and the spare rows that it takes to afford it."""


class Layout(NamedTuple):
    large: bool
    card: Box
    dice: Box
    bids: Box
    chips: Box
    coach: Box | None
    log: Box


@lru_cache(maxsize=256)
def layout_of(area: Box, seats: int, coach: bool) -> Layout:
    if area.width >= max(_LARGE_FROM[0], seats * MIN_PLAYER_WIDTH) and area.height >= _LARGE_FROM[1]:
        return _large(area.centred(*_LARGEST), coach)
    return _compact(area.centred(120, area.height), seats, coach)


def _compact(area: Box, seats: int, coach: bool) -> Layout:
    """The card beside the dice, above one row for each player."""
    spare = area.height - (seats + 1) - 8
    tall = next(rows for rows, width, needed in _CARD_HEIGHTS if spare >= needed and area.width >= width)
    top, rest = area.split_top(tall)
    card, side = top.split_left(43 + (area.width - 80) * 2 // 5)
    dice, advice = side.split_top(side.height - (3 if coach else 0))
    rows, log = rest.split_top(seats + 1)
    chips, bids = rows.split_left(58 + (area.width - 80) * 3 // 5)
    return Layout(False, card, dice, bids, chips, advice if coach else None, log)


def _large(area: Box, coach: bool) -> Layout:
    """The card above the dice, the bids, the coach and the log beside them, and the players along the foot."""
    spare = area.height - _LARGE_FROM[1]
    top, chips = area.split_top(area.height - 9 - (spare >= 2) - (spare >= 7))
    left, right = top.split_left(55)
    card, dice = left.split_top(LARGE_CARD_HEIGHT + min((top.height - 22) // 2, 3))
    bids, rest = right.split_top(card.height - 4)
    advice, log = rest.split_top(7 if coach else 0)
    return Layout(True, card, dice, bids, chips, advice if coach else None, log)
