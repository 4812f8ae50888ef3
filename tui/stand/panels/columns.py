"""All the boards, or one of them close up, under the row of column numbers."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from engine.game import Seat
from engine.stand import COLUMNS, Cards
from tui.render.lines import BLANK, Line
from tui.stand.panels.boards import (
    BoardProps,
    ColumnGrid,
    ColumnNumbersProps,
    SeatBoard,
    board_at,
    card_at,
    column_at,
    draw_board,
    draw_column_numbers,
)
from tui.stand.panels.close_up import CloseUpProps, close_card_at, close_column_at, draw_close_up
from tui.stand.questions.click_targets import ClickScope, InPile, OnBoard
from tui.widgets.panel import Panel

_WIDEST_COLUMN = 20
_LEAST_GUTTER = 30


class CloseUp(NamedTuple):
    secret: Cards = ()
    cursor: InPile | None = None


class ColumnsProps(NamedTuple):
    numbers: tuple[tuple[int, ...], bool, bool]
    """How many dice show each number, and whether NO ODDS and NO EVENS are in force."""
    boards: tuple[tuple[SeatBoard, str], ...]
    """From the top down, each with its owner's label."""
    close_up: CloseUp | None
    large: bool
    click_scope: ClickScope
    click_board: Seat | None
    """Whose columns a click can pick, where that is the scope."""


def draw_boards(props: ColumnsProps, width: int, height: int) -> list[Line]:
    grid = _grid(width, large=props.large)
    lines = draw_column_numbers(ColumnNumbersProps(grid, *props.numbers), width, 1)
    if props.close_up is not None:
        return lines + draw_close_up(CloseUpProps(*props.boards[0], grid, *props.close_up), width, height - 1)
    for (board, label), rows in zip(props.boards, board_heights(len(props.boards), height - 1), strict=True):
        lines += _board_lines(BoardProps(board, label, grid), width, rows)
    return lines


@lru_cache(maxsize=2048)
def _board_lines(props: BoardProps, width: int, height: int) -> tuple[Line, ...]:
    """Each viewer has the boards in an order of their own, but all share each board's lines."""
    return (*draw_board(props, width, height), *[BLANK] * height)[:height]


def _grid(width: int, *, large: bool) -> ColumnGrid:
    if not large:
        return ColumnGrid(0, (width - 1) // len(COLUMNS))
    cell = min(_WIDEST_COLUMN, (width - _LEAST_GUTTER) // len(COLUMNS))
    return ColumnGrid(width - cell * len(COLUMNS), cell)


def board_heights(boards: int, rows: int) -> list[int]:
    """Rows that do not divide evenly go to the lowest boards, the viewer's first."""
    each, spare = divmod(rows, boards)
    return [each + (place >= boards - spare) for place in range(boards)]


class ColumnsPanel(Panel):
    """Each player's columns of cards."""

    draw = draw_boards

    def target_at(self, props: ColumnsProps, size: Size, x: int, y: int) -> OnBoard | InPile | None:
        grid, height, y = _grid(size.width, large=props.large), size.height - 1, y - 1
        if y < 0:
            return None
        if props.close_up is not None:
            close_up = CloseUpProps(*props.boards[0], grid, *props.close_up)
            locate_close = close_card_at if props.click_scope == "card" else close_column_at
            return locate_close(close_up, size.width, height, x, y)
        for (board, label), rows in zip(props.boards, board_heights(len(props.boards), height), strict=True):
            if y < rows:
                wider = column_at if board.seat == props.click_board else board_at
                locate = card_at if props.click_scope == "card" else wider
                return locate(BoardProps(board, label, grid), size.width, rows, x, y)
            y -= rows
        return None
