"""One board, and the row of numbers above the boards."""

from typing import NamedTuple

from engine.game import Seat, Value
from engine.stand import COLUMNS
from tui.render import theme
from tui.render.lines import Line, centre, gap, pad
from tui.stand.panels.board_header import BoardHeader, header_box, header_row
from tui.stand.panels.stacks import ONE_ROW_EACH, CardHeights, Stack, depth_at, draw_stack
from tui.stand.questions.click_targets import OnBoard


class ColumnGrid(NamedTuple):
    """Where the six columns lie. With a gutter the header stands in it, and with none it is a row above."""

    gutter: int
    cell: int

    def column_at(self, x: int) -> int | None:
        column = (x - self.gutter) // self.cell + 1
        return column if column in COLUMNS else None


class SeatBoard(Value, frozen=True):
    """A seat's part of the table, the same for every viewer."""

    seat: Seat
    header: BoardHeader
    stacks: tuple[Stack, ...]
    """None while the board lies face down."""
    banner: str = ""
    """Shown in place of the columns."""
    emphasised: bool = False


class BoardProps(NamedTuple):
    board: SeatBoard
    label: str
    grid: ColumnGrid


class ColumnNumbersProps(NamedTuple):
    grid: ColumnGrid
    dice: tuple[int, ...]
    """How many show each number."""
    no_odds: bool
    no_evens: bool


def draw_board(props: BoardProps, width: int, height: int) -> list[Line]:
    board, label, grid = props
    if not grid.gutter:
        return [
            header_row(label, board.header, width),
            *draw_columns(board, grid, card_heights(height - 1), height - 1),
        ]
    header = header_box(label, board.header, grid.gutter, height)
    return [
        (*left, *right)
        for left, right in zip(header, draw_columns(board, grid, card_heights(height), height), strict=True)
    ]


def card_heights(height: int) -> CardHeights:
    """Cards are drawn as cards wherever a whole starting column fits that way."""
    return ONE_ROW_EACH if height < 5 else CardHeights(6 if height >= 9 else 3, 1)


def draw_columns(board: SeatBoard, grid: ColumnGrid, heights: CardHeights, height: int) -> list[Line]:
    if not board.stacks:
        return [((row * len(COLUMNS), theme.RULE),) for row in _backs(grid.cell - 1, heights, height)]
    if not board.banner:
        drawn = [draw_stack(stack, heights, grid.cell, height) for stack in board.stacks]
        return [sum(row, ()) for row in zip(*drawn, strict=True)]
    style = theme.ON_BAD if board.emphasised else theme.FAINT
    words = [board.banner if y == (height - 1) // 2 else "" for y in range(height)]
    return [(gap(1), *centre(((row, style),), grid.cell * len(COLUMNS) - 1, style)) for row in words]


def _backs(width: int, heights: CardHeights, height: int) -> list[str]:
    inner = width - 2
    top = [f" ╭{'─' * inner}╮", *[f" │{'░' * inner}│"] * (heights.first - 2), f" ╰{'─' * inner}╯"]
    rows = [" " + "░" * width] * 3 if heights == ONE_ROW_EACH else [*top, top[-1], top[-1]]
    return [*rows, *[""] * height][:height]


def board_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    return OnBoard(props.board.seat)


def column_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    column = props.grid.column_at(x)
    return OnBoard(props.board.seat, column) if column else OnBoard(props.board.seat)


def card_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    if props.grid.gutter:
        return place_at(props.board, props.grid, card_heights(height), height, x, y)
    return place_at(props.board, props.grid, card_heights(height - 1), height - 1, x, y - 1)


def place_at(board: SeatBoard, grid: ColumnGrid, heights: CardHeights, height: int, x: int, y: int) -> OnBoard:
    column = grid.column_at(x)
    if column is None or y < 0 or board.banner or not board.stacks:
        return OnBoard(board.seat)
    stack = board.stacks[column - 1]
    row = len(stack.cards) - 1 - depth_at(stack, heights, height, y)
    return OnBoard(board.seat, column, row) if row >= 0 else OnBoard(board.seat, column)


def draw_column_numbers(props: ColumnNumbersProps, width: int, height: int) -> list[Line]:
    line = [gap(props.grid.gutter)]
    for column, count in zip(COLUMNS, props.dice, strict=True):
        if props.no_odds if column % 2 else props.no_evens:
            words, style = f"{column} NO {'ODDS' if column % 2 else 'EVENS'}", theme.GREAT
        elif count:
            words, style = " ".join([f"[{column}]"] * count) if count <= 3 else f"[{column}] ×{count}", theme.TITLE
        else:
            words, style = str(column), theme.MUTED
        line.append((" " + pad(words, props.grid.cell - 1, "^"), style))
    return [tuple(line)]
