"""One match at a table. A move is played, then stored, and only then shown."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol
from weakref import proxy

import msgspec
from msgspec.structs import replace

from engine.game import IllegalAction, Result, Seat
from engine.lobby.context import LobbyContext
from engine.lobby.records.outcome import MatchOutcome, knockouts, outcome_of
from engine.lobby.records.record import (
    Ending,
    EndReason,
    Move,
    Mover,
    Record,
    latest_words,
    stirred,
    unfinished,
    with_draws,
)
from engine.lobby.store import Notices, SavedTable
from engine.lobby.tables.fault_guard import FaultGuard
from engine.match import Match


class PendingMove(NamedTuple):
    """An action on its way to being played."""

    seat: Seat
    prompt_id: int
    action: Any
    by: Mover


class MoveListener(Protocol):
    """What a move queue reports to."""

    def waiting_words(self, pending: PendingMove) -> dict[Seat, str]: ...

    def words_used(self, words: Mapping[Seat, str]) -> None: ...

    def moved(self, pending: PendingMove) -> None: ...

    def rejected(self, pending: PendingMove, reason: str) -> None: ...

    def ended(self, rating_changes: Mapping[Seat, int]) -> None: ...

    def absent_seats(self, manner: EndReason) -> tuple[Seat, ...]: ...

    def notices(self, record: Record) -> Notices: ...


class Saver(Protocol):
    """Describes the table, which is stored along with its match."""

    def to_saved(self) -> SavedTable: ...

    def to_saved_after(self, record: Record) -> SavedTable | None: ...


class MoveQueue:
    """Applies a match's moves one at a time, and reports each only once it is stored."""

    def __init__(
        self,
        context: LobbyContext,
        guard: FaultGuard,
        listener: MoveListener,
        saver: Saver,
        record: Record,
        match: Match,
        out: tuple[int | None, ...] = (),
    ) -> None:
        self.match = match
        """As far as the disk has it."""
        self.record = replace(record, moves=())
        """Gets its moves when the match ends."""
        self.outcome: MatchOutcome | None = None
        self.moves_by_people = sum(move.by == "person" for move in record.moves)
        self._out = out
        self._context = context
        self._guard = guard
        self._listener: MoveListener = proxy(listener)  # It owns this, and a cycle would outlive the table.
        self._saver = saver
        self._moves = list(record.moves)
        self._words = latest_words(record.seats, record.moves)
        self._writing = False
        self._queue: dict[tuple[Seat, Mover], PendingMove] = {}
        self._abort_reason: EndReason | None = None

    @property
    def result(self) -> Result | None:
        return self.record.ending.result if self.record.ending else None

    @property
    def is_idle(self) -> bool:
        return not self._writing and self.record.ending is None

    @property
    def is_ending(self) -> bool:
        """Over, or about to be cut short."""
        return self._abort_reason is not None or self.record.ending is not None

    def submit(self, pending: PendingMove) -> None:
        """Play an action, or keep it until the one before is on disk. The listener hears what becomes of it."""
        if self._queue.setdefault((pending.seat, pending.by), pending) is not pending:
            self._listener.rejected(pending, "Your last move is still being played.")
        self._guard.run(self._drain)

    def walk_out(self, seat: Seat, done: Callable[[], object]) -> None:
        self.record = replace(self.record, walked_out=(*self.record.walked_out, seat))
        self._context.store.walk_out(self.record.id, self.record.walked_out, self._guard.wrap(done))

    def abort(self, manner: EndReason) -> None:
        self._abort_reason = self._abort_reason or manner
        self._guard.run(self._drain)

    def _drain(self) -> None:
        while self._guard.active and not self._writing:
            if self._abort_reason and self.record.ending is None:
                self._end(self.match, self._abort_reason, None)
            elif self._queue:
                self._play(self._queue.pop(next(iter(self._queue))))
            else:
                break

    def _play(self, pending: PendingMove) -> None:
        given = self._listener.waiting_words(pending)
        move = Move(
            pending.seat,
            msgspec.to_builtins(pending.action),
            pending.by,
            given.get(pending.seat, ""),
            others_words=tuple([(seat, words) for seat, words in given.items() if seat != pending.seat]),
        )
        try:
            if self.record.ending:
                raise IllegalAction("The game is over.")
            before = stirred(self.match, self.record, move, self._words | given)
            match = before.answer(pending.seat, pending.prompt_id, pending.action)
        except IllegalAction as refusal:
            self._listener.rejected(pending, str(refusal))
            return
        except Exception as error:
            if pending.by == "clock":
                raise  # The safe answer is the last resort.
            # Nothing has changed, and a losing player must not be able to void the match with an odd move.
            self._context.report("move_failed", error)
            self._listener.rejected(pending, "That move cannot be played. Please choose another.")
            return
        move = with_draws(move, match)
        self._words |= given
        self._moves.append(move)
        self._out = knockouts(match, self._out)
        self.moves_by_people += pending.by == "person"
        if match.result:
            self._end(match, "played", pending)
            return

        def stored() -> None:
            self._writing, self.match = False, match
            self._listener.words_used(given)
            self._listener.moved(pending)
            self._drain()

        self._writing = True
        self._context.store.add_move(self.record.id, match.moves, move, self._guard.wrap(stored), self._guard.trip)

    def _end(self, match: Match, manner: EndReason, last: PendingMove | None) -> None:
        absent = tuple(
            seat
            for seat in self._listener.absent_seats(manner)
            if seat not in self.record.walked_out and not match.game.is_out(self.match.state, seat)
        )
        result = match.result or unfinished(match.seats, manner)
        ending = Ending(int(self._context.clock.date()), manner, result, absent, knockouts(match, self._out))
        record = replace(self.record, moves=tuple(self._moves), ending=ending)

        def stored(rating_changes: Mapping[Seat, int]) -> None:
            self._writing, self.record, self.outcome = False, record, outcome_of(record)
            self.match = match if last else replace(match, events=())
            if last:
                self._listener.words_used(self._moves[-1].given_words)
            self._listener.ended(rating_changes)
            self._drain()

        self._writing = True
        saved, notices = self._saver.to_saved(), self._listener.notices(record)
        waiting = self._saver.to_saved_after(record)
        self._context.store.end_match(saved, record, self._guard.wrap(stored), self._guard.trip, notices, waiting)
