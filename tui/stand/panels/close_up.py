"""One seat shown alone: its columns to their full depth, then its hand and its discards."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.stand import Cards
from tui.render import theme
from tui.render.lines import BLANK, Line, gap
from tui.stand.panels.board_header import header_box, header_row
from tui.stand.panels.boards import ColumnGrid, SeatBoard, draw_columns, place_at
from tui.stand.panels.stacks import ONE_ROW_EACH, CardHeights
from tui.stand.panels.title_list import ListedTitle, item_at, items_of, line_of, wrap_titles
from tui.stand.questions.click_targets import InPile, OnBoard
from tui.stand.wording import GOAL

_INDENT = 11
_HEADER_HEIGHT = 10
_WITH_GOAL = 12


class CloseUpProps(NamedTuple):
    board: SeatBoard
    label: str
    grid: ColumnGrid
    secret: Cards = ()
    """The unknown cards in hand, when their owner is looking."""
    cursor: InPile | None = None


class _PileRow(NamedTuple):
    pile: Literal["hand", "discards"]
    heading: str
    items: list[ListedTitle]


def draw_close_up(props: CloseUpProps, width: int, height: int) -> list[Line]:
    board, label, grid = props[:3]
    pile_rows = _pile_rows(props, width)
    room = height - len(pile_rows)
    if grid.gutter:
        header = header_box(label, board.header, grid.gutter, min(room, _HEADER_HEIGHT))
        lefts = [*header, *[(gap(grid.gutter),)] * (room - len(header))]
        drawn = draw_columns(board, grid, _card_heights(props, room), room)
        lines = [(*left, *right) for left, right in zip(lefts, drawn, strict=True)]
    else:
        lines = [
            header_row(label, board.header, width, with_hand=False),
            *draw_columns(board, grid, _card_heights(props, room - 1), room - 1),
        ]
    if not pile_rows and not grid.gutter and height >= _WITH_GOAL:
        lines[-len(GOAL) :] = [((f" {words}", theme.GOLD),) for words in GOAL]
    for _, heading, items in pile_rows:
        words = line_of(items) if items else (("none", theme.FAINT),)
        lines.append(((f" {heading}".ljust(_INDENT), theme.MUTED), *words) if heading or items else BLANK)
    return lines


def close_card_at(props: CloseUpProps, width: int, height: int, x: int, y: int) -> OnBoard | InPile | None:
    pile_rows = _pile_rows(props, width)
    room, above = height - len(pile_rows), 0 if props.grid.gutter else 1
    if y < room:
        return place_at(props.board, props.grid, _card_heights(props, room - above), room - above, x, y - above)
    pile, _, items = pile_rows[y - room]
    item = item_at(items, x - _INDENT)
    return InPile(props.board.seat, pile, item.card) if item and item.card else None


def close_column_at(props: CloseUpProps, width: int, height: int, x: int, y: int) -> OnBoard:
    column = props.grid.column_at(x)
    return OnBoard(props.board.seat, column) if column else OnBoard(props.board.seat)


def _card_heights(props: CloseUpProps, height: int) -> CardHeights:
    """The largest cards that let every column be seen whole."""
    tallest = max([1, *[len(stack.cards) for stack in props.board.stacks]])
    candidates = (
        (CardHeights(6, 6), CardHeights(6, 1), CardHeights(3, 1))
        if props.grid.gutter
        else (CardHeights(3, 3), CardHeights(3, 1))
    )
    if props.grid.gutter and props.board.header.status in ("arranging", "ready"):
        candidates = (CardHeights(6, 6), CardHeights(3, 3))
    return next(
        (heights for heights in candidates if heights.first <= height and heights.holds(height) >= tallest),
        ONE_ROW_EACH,
    )


@lru_cache(maxsize=256)
def _pile_rows(props: CloseUpProps, width: int) -> tuple[_PileRow, ...]:
    header, cursor = props.board.header, props.cursor
    if header.status in ("arranging", "ready"):
        return ()
    in_hand, in_discards = (cursor.card if cursor and cursor.pile == pile else None for pile in ("hand", "discards"))
    hand = items_of(header.known + props.secret, theme.TEXT, unknown=header.unknown - len(props.secret), focus=in_hand)
    discards = items_of(header.discards, theme.MUTED, focus=in_discards)
    room = width - _INDENT - 1
    return (
        *[_PileRow("hand", "" if y else "In hand", row) for y, row in enumerate(wrap_titles(hand, room, 4))],
        *[_PileRow("discards", "" if y else "Discards", row) for y, row in enumerate(wrap_titles(discards, room, 4))],
    )
