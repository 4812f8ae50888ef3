"""The boards' props, worked out from the public table and so once for all who see it."""

from functools import lru_cache

from msgspec.structs import astuple, replace

from engine.game import Seat, Value
from engine.stand import (
    COLUMNS,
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
from tui.stand.panels.board_header import FULL_BOARD, BoardHeader, BoardStatus
from tui.stand.panels.boards import SeatBoard
from tui.stand.panels.cards import CardMark, ShownCard
from tui.stand.panels.stacks import Stack
from tui.stand.questions.click_targets import WHOLE, OnBoard

_PUBLIC_FIELDS = len(Table.__struct_fields__)

TOP = -2
"""In a marking, the row of whichever card is on top."""


class Markings(Value, frozen=True):
    """The cursor and the marks to draw on the boards."""

    cursor: OnBoard | None = None
    marks: tuple[tuple[OnBoard, CardMark], ...] = ()
    flown: float = 0
    """If set, the cards that the dice take are this far on their way to the hand."""

    def on(self, seat: Seat, *, is_hit: bool) -> "Markings":
        cursor = self.cursor if self.cursor and self.cursor.seat == seat else None
        marks = tuple([mark for mark in self.marks if mark[0].seat == seat])
        return Markings(cursor, marks, self.flown if is_hit else 0)

    def in_column(self, column: int) -> "Markings":
        """So that the other columns are the same as with no markings, and are not drawn again."""
        is_marked = (self.cursor and self.cursor.column == column) or (
            self.marks and any(place.column == column for place, _ in self.marks)
        )
        return self if is_marked else UNMARKED


UNMARKED = Markings()
_FACE_DOWN = tuple([Stack(column, (ShownCard(None),) * (FULL_BOARD // len(COLUMNS))) for column in COLUMNS])


def public_state(view: View) -> Table:
    return Table(*astuple(view)[:_PUBLIC_FIELDS])


def arrivals(seat: Seat, action: Action | None) -> tuple[tuple[OnBoard, CardMark], ...]:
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
            if len(set(places)) < len(places):
                places[1] = OnBoard(seat, swaps[1].column, swaps[1].row + 1)
        case _:
            return ()
    return tuple([(place, CardMark.MOVED) for place in places])


def departures(action: Action) -> tuple[tuple[OnBoard, CardMark], ...]:
    """The cards that a card awaiting a NOPE is about to move."""
    match action:
        case MoveOneCard(owner, column):
            return ((OnBoard(owner, column, TOP), CardMark.PICKED),)
        case CombineTwo(owner, column) | Reorder(owner, column):
            return ((OnBoard(owner, column), CardMark.PICKED),)
    return ()


@lru_cache(maxsize=1024)
def boards_of(table: Table, markings: Markings) -> tuple[SeatBoard, ...]:
    if isinstance(table.phase, Arranging):
        return tuple([_face_down(table, seat) for seat in range(len(table.players))])
    lately = () if any(die.target is not None for die in table.dice) else table.last_pickup
    winner = table.phase.winner if isinstance(table.phase, Over) else None
    barred = tuple([at for at in COLUMNS if not table.counts(at)]) if table.step == 4 else ()
    boards = []
    for seat, player in enumerate(table.players):
        rolling = seat == table.active
        status: BoardStatus = (
            "out" if player.out else "winner" if seat == winner else "rolling" if rolling else "waiting"
        )
        dice = tuple(
            [(die.face, 1 + die.doubled if table.counts(die.face) else 0) for die in table.dice if die.target == seat]
        )
        hit = tuple([(pickup.column, pickup.cards) for pickup in lately if pickup.seat == seat]) if lately else ()
        own = UNMARKED if markings is UNMARKED else markings.on(seat, is_hit=bool(dice))
        boards.append(_seat_board(seat, player, status, table.extra_turns if rolling else 0, dice, hit, barred, own))
    return tuple(boards)


@lru_cache(maxsize=256)
def draft_board(seat: Seat, header: BoardHeader, draft: Board, markings: Markings) -> SeatBoard:
    stacks = [_stack(column, cards, (), markings) for column, cards in enumerate(draft, 1)]
    return SeatBoard(seat, header, tuple(stacks), max(map(len, draft)))


def _face_down(table: Table, seat: Seat) -> SeatBoard:
    ready = seat not in table.awaited
    header = BoardHeader(table.players[seat].ability, "ready" if ready else "arranging", FULL_BOARD)
    return SeatBoard(seat, header, _FACE_DOWN, len(_FACE_DOWN[0].cards))


@lru_cache(maxsize=2048)
def _seat_board(
    seat: Seat,
    player: Player,
    status: BoardStatus,
    extra_turns: int,
    dice: tuple[tuple[int, int], ...],
    hit: tuple[tuple[int, Cards], ...],
    barred: tuple[int, ...],
    markings: Markings,
) -> SeatBoard:
    lost = {column: len(cards) for column, cards in hit}
    stacks, losing = [], 0
    for at, cards in enumerate(player.board, 1):
        takes = tuple([takes for face, takes in dice if face == at]) if dice else ()
        stacks.append(_stack(at, cards, takes, markings.in_column(at), lost.get(at, 0), at in barred))
        losing += min(len(cards), sum(takes))
    if markings.cursor == OnBoard(seat) and not player.out:
        status = "chosen"
    just_picked_up = sum([cards for _, cards in hit], ())
    header = BoardHeader(
        player.ability,
        status,
        player.cards_left,
        losing,
        player.known,
        player.unknown,
        just_picked_up,
        player.discards,
        extra_turns,
    )
    notice = f"out on turn {player.out_on_turn}" if player.out else ""
    board = SeatBoard(seat, header, tuple(stacks), max(map(len, player.board)), notice)
    return _in_flight(board, markings.flown) if markings.flown else board


def _in_flight(board: SeatBoard, flown: float) -> SeatBoard:
    flying = [(one.column, shown.card) for one in board.stacks for shown in one.cards[: sum(one.dice)] if shown.card]
    stacks = [
        replace(one, cards=one.cards[sum(one.dice) :], lost=min(sum(one.dice), len(one.cards))) for one in board.stacks
    ]
    tallest = max([len(one.cards) for one in stacks])
    return replace(board, stacks=tuple(stacks), tallest=tallest, flying=tuple(flying), flown=flown)


@lru_cache(maxsize=4096)
def _stack(
    column: int, cards: Cards, dice: tuple[int, ...], markings: Markings, lost: int = 0, barred: bool = False
) -> Stack:
    """`dice` says how many cards each die on the column takes."""
    height = len(cards)
    marks = [CardMark.NONE] * height
    for place, mark in markings.marks:
        if place.column == column:
            rows = range(height) if place.row == WHOLE else [height - 1 if place.row == TOP else place.row]
            for row in rows:
                if 0 <= row < height:
                    marks[height - 1 - row] = mark
    taken = min(sum(dice), height)
    marks[:taken] = [CardMark.THREATENED] * taken
    cursor, focus = markings.cursor, None
    if cursor and cursor.column == column:
        focus = 0 if cursor.row == WHOLE else height - 1 - cursor.row
    shown = [ShownCard(card, marks[depth], depth == focus) for depth, card in enumerate(reversed(cards))]
    is_chosen = cursor is not None and cursor.column == column and cursor.row == WHOLE
    return Stack(column, tuple(shown), dice, is_chosen, lost, barred)
