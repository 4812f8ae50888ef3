"""A table's match while it lasts: who is there for it, who is stood in for, and whether it is paused."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING
from weakref import proxy

from engine.game import Seat
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import EndReason, Record
from engine.lobby.store import SavedTable
from engine.lobby.tables.move_queue import MoveQueue, PendingMove
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.turn_timers import TurnTimers
from engine.match import Match

if TYPE_CHECKING:
    from engine.lobby.tables.table import Table

TIMEOUTS_ALLOWED = 3

DISK_FAILING = "The server cannot save just now. Nothing is lost: play goes on as soon as it can."


class LiveMatch:
    def __init__(self, context: LobbyContext, table: "Table", record: Record, match: Match) -> None:
        self._context = context
        self._table: Table = proxy(table)  # It owns this, and a cycle would wait for the garbage collector.
        self.chairs = tuple(table.chairs)
        self.sitting = MoveQueue(context, table.fuse, self, record, match)
        self.pacer = TurnTimers(context, table.fuse, self.sitting, self.chairs)
        self.gathering = ResettableTimer(table.fuse)
        self.expiry = ResettableTimer(table.fuse)
        self._deserted = False
        self.pacer.moved(None)

    @property
    def pause(self) -> str:
        """Why nothing moves, if nothing does."""
        if self.sitting.result:
            return ""
        if self._context.disk_failing:
            return DISK_FAILING
        if self.gathering.at is not None:
            return f"Waiting for {', '.join(chair.name for chair in self._expected())} to come back."
        if not any(chair.present and not chair.played_by_bot for chair in self.chairs):
            return "Only bots are left, so the game waits for its people."
        return ""

    def settle(self) -> None:
        """Set every timer by who is here. Called after any change."""
        time_control, over = self._context.time_control, self.sitting.result is not None
        attended = any(chair.present for chair in self.chairs)
        expected = self._expected()
        if over or not attended or not expected:
            self.gathering.clear()
        elif self._deserted:
            self.gathering.set(time_control.gathering, self._give_up_waiting)
        self._deserted = not attended
        if over or attended:
            self.expiry.clear()
        else:
            people = [chair for chair in self.chairs if chair.person]
            lone_guest = len(people) == 1 and people[0].kind != "account"
            kept = time_control.paused_for_guests if lone_guest else time_control.paused
            self.expiry.ensure(kept, partial(self.sitting.call_off, "abandoned"))
        counting = attended and not over and self.gathering.at is None and not self._context.disk_failing
        for chair in self.chairs:
            if counting and chair in expected:
                chair.absence.ensure(time_control.away, partial(self._stand_in_for, chair))
            else:
                chair.absence.clear()
        self.pacer.update(running=not over and not self.pause, watched=bool(self._table.spectators))

    def stop(self) -> None:
        self.gathering.clear()
        self.expiry.clear()
        self.pacer.stop()

    def act(self, seat: Seat, prompt_id: int, action: object) -> None:
        chair = self.chairs[seat]
        self.take_back(chair)
        offer = PendingMove(seat, prompt_id, action, "person", chair.words)
        if self._context.disk_failing:
            self.rejected(offer, DISK_FAILING)
        else:
            self.sitting.offer(offer)

    def take_back(self, chair: SeatState) -> bool:
        if not chair.stand_in or self.sitting.result:
            return False
        chair.stand_in, chair.timeouts = False, 0
        self._table.talk.note(f"{chair.name} is back, and takes over from the bot.")
        self._table.changed()
        return True

    def is_out(self, seat: Seat) -> bool:
        return self.sitting.match.game.is_out(self.sitting.match.state, seat)

    def leave(self, *seats: Seat) -> None:
        """These seats' people go for good. The match ends with the last of its people."""
        for seat in seats:
            self.chairs[seat].left = True
            if not self.is_out(seat):
                self.sitting.walk_out(seat, partial(self._walked_out, seat))
        if all(chair.person is None or chair.left for chair in self.chairs):
            self.sitting.call_off("abandoned")

    def moved(self, offer: PendingMove) -> None:
        chair = self.chairs[offer.seat]
        if offer.by == "person":
            chair.timeouts = 0
            if chair.words == offer.words:
                chair.words = ""
        elif self.pacer.timed_out(offer):
            chair.timeouts += 1
        self._context.moves_played += 1
        self.narrate()
        self.pacer.moved(offer)
        if chair.timeouts >= TIMEOUTS_ALLOWED and not chair.played_by_bot:
            self._stand_in_for(chair)
        else:
            self._table.changed(first=offer.seat, listed=self.gathering.at is not None)

    def narrate(self) -> None:
        match, names = self.sitting.match, [chair.name for chair in self.chairs]
        for event in match.events:
            self._table.talk.tell(match.game.narrate(event, names))

    def rejected(self, offer: PendingMove, reason: str) -> None:
        chair = self.chairs[offer.seat]
        if offer.by == "person" and chair.present and chair.person and chair.person.session:
            chair.person.session.refuse(reason)
        elif offer.by == "bot" and (prompt := self.sitting.match.prompt(offer.seat)) and prompt.id == offer.prompt_id:
            # A bot that errs must not hold up its table.
            self.sitting.offer(PendingMove(offer.seat, prompt.id, prompt.default, "clock"))

    def ended(self, rating_changes: Mapping[Seat, int]) -> None:
        for seat, change in rating_changes.items():
            self.chairs[seat].rating_change = change
        self.narrate()
        self._table.finish()

    def absent_seats(self, manner: EndReason) -> tuple[Seat, ...]:
        """Whoever is still being waited for when the last move is played, as after a restart, has not left."""
        return tuple(
            seat
            for seat, chair in enumerate(self.chairs)
            if chair.person and (chair.stand_in or not (chair.present or manner == "played"))
        )

    def sheet(self) -> SavedTable:
        return self._table.sheet()

    def _expected(self) -> list[SeatState]:
        return [
            chair
            for seat, chair in enumerate(self.chairs)
            if not chair.present and not chair.played_by_bot and not self.is_out(seat)
        ]

    def _give_up_waiting(self) -> None:
        for chair in self._expected():
            self._stand_in_for(chair)

    def _walked_out(self, seat: Seat) -> None:
        if self.sitting.result is None:
            self._table.talk.note(f"{self.chairs[seat].name} walks out. A bot plays on in that seat.")
            self._table.changed()

    def _stand_in_for(self, chair: SeatState) -> None:
        chair.stand_in = True
        self._table.talk.note(f"A bot stands in for {chair.name}.")
        self._table.changed()
