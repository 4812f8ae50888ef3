"""One board on its mat, in whatever room it is given."""

from functools import lru_cache

from engine.game import Seat, Value
from engine.stand import COLUMNS, Card
from tui.render import theme
from tui.render.lines import BLANK, Line, centre, gap, line_width
from tui.stand import styles
from tui.stand.panels.board_header import BoardHeader, Owner, holding, title_of
from tui.stand.panels.cards import CardMark, Glyphs, ShownCard, card_chip, colour_keys, title_rows
from tui.stand.panels.fan import fan, fan_line, place_in_fan
from tui.stand.panels.mat import (
    border_width,
    coloured,
    edge_room,
    first_that_fits,
    laid_over,
    mat_edge,
    mat_row,
    mat_rows,
)
from tui.stand.panels.stacks import Stack, StackShape, column_label, stack_rows
from tui.stand.questions.click_targets import OnBoard
from tui.stand.styles import Mat

_WIDEST_COLUMN = 19
_TALLEST_CARD = 6
_LABEL_WIDTH = 4
_LEAST_ASIDE = 15
_LONGEST_CHIP = 17
_HOLDS_IN_TITLE = 74
"""From this width, another player's hand is listed beside their name."""


class SeatBoard(Value, frozen=True):
    """A seat's part of the table, the same for every viewer."""

    seat: Seat
    header: BoardHeader
    stacks: tuple[Stack, ...]
    tallest: int
    """The cards in its highest column."""
    notice: str = ""
    """Shown in place of the columns."""
    flying: tuple[tuple[int, Card], ...] = ()
    """Cards on their way to the hand, each with the column that it left."""
    flown: float = 0
    """How much of that way they have gone."""


class BoardProps(Value, frozen=True):
    board: SeatBoard
    owner: Owner
    glyphs: Glyphs = "blocks"
    mine: bool = False
    note: tuple[str, ...] = ()
    """What the others' turns have cost the viewer, the longest wording first."""
    previewing: bool = False
    close_up: bool = False
    """Every card shows its title."""


class _BoardLayout(Value, frozen=True):
    has_foot: bool
    indent: int
    across: int
    """Columns side by side. With 1, each is a fan of cards."""
    shape: StackShape


@lru_cache(maxsize=1024)
def draw_board(props: BoardProps, width: int, height: int) -> tuple[Line, ...]:
    """Each viewer has the boards in an order of their own, but all share each board's lines."""
    board, layout = props.board, _layout(props, width, height)
    mat = styles.BARE if board.header.status == "out" else styles.CLARET if props.mine else styles.FELT
    room = edge_room(width)
    title = title_of(props.owner, board.header, room)
    aside = _aside(props, layout, room - line_width(title) - 3)
    if not aside and (props.previewing or (props.note and not layout.has_foot)):
        title = title_of(props.owner, board.header, room - _LEAST_ASIDE)
        aside = _aside(props, layout, room - line_width(title) - 2)
    body = _body(board.stacks, board.notice, mat, layout, width, height - 1 - layout.has_foot)
    lines = [mat_edge(mat, title, aside, width, is_top=True), *body]
    if layout.has_foot:
        lines.append(mat_edge(mat, _foot(props, layout, room), BLANK, width, is_top=False))
    for place, (column, card) in enumerate(board.flying):
        chip = coloured(card_chip(ShownCard(card, CardMark.ARRIVED), named=width >= 38), mat)
        x, y = _flight(props, layout, column, width, height)
        lines = laid_over(lines, [chip], max(min(x, width - line_width(chip)), 0), min(y + place % 2, height - 1))
    return tuple(lines)


def place_at(props: BoardProps, width: int, height: int, x: int, y: int) -> OnBoard:
    """The card there, or else the column, or else the board."""
    board, layout = props.board, _layout(props, width, height)
    indent, across, shape = layout.indent, layout.across, layout.shape
    x, (band, y) = x - border_width(width) - indent, divmod(y - 1, shape.height)
    if board.notice or not (0 <= x < across * shape.width and 0 <= band < len(COLUMNS) // across):
        return OnBoard(board.seat)
    stack = board.stacks[band * across + x // shape.width]
    if across == 1:
        rows = fan(stack.cards, shape.width - _LABEL_WIDTH, shape.height)
        depth = place_in_fan(rows[y], x - _LABEL_WIDTH) if y < len(rows) else None
    else:
        depth = stack_rows(stack, shape)[y][0]
    if depth is None and (not stack.cards or y >= shape.head):
        return OnBoard(board.seat, stack.column)
    return OnBoard(board.seat, stack.column, len(stack.cards) - 1 - (depth or 0))


def _layout(props: BoardProps, width: int, height: int) -> _BoardLayout:
    return _layout_for(props.board.tallest, props.glyphs, props.mine, props.close_up, width, height)


@lru_cache(maxsize=1024)
def _layout_for(tallest: int, glyphs: Glyphs, mine: bool, close_up: bool, width: int, height: int) -> _BoardLayout:
    inner = width - 2 * border_width(width)
    across = len(COLUMNS)
    is_narrow = title_rows(inner // across) not in (1, 2)
    if close_up and is_narrow and height > len(COLUMNS):
        rows = (height - 1) // len(COLUMNS)
        return _BoardLayout(rows * len(COLUMNS) + 1 < height, 0, 1, StackShape(inner, rows, 0, 1, 1, glyphs))
    if is_narrow and title_rows(inner // 3) in (1, 2) and height >= 10:
        across = 3
    cell = min(inner // across, _WIDEST_COLUMN)
    named = title_rows(cell)
    has_foot = height >= (7 if mine else 6) and (mine or width < _HOLDS_IN_TITLE or height > 8)
    rows = max((height - 1 - has_foot) * across // len(COLUMNS), 2)
    head = 3 if rows >= 11 and named and not close_up else 1
    top, rest = _card_heights(named, rows - head, max(tallest, 3), close_up=close_up)
    indent = max(inner - across * cell - 1, 0) // 2
    return _BoardLayout(has_foot, indent, across, StackShape(cell, rows, head, top, rest, glyphs))


def _card_heights(named: int, room: int, tallest: int, *, close_up: bool) -> tuple[int, int]:
    """Of the top card and of each other one. `named` is how many rows a title takes."""
    if not named or room <= named:
        return min(1 + room // 7, room), 1 if room >= 5 else 0
    if close_up:
        each = min(max(room // tallest, named), _TALLEST_CARD)
        return each, each
    rest = named if named == 1 or room >= 3 * named else 0
    spare = room - ((tallest - 1) * rest if rest else max(tallest // 2, 2))
    return min(max(spare, named), _TALLEST_CARD if spare >= 5 else named + 1), rest


@lru_cache(maxsize=1024)
def _body(
    stacks: tuple[Stack, ...], notice: str, mat: Mat, layout: _BoardLayout, width: int, height: int
) -> list[Line]:
    indent, across, shape = layout.indent, layout.across, layout.shape
    inner = width - 2 * border_width(width)
    if notice:
        words = centre(first_that_fits(inner, ((notice, theme.FAINT),)), inner)
        return mat_rows(mat, [*[BLANK] * ((height - 1) // 2), words], width, height)
    if across == 1:
        return mat_rows(mat, [line for stack in stacks for line in _fanned(stack, shape)], width, height)
    # A move changes few columns, so each is coloured by itself and the rows are only joined.
    left, right = _margins(mat, width, indent, inner - indent - across * shape.width)
    lines: list[Line] = []
    for first in range(0, len(COLUMNS), across):
        drawn = [_stack_on_mat(stack, shape, mat) for stack in stacks[first : first + across]]
        lines += [sum(row, left) + right for row in zip(*drawn, strict=True)]
    return [*lines, *[mat_row(mat, BLANK, width)] * height][:height]


@lru_cache(maxsize=256)
def _margins(mat: Mat, width: int, left: int, right: int) -> tuple[Line, Line]:
    side: Line = ((mat.border[-1], theme.RULE),) if border_width(width) else ()
    return coloured((*side, gap(left)), mat), coloured((gap(right), *side), mat)


@lru_cache(maxsize=4096)
def _stack_on_mat(stack: Stack, shape: StackShape, mat: Mat) -> tuple[Line, ...]:
    return tuple([coloured(line, mat) for _, line in stack_rows(stack, shape)])


def _fanned(stack: Stack, shape: StackShape) -> list[Line]:
    rows = [*map(fan_line, fan(stack.cards, shape.width - _LABEL_WIDTH, shape.height)), *[BLANK] * shape.height]
    label = (gap(1), *centre(column_label(stack, _LABEL_WIDTH - 1), _LABEL_WIDTH - 1))
    return [(*((gap(_LABEL_WIDTH),) if y else label), *row) for y, row in enumerate(rows[: shape.height])]


def _aside(props: BoardProps, layout: _BoardLayout, room: int) -> Line:
    """What goes at the other end of the title's row."""
    if props.previewing:
        return first_that_fits(room, ((" PREVIEW ", theme.ON_GOOD),))
    if props.mine or props.close_up:
        return (
            BLANK
            if layout.has_foot
            else first_that_fits(room, _unnamed_hits(props, layout, room)) or _note(props.note, room)
        )
    return holding(props.board.header, room) if not layout.has_foot or room >= 40 else BLANK


def _unnamed_hits(props: BoardProps, layout: _BoardLayout, room: int) -> Line:
    """The titles of the cards that the dice will take, if the board is too small to show them."""
    if not props.board.header.losing or 0 < title_rows(layout.shape.width) <= layout.shape.top or room < _LONGEST_CHIP:
        return BLANK
    hit = [shown for stack in props.board.stacks for shown in stack.cards if shown.mark is CardMark.THREATENED]
    return fan_line(fan(tuple(hit), room)[0]) if hit else BLANK


def _foot(props: BoardProps, layout: _BoardLayout, room: int) -> Line:
    board = props.board
    if hits := _unnamed_hits(props, layout, room):
        return hits
    if props.mine or props.close_up:
        return _note_and_key(props.note, room)
    title = title_of(props.owner, board.header, room)
    return BLANK if room - line_width(title) - 3 >= 40 else holding(board.header, room)


def _note(wordings: tuple[str, ...], room: int) -> Line:
    return first_that_fits(room, *[((words, theme.STRONG),) for words in wordings])


@lru_cache(maxsize=512)
def _note_and_key(wordings: tuple[str, ...], room: int) -> Line:
    """The key to the colours gives way to the note."""
    note = _note(wordings, room)
    if not note:
        return first_that_fits(room, *colour_keys())
    key = first_that_fits(room - line_width(note) - 3, *colour_keys())
    return (*note, gap(room - line_width(note) - line_width(key)), *key) if key else note


def _flight(props: BoardProps, layout: _BoardLayout, column: int, width: int, height: int) -> tuple[int, int]:
    """Where a card has got to. The viewer's hand lies under their board, and another's is listed on an edge."""
    shape, share = layout.shape, props.board.flown
    band, place = divmod(column - 1, layout.across)
    x, y = border_width(width) + layout.indent + place * shape.width, 1 + band * shape.height + shape.head
    to_x, to_y = (x, height - 1) if props.mine or width < _HOLDS_IN_TITLE else (x + shape.width // 2, 0)
    return round(x + (to_x - x) * share), round(y + (to_y - y) * share)
