"""Where the panes go. It depends only on the window and the table, so nothing moves during a game."""

from functools import lru_cache
from typing import NamedTuple

from tui.chance.panels.card import GRAND_HEIGHT
from tui.chance.panels.chip_stacks import NARROWEST_PLACE
from tui.render.pane import Box

_GRAND_AT = (110, 31)
_LARGEST = (144, 41)
"""Beyond this the table is centred, as more room would only put its parts further apart."""

_TOPS = ((15, 100, 14), (13, 100, 11), (11, 80, 10), (8, 0, 0))
"""Heights for the compact layout's card, each with the width and the spare rows that it takes to afford it."""


class Layout(NamedTuple):
    grand: bool
    card: Box
    dice: Box
    bids: Box
    chips: Box
    coach: Box | None
    log: Box


@lru_cache(maxsize=256)
def layout_of(area: Box, seats: int, coach: bool) -> Layout:
    if area.width >= max(_GRAND_AT[0], seats * NARROWEST_PLACE) and area.height >= _GRAND_AT[1]:
        return _grand(area.centred(*_LARGEST), coach)
    return _compact(area.centred(120, area.height), seats, coach)


def _compact(area: Box, seats: int, coach: bool) -> Layout:
    """The card beside the dice, above one row for each player."""
    spare = area.height - (seats + 1) - 8
    tall = next(rows for rows, width, needed in _TOPS if spare >= needed and area.width >= width)
    top, rest = area.split_top(tall)
    card, side = top.split_left(43 + (area.width - 80) * 2 // 5)
    dice, advice = side.split_top(side.height - (3 if coach else 0))
    rows, log = rest.split_top(seats + 1)
    chips, bids = rows.split_left(58 + (area.width - 80) * 3 // 5)
    return Layout(False, card, dice, bids, chips, advice if coach else None, log)


def _grand(area: Box, coach: bool) -> Layout:
    """The card above the dice, the figures and the talk beside them, and the players along the foot."""
    spare = area.height - _GRAND_AT[1]
    top, chips = area.split_top(area.height - 9 - (spare >= 2) - (spare >= 7))
    left, right = top.split_left(55)
    card, dice = left.split_top(GRAND_HEIGHT + min((top.height - 22) // 2, 3))
    bids, rest = right.split_top(card.height - 4)
    advice, log = rest.split_top(7 if coach else 0)
    return Layout(True, card, dice, bids, chips, advice if coach else None, log)
