"""The columns panes: a board each, and the row of numbers above them."""

from typing import NamedTuple

from engine.game import Seat, Value
from engine.stand import COLUMNS
from tui.render import theme
from tui.render.lines import Line, centre, gap, pad
from tui.stand.click_targets import OnBoard
from tui.stand.panels.board_header import Plate, side_plate, title_row
from tui.stand.panels.stacks import CHIPS, Cut, Stack, depth_at, draw_stack


class Grid(NamedTuple):
    """Where the six columns lie. With a gutter the plate stands in it, and with none it is a row above."""

    gutter: int
    cell: int

    def column_at(self, x: int) -> int | None:
        column = (x - self.gutter) // self.cell + 1
        return column if column in COLUMNS else None


class Side(Value, frozen=True):
    """A seat's part of the table, the same for every viewer."""

    seat: Seat
    plate: Plate
    stacks: tuple[Stack, ...]
    """None while the board lies face down."""
    banner: str = ""
    """Shown in place of the columns."""
    loud: bool = False


class BoardProps(NamedTuple):
    side: Side
    label: str
    grid: Grid


class Numerals(NamedTuple):
    grid: Grid
    dice: tuple[int, ...]
    """How many show each number."""
    no_odds: bool
    no_evens: bool


def draw_board(props: BoardProps, width: int, height: int) -> list[Line]:
    side, label, grid = props
    if not grid.gutter:
        return [title_row(label, side.plate, width), *columns(side, grid, fan(height - 1), height - 1)]
    plate = side_plate(label, side.plate, grid.gutter, height)
    return [(*left, *right) for left, right in zip(plate, columns(side, grid, fan(height), height), strict=True)]


def fan(height: int) -> Cut:
    """Cards are drawn as cards wherever a whole starting column fits that way."""
    return CHIPS if height < 5 else Cut(6 if height >= 9 else 3, 1)


def columns(side: Side, grid: Grid, cut: Cut, height: int) -> list[Line]:
    if not side.stacks:
        return [((row * len(COLUMNS), theme.RULE),) for row in _backs(grid.cell - 1, cut, height)]
    if not side.banner:
        drawn = [draw_stack(stack, cut, grid.cell, height) for stack in side.stacks]
        return [sum(row, ()) for row in zip(*drawn, strict=True)]
    style = theme.ON_BAD if side.loud else theme.FAINT
    words = [side.banner if y == (height - 1) // 2 else "" for y in range(height)]
    return [(gap(1), *centre(((row, style),), grid.cell * len(COLUMNS) - 1, style)) for row in words]


def _backs(width: int, cut: Cut, height: int) -> list[str]:
    inner = width - 2
    top = [f" ╭{'─' * inner}╮", *[f" │{'░' * inner}│"] * (cut.first - 2), f" ╰{'─' * inner}╯"]
    rows = [" " + "░" * width] * 3 if cut == CHIPS else [*top, top[-1], top[-1]]
    return [*rows, *[""] * height][:height]


def board_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    return OnBoard(props.side.seat)


def column_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    column = props.grid.column_at(x)
    return OnBoard(props.side.seat, column) if column else OnBoard(props.side.seat)


def card_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    if props.grid.gutter:
        return place_at(props.side, props.grid, fan(height), height, x, y)
    return place_at(props.side, props.grid, fan(height - 1), height - 1, x, y - 1)


def place_at(side: Side, grid: Grid, cut: Cut, height: int, x: int, y: int) -> OnBoard:
    column = grid.column_at(x)
    if column is None or y < 0 or side.banner or not side.stacks:
        return OnBoard(side.seat)
    stack = side.stacks[column - 1]
    row = len(stack.cards) - 1 - depth_at(stack, cut, height, y)
    return OnBoard(side.seat, column, row) if row >= 0 else OnBoard(side.seat, column)


def draw_numerals(props: Numerals, width: int, height: int) -> list[Line]:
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
