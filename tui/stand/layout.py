"""Where everything goes. It depends on the window and the number of seats alone, so nothing moves in a game."""

from functools import lru_cache
from typing import NamedTuple

from engine.stand import COLUMNS
from tui.render.pane import Box
from tui.stand.panels.boards import Grid
from tui.stand.panels.dice import SHORT_BAND

_TALL_BAND = 7
_RICH_WIDTH = 114
_RICH_BOARD = 5
_LEAST_TALK = 3
_GOOD_TALK = 5


class Layout(NamedTuple):
    grid: Grid
    numerals: Box
    boards: tuple[Box, ...]
    close_up: Box
    """All the boards' boxes together."""
    dice: Box
    hand: Box
    band: Box
    """Those two together."""
    talk: Box


@lru_cache(maxsize=256)
def layout(area: Box, seats: int) -> Layout:
    numerals, rest = area.split_top(1)
    rich = area.width >= _RICH_WIDTH and rest.height >= seats * _RICH_BOARD + _TALL_BAND + _LEAST_TALK
    if rich:
        cell = min(20, (area.width - 30) // len(COLUMNS))
        grid, band_height = Grid(area.width - cell * len(COLUMNS), cell), _TALL_BAND
        board_height = max(_RICH_BOARD, min(10, (rest.height - _TALL_BAND - _GOOD_TALK) // seats))
        hand_width = area.width - max(50, area.width * 3 // 8)
    else:
        grid, band_height = Grid(0, (area.width - 1) // len(COLUMNS)), SHORT_BAND
        least_talk = _LEAST_TALK if area.height < 24 else _GOOD_TALK
        board_height = min(7, (rest.height - SHORT_BAND - least_talk) // seats)
        hand_width = area.width // 2 // 13 * 13 + 1
    close_up, rest = rest.split_top(board_height * seats)
    band, talk = rest.split_top(band_height)
    dice, hand = band.split_left(area.width - hand_width)
    boards = tuple([Box(area.x, close_up.y + board_height * place, area.width, board_height) for place in range(seats)])
    return Layout(grid, numerals, boards, close_up, dice, hand, band, talk)
