"""One seat shown alone: its columns to their full depth, then its hand and its discards."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.stand import Cards
from tui.render import theme
from tui.render.lines import BLANK, Line, gap
from tui.stand.click_targets import InPile, OnBoard
from tui.stand.panels.board_header import side_plate, title_row
from tui.stand.panels.boards import Grid, Side, columns, place_at
from tui.stand.panels.flow import Item, flowed, item_at, items_of, line_of
from tui.stand.panels.stacks import CHIPS, Cut
from tui.stand.wording import GOAL

_INDENT = 11
_PLATE_HEIGHT = 10
_WITH_GOAL = 12


class CloseUp(NamedTuple):
    side: Side
    label: str
    grid: Grid
    secret: Cards = ()
    """The unknown cards in hand, when their owner is looking."""
    cursor: InPile | None = None


class _Listing(NamedTuple):
    pile: Literal["hand", "discards"]
    heading: str
    items: list[Item]


def draw_close_up(props: CloseUp, width: int, height: int) -> list[Line]:
    side, label, grid = props[:3]
    listings = _listings(props, width)
    room = height - len(listings)
    if grid.gutter:
        plate = side_plate(label, side.plate, grid.gutter, min(room, _PLATE_HEIGHT))
        lefts = [*plate, *[(gap(grid.gutter),)] * (room - len(plate))]
        drawn = columns(side, grid, _cut(props, room), room)
        lines = [(*left, *right) for left, right in zip(lefts, drawn, strict=True)]
    else:
        lines = [
            title_row(label, side.plate, width, with_hand=False),
            *columns(side, grid, _cut(props, room - 1), room - 1),
        ]
    if not listings and not grid.gutter and height >= _WITH_GOAL:
        lines[-len(GOAL) :] = [((f" {words}", theme.GOLD),) for words in GOAL]
    for _, heading, items in listings:
        words = line_of(items) if items else (("none", theme.FAINT),)
        lines.append(((f" {heading}".ljust(_INDENT), theme.MUTED), *words) if heading or items else BLANK)
    return lines


def close_card_at(props: CloseUp, width: int, height: int, x: int, y: int) -> OnBoard | InPile | None:
    listings = _listings(props, width)
    room, above = height - len(listings), 0 if props.grid.gutter else 1
    if y < room:
        return place_at(props.side, props.grid, _cut(props, room - above), room - above, x, y - above)
    pile, _, items = listings[y - room]
    item = item_at(items, x - _INDENT)
    return InPile(props.side.seat, pile, item.card) if item and item.card else None


def close_column_at(props: CloseUp, width: int, height: int, x: int, y: int) -> OnBoard:
    column = props.grid.column_at(x)
    return OnBoard(props.side.seat, column) if column else OnBoard(props.side.seat)


def _cut(props: CloseUp, height: int) -> Cut:
    """The largest cards that let every column be seen whole."""
    tallest = max([1, *[len(stack.cards) for stack in props.side.stacks]])
    cuts = (Cut(6, 6), Cut(6, 1), Cut(3, 1)) if props.grid.gutter else (Cut(3, 3), Cut(3, 1))
    if props.grid.gutter and props.side.plate.standing in ("arranging", "ready"):
        cuts = (Cut(6, 6), Cut(3, 3))
    return next((cut for cut in cuts if cut.first <= height and cut.holds(height) >= tallest), CHIPS)


@lru_cache(maxsize=256)
def _listings(props: CloseUp, width: int) -> tuple[_Listing, ...]:
    plate, cursor = props.side.plate, props.cursor
    if plate.standing in ("arranging", "ready"):
        return ()
    in_hand, in_discards = (cursor.card if cursor and cursor.pile == pile else None for pile in ("hand", "discards"))
    hand = items_of(plate.known + props.secret, theme.TEXT, unknown=plate.unknown - len(props.secret), focus=in_hand)
    discards = items_of(plate.discards, theme.MUTED, focus=in_discards)
    room = width - _INDENT - 1
    return (
        *[_Listing("hand", "" if y else "In hand", row) for y, row in enumerate(flowed(hand, room, 4))],
        *[_Listing("discards", "" if y else "Discards", row) for y, row in enumerate(flowed(discards, room, 4))],
    )
