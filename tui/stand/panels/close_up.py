"""One seat shown alone: its columns to their full depth, then its hand and its discards."""

from typing import Literal, NamedTuple

from engine.game import Value
from engine.stand import COLUMNS, Cards
from tui.render import theme
from tui.render.lines import Line
from tui.stand.panels.boards import BoardProps, draw_board, place_at
from tui.stand.panels.cards import ShownCard
from tui.stand.panels.fan import FanRow, fan, fan_line, grouped, place_in_fan
from tui.stand.questions.click_targets import InPile, OnBoard

_INDENT = 9
_LEAST_BOARD = 1 + len(COLUMNS)


class CloseUp(Value, frozen=True):
    secret: Cards = ()
    """The unknown cards in hand, when their owner is looking."""
    cursor: InPile | None = None


class _PileRow(NamedTuple):
    pile: Literal["hand", "discards"]
    heading: str
    cards: tuple[ShownCard, ...]
    row: FanRow


def draw_close_up(props: BoardProps, close_up: CloseUp, width: int, height: int) -> list[Line]:
    piles = _pile_rows(props, close_up, width, height)
    hidden = _hidden_rows(height - len(piles))
    lines = [*draw_board(props, width, height - len(piles) + hidden)[hidden:]]
    for _, heading, _, row in piles:
        lines.append(((f" {heading}".ljust(_INDENT), theme.MUTED), *(fan_line(row) or ((" none", theme.FAINT),))))
    return lines


def close_up_target(
    props: BoardProps, close_up: CloseUp, width: int, height: int, x: int, y: int
) -> OnBoard | InPile | None:
    piles = _pile_rows(props, close_up, width, height)
    room = height - len(piles)
    if y < room:
        return place_at(props, width, room + _hidden_rows(room), x, y + _hidden_rows(room))
    pile, _, cards, row = piles[y - room]
    place = place_in_fan(row, x - _INDENT)
    card = None if place is None else cards[place].card
    return InPile(props.board.seat, pile, card) if card else None


def _hidden_rows(room: int) -> int:
    """With one row for each column and no more, the title gives way. The question says whose board it is."""
    return 1 if room == len(COLUMNS) else 0


def _pile_rows(props: BoardProps, close_up: CloseUp, width: int, height: int) -> list[_PileRow]:
    """In the shortest windows the piles show only while the highlight is in one."""
    header, secret, cursor = props.board.header, close_up.secret, close_up.cursor
    if header.status in ("arranging", "ready") or (height < _LEAST_BOARD + 2 and cursor is None):
        return []
    in_hand, in_discards = (cursor.card if cursor and cursor.pile == pile else None for pile in ("hand", "discards"))
    hand = grouped(header.known + secret, unknown=header.unknown - len(secret), focus=in_hand)
    discards = grouped(header.discards, focus=in_discards)
    room, rows = width - _INDENT, 1 if height < 12 else 2
    return [
        *[_PileRow("hand", "" if y else "In hand", hand, row) for y, row in enumerate(fan(hand, room, rows))],
        *[
            _PileRow("discards", "" if y else "Discards", discards, row)
            for y, row in enumerate(fan(discards, room, rows))
        ],
    ]
