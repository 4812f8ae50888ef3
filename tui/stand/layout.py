"""Where everything goes. It depends on the window and the number of seats alone, so nothing moves in a game."""

from functools import lru_cache
from typing import NamedTuple

from engine.stand import COLUMNS
from tui.render.pane import Box
from tui.stand.panels.boards import ColumnGrid
from tui.stand.panels.dice import COMPACT_DICE_HEIGHT

_LARGE_DICE_HEIGHT = 7
_LARGE_WIDTH = 114
_LARGE_BOARD_HEIGHT = 5
_MIN_LOG_HEIGHT = 3
_GOOD_LOG_HEIGHT = 5


class Layout(NamedTuple):
    grid: ColumnGrid
    column_numbers: Box
    boards: tuple[Box, ...]
    close_up: Box
    """All the boards' boxes together."""
    dice: Box
    hand: Box
    dice_and_hand: Box
    """Those two together."""
    log: Box


@lru_cache(maxsize=256)
def layout(area: Box, seats: int) -> Layout:
    column_numbers, rest = area.split_top(1)
    large = (
        area.width >= _LARGE_WIDTH and rest.height >= seats * _LARGE_BOARD_HEIGHT + _LARGE_DICE_HEIGHT + _MIN_LOG_HEIGHT
    )
    if large:
        cell = min(20, (area.width - 30) // len(COLUMNS))
        grid, dice_height = ColumnGrid(area.width - cell * len(COLUMNS), cell), _LARGE_DICE_HEIGHT
        board_height = max(_LARGE_BOARD_HEIGHT, min(10, (rest.height - _LARGE_DICE_HEIGHT - _GOOD_LOG_HEIGHT) // seats))
        hand_width = area.width - max(50, area.width * 3 // 8)
    else:
        grid, dice_height = ColumnGrid(0, (area.width - 1) // len(COLUMNS)), COMPACT_DICE_HEIGHT
        min_log_height = _MIN_LOG_HEIGHT if area.height < 24 else _GOOD_LOG_HEIGHT
        board_height = min(7, (rest.height - COMPACT_DICE_HEIGHT - min_log_height) // seats)
        hand_width = area.width // 2 // 13 * 13 + 1
    close_up, rest = rest.split_top(board_height * seats)
    dice_and_hand, log = rest.split_top(dice_height)
    dice, hand = dice_and_hand.split_left(area.width - hand_width)
    boards = tuple([Box(area.x, close_up.y + board_height * place, area.width, board_height) for place in range(seats)])
    return Layout(grid, column_numbers, boards, close_up, dice, hand, dice_and_hand, log)
