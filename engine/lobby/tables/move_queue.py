"""One match at a table. A move is played, then stored, and only then shown."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol
from weakref import proxy

import msgspec
from msgspec.structs import replace

from engine.game import IllegalAction, Result, Seat
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import Ending, EndReason, Move, Mover, Record, entropy_of, unfinished
from engine.lobby.store import SavedTable
from engine.lobby.tables.fault_guard import FaultGuard
from engine.match import Match


class PendingMove(NamedTuple):
    """An action on its way to being played."""

    seat: Seat
    prompt_id: int
    action: Any
    by: Mover
    words: str = ""


class MoveListener(Protocol):
    """The table, as its match sees it."""

    def moved(self, offer: PendingMove) -> None: ...

    def rejected(self, offer: PendingMove, reason: str) -> None: ...

    def ended(self, rating_changes: Mapping[Seat, int]) -> None: ...

    def absent_seats(self, manner: EndReason) -> tuple[Seat, ...]: ...

    def sheet(self) -> SavedTable: ...


class MoveQueue:
    def __init__(
        self, context: LobbyContext, fuse: FaultGuard, audience: MoveListener, record: Record, match: Match
    ) -> None:
        self.match = match
        """As far as the disk has it."""
        self.record = replace(record, moves=())
        """Gets its moves when the match ends."""
        self._context = context
        self._fuse = fuse
        self._audience: MoveListener = proxy(audience)  # It owns this, and a cycle would outlive the table.
        self._moves = list(record.moves)
        self._writing = False
        self._queue: dict[tuple[Seat, Mover], PendingMove] = {}
        self._called_off: EndReason | None = None

    @property
    def result(self) -> Result | None:
        return self.record.ending.result if self.record.ending else None

    @property
    def is_idle(self) -> bool:
        return not self._writing and self.record.ending is None

    def offer(self, offer: PendingMove) -> None:
        """Play an action, or keep it until the one before is on disk. The audience hears what becomes of it."""
        if self._queue.setdefault((offer.seat, offer.by), offer) is not offer:
            self._audience.rejected(offer, "Your last move is still being played.")
        self._fuse.run(self._play_on)

    def walk_out(self, seat: Seat, done: Callable[[], object]) -> None:
        self.record = replace(self.record, walked_out=(*self.record.walked_out, seat))
        self._context.store.walk_out(self.record.id, self.record.walked_out, self._fuse.around(done))

    def call_off(self, manner: EndReason) -> None:
        self._called_off = self._called_off or manner
        self._fuse.run(self._play_on)

    def _play_on(self) -> None:
        while self._fuse.intact and not self._writing:
            if self._called_off and self.record.ending is None:
                self._end(self.match, self._called_off, None)
            elif self._queue:
                self._play(self._queue.pop(next(iter(self._queue))))
            else:
                break

    def _play(self, offer: PendingMove) -> None:
        action = msgspec.to_builtins(offer.action)
        try:
            if self.record.ending:
                raise IllegalAction("The game is over.")
            entropy = entropy_of(offer.seat, action, offer.by, offer.words)
            match = self.match.answer(offer.seat, offer.prompt_id, offer.action, entropy)
        except IllegalAction as refusal:
            self._audience.rejected(offer, str(refusal))
            return
        except Exception as error:
            if offer.by == "clock":
                raise  # The safe answer is the last resort.
            # Nothing has changed, and a losing player must not be able to void the match with an odd move.
            self._context.report("move_failed", error)
            self._audience.rejected(offer, "That move cannot be played. Please choose another.")
            return
        move = Move(offer.seat, action, offer.by, offer.words, match.draws)
        self._moves.append(move)
        if match.result:
            self._end(match, "played", offer)
            return

        def stored() -> None:
            self._writing, self.match = False, match
            self._audience.moved(offer)
            self._play_on()

        self._writing = True
        self._context.store.add_move(self.record.id, match.moves, move, self._fuse.around(stored), self._fuse.blow)

    def _end(self, match: Match, manner: EndReason, last: PendingMove | None) -> None:
        absent = tuple(
            seat
            for seat in self._audience.absent_seats(manner)
            if seat not in self.record.walked_out and not match.game.is_out(self.match.state, seat)
        )
        ending = Ending(
            int(self._context.clock.date()), manner, match.result or unfinished(match.seats, manner), absent
        )
        record = replace(self.record, moves=tuple(self._moves), ending=ending)

        def stored(rating_changes: Mapping[Seat, int]) -> None:
            self._writing, self.record = False, record
            self.match = match if last else replace(match, events=())
            self._audience.ended(rating_changes)
            self._play_on()

        self._writing = True
        self._context.store.end_match(self._audience.sheet(), record, self._fuse.around(stored), self._fuse.blow)
