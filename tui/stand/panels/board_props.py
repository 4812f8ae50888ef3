"""The boards' facts, worked out from the public table and so once for all who see it."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import astuple

from engine.game import Seat
from engine.stand import (
    Action,
    Arranging,
    Board,
    Cards,
    CombineTwo,
    GarageSale,
    MoveOneCard,
    Over,
    Player,
    Reorder,
    Revive,
    Table,
    Teleport,
    View,
)
from tui.stand.click_targets import WHOLE, OnBoard
from tui.stand.panels.board_header import FULL_BOARD, Plate, Standing
from tui.stand.panels.boards import Side
from tui.stand.panels.cards import Mark
from tui.stand.panels.stacks import Stack

_PUBLIC_FIELDS = len(Table.__struct_fields__)

TOP = -2
"""In a marking, the row of whichever card is on top."""


class Markings(NamedTuple):
    cursor: OnBoard | None = None
    marks: tuple[tuple[OnBoard, Mark], ...] = ()
    landing: bool = False
    falling: tuple[Seat, ...] = ()

    def on(self, seat: Seat) -> "Markings":
        cursor = self.cursor if self.cursor and self.cursor.seat == seat else None
        marks = tuple([mark for mark in self.marks if mark[0].seat == seat])
        return Markings(cursor, marks, self.landing, (seat,) * (seat in self.falling))


UNMARKED = Markings()


def public(view: View) -> Table:
    return Table(*astuple(view)[:_PUBLIC_FIELDS])


def arrivals(seat: Seat, action: Action | None) -> tuple[tuple[OnBoard, Mark], ...]:
    """Where the cards that an action moves end up."""
    match action:
        case MoveOneCard(owner, _, to):
            places = [OnBoard(owner, to, TOP)]
        case CombineTwo(owner, _, column) | Reorder(owner, column):
            places = [OnBoard(owner, column)]
        case Revive(_, to) | Teleport(_, _, to):
            places = [OnBoard(seat, to, TOP)]
        case GarageSale(swaps):
            places = [OnBoard(seat, swap.column, swap.row) for swap in swaps]
        case _:
            return ()
    return tuple([(place, Mark.MOVED) for place in places])


def departures(action: Action) -> tuple[tuple[OnBoard, Mark], ...]:
    """The cards that a card awaiting a NOPE is about to move."""
    match action:
        case MoveOneCard(owner, column):
            return ((OnBoard(owner, column, TOP), Mark.PICKED),)
        case CombineTwo(owner, column) | Reorder(owner, column):
            return ((OnBoard(owner, column), Mark.PICKED),)
    return ()


@lru_cache(maxsize=1024)
def sides_of(table: Table, markings: Markings) -> tuple[Side, ...]:
    if isinstance(table.phase, Arranging):
        return tuple([_face_down(table, seat) for seat in range(len(table.players))])
    lately = () if any(die.target is not None for die in table.dice) else table.last_pickup
    winner = table.phase.winner if isinstance(table.phase, Over) else None
    sides = []
    for seat, player in enumerate(table.players):
        rolling = seat == table.active
        standing: Standing = (
            "out" if player.out else "winner" if seat == winner else "rolling" if rolling else "waiting"
        )
        dice = tuple(
            [(die.face, table.counts(die.face) * (1 + die.doubled)) for die in table.dice if die.target == seat]
        )
        hit = tuple([(pickup.column, pickup.cards) for pickup in lately if pickup.seat == seat])
        own = markings.on(seat) if markings != UNMARKED else UNMARKED
        sides.append(_side(seat, player, standing, table.extra_turns * rolling, dice, hit, own))
    return tuple(sides)


@lru_cache(maxsize=256)
def draft_side(seat: Seat, plate: Plate, draft: Board, markings: Markings) -> Side:
    return Side(seat, plate, tuple([_stack(column, cards, [], 0, markings) for column, cards in enumerate(draft, 1)]))


def _face_down(table: Table, seat: Seat) -> Side:
    ready = seat not in table.awaited
    plate = Plate(table.players[seat].ability, "ready" if ready else "arranging", FULL_BOARD)
    return Side(seat, plate, ())


@lru_cache(maxsize=2048)
def _side(
    seat: Seat,
    player: Player,
    standing: Standing,
    extra_turns: int,
    dice: tuple[tuple[int, int], ...],
    hit: tuple[tuple[int, Cards], ...],
    markings: Markings,
) -> Side:
    lost = {column: len(cards) for column, cards in hit}
    stacks = [
        _stack(at, cards, [takes for face, takes in dice if face == at], lost.get(at, 0), markings)
        for at, cards in enumerate(player.board, 1)
    ]
    losing = sum(min(len(cards), sum(n for face, n in dice if face == at)) for at, cards in enumerate(player.board, 1))
    if markings.cursor == OnBoard(seat) and not player.out:
        standing = "chosen"
    fresh = sum([cards for _, cards in hit], ())
    plate = Plate(
        player.ability,
        standing,
        player.cards_left,
        losing,
        player.known,
        player.unknown,
        fresh,
        player.discards,
        extra_turns,
    )
    if markings.falling:
        return Side(seat, plate, tuple(stacks), "K N O C K E D   O U T", loud=True)
    return Side(seat, plate, tuple(stacks), f"knocked out on turn {player.out_on_turn}" if player.out else "")


def _stack(column: int, cards: Cards, dice: list[int], lost: int, markings: Markings) -> Stack:
    """`dice` says how many cards each die on the column takes."""
    height = len(cards)
    marks = [Mark.NONE] * max(height, 1)
    if lost:
        marks[0] = Mark.BARED
    if dice:
        marks[0] = Mark.SPARED
    for place, mark in markings.marks:
        if place.column == column:
            rows = range(height) if place.row == WHOLE else [height - 1 if place.row == TOP else place.row]
            for row in rows:
                if 0 <= row < height:
                    marks[height - 1 - row] = mark
    taken = min(sum(dice), len(marks))
    marks[:taken] = [Mark.TAKEN if markings.landing else Mark.DOOMED] * taken
    cursor, depth = markings.cursor, None
    if cursor and cursor.column == column:
        depth = 0 if cursor.row == WHOLE else height - 1 - cursor.row
    return Stack(cards[::-1], tuple(marks), depth, lost)
