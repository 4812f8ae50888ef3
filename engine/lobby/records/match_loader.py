"""Loading stored matches when they are wanted, a slice at a time."""

from collections import OrderedDict, deque
from collections.abc import Iterator
from functools import partial

from engine.game import Refused
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.records.outcome import knockouts
from engine.lobby.records.record import Record, replay
from engine.lobby.store import Unavailable
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.table import Table
from engine.luck import seal
from engine.match import Match

SLICE = 400
"""The work of one turn of the loop, in moves replayed."""
_PAGE_COST = 50
"""What reading a page of moves counts as, and so does setting up the table."""
_MOVES_NARRATED = 40
_RETRY_SECONDS = 5.0


class MatchLoader:
    """Replays the matches that are wanted, those that somebody waits for first, within one budget for the room."""

    def __init__(self, context: LobbyContext, tables: TableRegistry) -> None:
        self._context = context
        self._tables = tables
        self._queue: OrderedDict[str, Iterator[int]] = OrderedDict()
        self._budget = SLICE
        self._next_slice = ResettableTimer(context.clock)
        self._is_working = False

    def load(self, code: str, is_awaited: bool) -> None:
        """For somebody who waits, a usual match is loaded before this returns."""
        if code not in self._queue:
            self._queue[code] = self._steps(self._tables.by_code[code])
        self._next_slice.ensure(0, self._start_slice)
        if is_awaited and not self._is_working:
            self._queue.move_to_end(code, last=False)
            self._work(only=code)

    def _start_slice(self) -> None:
        self._budget = SLICE
        if self._queue:
            self._next_slice.set(0, self._start_slice)
            self._work()

    def _work(self, only: str | None = None) -> None:
        self._is_working = True
        while self._budget > 0 and self._queue and (only is None or only in self._queue):
            code = next(iter(self._queue))
            if (cost := self._step(code)) is None:
                del self._queue[code]
            self._budget -= cost or 1
        self._is_working = False

    def _step(self, code: str) -> int | None:
        """What it cost, or None once there is no more to do for this table."""
        table = self._tables.by_code.get(code)
        if table is None or table.stored_match is None or not table.guard.active:
            return None
        try:
            return next(self._queue[code], None)
        except Unavailable:
            table.stored_match.load_in(_RETRY_SECONDS)
        except Exception as error:  # Whatever is wrong with one match, the others must still open.
            reason = str(error) or type(error).__name__
            table.guard.active = False
            # Not at once: whoever asked may be halfway through a change to the table.
            self._context.clock.later(0, partial(self._tables.quarantine_table, code, reason))
        return None

    def _steps(self, table: Table) -> Iterator[int]:
        record = None
        for record in self._context.store.read_match(table.code):  # noqa: B007 - the last one is the record
            yield _PAGE_COST
        assert record is not None
        latest: deque[Match] = deque(maxlen=_MOVES_NARRATED)
        out: tuple[int | None, ...] = ()
        for match in replay(table.game, record):
            latest.append(match)
            out = knockouts(match, out)
            yield 1
        drawn = record.moves[-1].draws if record.moves else record.draws
        if seal(bytes.fromhex(record.seed)) != record.seal or latest[-1].draws != drawn or latest[-1].result:
            raise Refused("Its dice do not follow from its seed.")
        self._budget -= _PAGE_COST
        self._resume(table, record, latest, out)

    def _resume(self, table: Table, record: Record, latest: deque[Match], out: tuple[int | None, ...]) -> None:
        stored, names = table.stored_match, [seat_state.name for seat_state in table.seats]
        assert stored is not None
        for match in latest:
            for event in match.events:
                table.messages.tell(table.game.narrate(event, names))
        if not table.time_control.is_slow:
            table.messages.note("The server restarted. The game goes on from its last move.")
        live_match = LiveMatch(self._context, table, record, latest[-1], out)
        stored.stop()
        table.stored_match, table.live_match = None, live_match
        table.guard.run(live_match.take_over_from, stored)
