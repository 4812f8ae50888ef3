"""A table's match while it lasts: who is there for it, who is stood in for, and whether it is paused."""

from collections.abc import Mapping
from functools import partial
from typing import Protocol
from weakref import proxy

from engine.game import Refused, Seat
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import EndReason, Record
from engine.lobby.store import Notices, SlowProgress
from engine.lobby.tables.absence_notices import absence_notices
from engine.lobby.tables.agreed_pause import AgreedPause
from engine.lobby.tables.commentary import Commentator
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.messages import TableMessages
from engine.lobby.tables.move_queue import MoveQueue, PendingMove, Saver
from engine.lobby.tables.seat import SeatState, kept_for
from engine.lobby.tables.slow_game import SlowGame
from engine.lobby.tables.stored_match import StoredMatch
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tables.turn_timers import TurnTimers
from engine.lobby.views import Notice
from engine.match import Match
from engine.standing_orders import standing_orders_of

TIMEOUTS_ALLOWED = 3

DISK_FAILING = "The server cannot save just now. Nothing is lost: play goes on as soon as it can."
_AGREED_PAUSE = "The players are taking a break."


class MatchTable(Protocol):
    """A table, as its live match sees it."""

    code: str
    seats: list[SeatState]
    spectators: dict[Subscriber, None]
    guard: FaultGuard
    messages: TableMessages
    time_control: TimeControl
    is_exhibition: bool

    @property
    def saver(self) -> Saver: ...

    def changed(self, *, first: Seat | None = None, listed: bool = True) -> None: ...

    def finish(self) -> None: ...

    def save_and_show(self) -> None: ...


class LiveMatch:
    """Tracks who is present for a match, puts bots in for the absent, and pauses it when nobody plays."""

    def __init__(
        self, context: LobbyContext, table: MatchTable, record: Record, match: Match, out: tuple[int | None, ...] = ()
    ) -> None:
        """`out` is `knockouts` so far, for a match that is being brought back."""
        self._context = context
        self._table: MatchTable = proxy(table)  # It owns this, and a cycle would wait for the garbage collector.
        self.seats = tuple(table.seats)
        self.move_queue = MoveQueue(context, table.guard, self, table.saver, record, match, out)
        self.timers = TurnTimers(context, table.time_control, table.guard, self.move_queue, self.seats)
        self.commentator: Commentator | None = None
        """Made for the first spectator."""
        self.reconnect_wait = ResettableTimer(table.guard)
        self.expiry = ResettableTimer(table.guard)
        self.agreed_pause = AgreedPause(table.guard)
        self._was_empty = False
        self._slow = SlowGame(context, table.code, self.seats) if table.time_control.is_slow else None
        self._saved_progress: SlowProgress | None = None
        self.timers.moved(None)

    @property
    def pause(self) -> str:
        """Why nothing moves, if nothing does."""
        if self.move_queue.result or self._table.is_exhibition:
            return ""
        if self._context.disk_failing:
            return DISK_FAILING
        if self.agreed_pause.is_on:
            return _AGREED_PAUSE
        if self.reconnect_wait.at is not None:
            return f"Waiting for {', '.join(seat_state.name for seat_state in self._expected())} to come back."
        is_slow = self._table.time_control.is_slow
        if not any(
            not seat_state.played_by_bot and (seat_state.present or (is_slow and not self.is_out(seat)))
            for seat, seat_state in enumerate(self.seats)
        ):
            return "Only bots are left, so the game waits for its people."
        return ""

    @property
    def is_deserted(self) -> bool:
        return self.expiry.at is not None and not self.is_ending

    @property
    def is_ending(self) -> bool:
        return self.move_queue.is_ending

    @property
    def moves_by_people(self) -> int:
        return self.move_queue.moves_by_people

    @property
    def deadlines(self) -> dict[Seat, float]:
        """In a slow game, when each awaited seat's time runs out."""
        return self.timers.deadlines if self._slow else {}

    def abort(self, manner: EndReason) -> None:
        self.move_queue.abort(manner)

    def take_over_from(self, stored: StoredMatch) -> None:
        """Go on after a restart, and catch up with what happened at the table while the match was not loaded."""
        self._was_empty, self.agreed_pause.is_on = True, stored.is_paused
        self.timers.restored_deadlines.update(stored.deadlines)
        if self._slow:
            self._slow.awaited = set(stored.deadlines)
        walked_out = self.move_queue.record.walked_out
        self.leave(*[seat for seat, one in enumerate(self.seats) if one.left and seat not in walked_out])
        if stored.abort_reason:
            self.abort(stored.abort_reason)
        for seat_state in self.seats:
            if seat_state.present:
                self.take_back(seat_state)
        self._table.changed()

    def slow_progress(self) -> SlowProgress | None:
        if self._slow is None:
            return None
        return self._slow.progress(self.move_queue.match, self.deadlines, is_paused=self.is_deserted)

    @property
    def is_pause_wanted(self) -> bool:
        return bool(self.agreed_pause.agreed) and not self.agreed_pause.is_on

    def pause_voters(self) -> list[SeatState]:
        """The people who are here and still in the game."""
        return [
            seat_state
            for seat, seat_state in enumerate(self.seats)
            if seat_state.is_human and seat_state.present and not seat_state.played_by_bot and not self.is_out(seat)
        ]

    def agree_about_pause(self, seat_state: SeatState) -> None:
        """To take one, or during one to end it."""
        self.agreed_pause.agree(seat_state, self.pause_voters(), self._table.messages, self._table.save_and_show)

    def refuse_pause(self, seat_state: SeatState) -> None:
        self.agreed_pause.drop_request()
        self._table.messages.note(f"{seat_state.name} would rather play on.")
        self._table.changed(listed=False)

    def reset_timers(self) -> None:
        """Set every timer by who is here. Called after any change."""
        if self._table.is_exhibition:
            self.timers.update(running=self.move_queue.result is None, watched=True)
            return
        if not any(
            seat_state.person and not seat_state.left and (seat_state.present or not self.is_out(seat))
            for seat, seat_state in enumerate(self.seats)
        ):
            self.move_queue.abort("abandoned")  # Nobody watches, and nobody has a game to come back to.
        time_control, over = self._table.time_control, self.move_queue.result is not None
        attended = any(seat_state.present for seat_state in self.seats)
        expected = self._expected()
        if over:
            self.agreed_pause.is_on = False
            self.agreed_pause.drop_request()
        if over or not attended or not expected or self.agreed_pause.is_on:
            self.reconnect_wait.clear()
        elif self._was_empty:
            self.reconnect_wait.set(time_control.reconnect_wait, self._give_up_waiting)
        self._was_empty = not attended
        if over or attended or (time_control.is_slow and self.pause in ("", DISK_FAILING)):
            self.expiry.clear()
        else:
            self.expiry.ensure(kept_for(self.seats, time_control), partial(self.move_queue.abort, "abandoned"))
        counting = attended and not over and self.reconnect_wait.at is None and not self._context.disk_failing
        for seat_state in self.seats:
            if counting and not self.agreed_pause.is_on and seat_state in expected:
                seat_state.absence.ensure(time_control.away, partial(self._stand_in_for, seat_state))
            else:
                seat_state.absence.clear()
        self.timers.update(running=not over and not self.pause, watched=bool(self._table.spectators))
        if self._slow and (over or not self.is_ending):
            self._slow.follow(self.move_queue.match.game.title, self.deadlines)
            if not over and (progress := self.slow_progress()) != self._saved_progress:
                self._saved_progress = progress
                self._save_seats()

    def stop(self) -> None:
        self.reconnect_wait.clear()
        self.expiry.clear()
        self.agreed_pause.drop_request()
        self.timers.stop()

    def act(self, seat: Seat, prompt_id: int, action: object) -> None:
        seat_state = self.seats[seat]
        self.take_back(seat_state)
        pending = PendingMove(seat, prompt_id, action, "person")
        if self._context.disk_failing or self.agreed_pause.is_on:
            self.rejected(pending, self.pause or DISK_FAILING)
        else:
            self.move_queue.submit(pending)

    def give_order(self, seat: Seat, order: object) -> None:
        """None withdraws the seat's standing order."""
        match = self.move_queue.match
        orders = standing_orders_of(match.game)
        if orders is None or not (order is None or isinstance(order, orders.order_type)):
            raise Refused(f"{match.game.title} takes no such order.")
        if self.move_queue.is_ending:
            raise Refused("The game is over.")
        if self._context.disk_failing:
            raise Refused(DISK_FAILING)
        if order is not None:
            orders.check(match.view(seat), order)
        self.seats[seat].order = order
        if not self.take_back(self.seats[seat]):
            self.reset_timers()  # The others are sent nothing, since even an unchanged view would tell them.
        self._save_seats()

    def take_back(self, seat_state: SeatState) -> bool:
        if not seat_state.stand_in or self.move_queue.result:
            return False
        seat_state.stand_in, seat_state.timeouts = False, 0
        self._save_seats()
        self._table.messages.note(f"{seat_state.name} is back, and takes over from the bot.")
        self._table.changed()
        return True

    def is_out(self, seat: Seat) -> bool:
        return self.move_queue.match.game.is_out(self.move_queue.match.state, seat)

    def leave(self, *leaving: Seat) -> None:
        """These seats' people go for good."""
        for seat in leaving:
            self.seats[seat].left = True
            if not self.is_out(seat):
                self.move_queue.walk_out(seat, partial(self._walked_out, seat))
        if leaving:
            self._save_seats()

    def waiting_words(self, pending: PendingMove) -> dict[Seat, str]:
        """The lucky words that go in with this move. All do, so that the server has no say in when."""
        words = {seat: seat_state.words for seat, seat_state in enumerate(self.seats) if seat_state.words}
        if self.move_queue.record.dice_method == 1:
            return {seat: said for seat, said in words.items() if (seat, "person") == (pending.seat, pending.by)}
        return words

    def words_used(self, words: Mapping[Seat, str]) -> None:
        for seat, said in words.items():
            seat_state = self.seats[seat]
            if seat_state.words == said:
                seat_state.words = ""
            if self.move_queue.record.dice_method != 1:  # There it would tell a real pass from a forced one.
                self._table.messages.note_words(seat_state.name, said)

    def moved(self, pending: PendingMove) -> None:
        seat_state = self.seats[pending.seat]
        if pending.by == "person":
            seat_state.timeouts = 0
        elif self.timers.timed_out(pending):
            seat_state.timeouts += 1
            seat_state.clock_answers += 1
            if self._slow:
                self._table.messages.note(f"{seat_state.name} missed a deadline, so the clock answers.")
                self._slow.tell_of_missed_deadline(seat_state, TIMEOUTS_ALLOWED - seat_state.timeouts)
        self._context.moves_played += 1
        self.narrate()
        self.timers.moved(pending)
        if seat_state.timeouts >= TIMEOUTS_ALLOWED and not seat_state.played_by_bot:
            self._stand_in_for(seat_state)
        else:
            self._table.changed(first=pending.seat, listed=self.reconnect_wait.at is not None)

    def narrate(self) -> None:
        match, names = self.move_queue.match, [seat_state.name for seat_state in self.seats]
        for event in match.events:
            self._table.messages.tell(match.game.narrate(event, names))

    def rejected(self, pending: PendingMove, reason: str) -> None:
        seat_state = self.seats[pending.seat]
        if pending.by == "person" and seat_state.present and seat_state.person and seat_state.person.session:
            seat_state.person.session.refuse(reason)
        elif (
            pending.by == "bot"
            and (prompt := self.move_queue.match.prompt(pending.seat))
            and prompt.id == pending.prompt_id
        ):
            # A bot that errs must not hold up its table.
            self.move_queue.submit(PendingMove(pending.seat, prompt.id, prompt.default, "clock"))

    def ended(self, rating_changes: Mapping[Seat, int]) -> None:
        for seat, change in rating_changes.items():
            self.seats[seat].rating_change = change
        record, away = self.move_queue.record, self._away()
        texts = absence_notices(self.move_queue.match.game.title, record, away, rating_changes)
        self.narrate()
        self._table.finish()
        for seat, text in texts.items():
            person = away[seat]
            if person.kind == "guest":
                person.keep_unstored(Notice(int(self._context.clock.date()), text, record.id))
            person.notice_added()

    def notices(self, record: Record) -> Notices:
        accounts = [seat for seat, person in self._away().items() if person.kind == "account"]
        return partial(absence_notices, self.move_queue.match.game.title, record, accounts)

    def absent_seats(self, manner: EndReason) -> tuple[Seat, ...]:
        """Whoever is still being waited for when the last move is played, as after a restart, has not left."""
        return tuple(
            seat
            for seat, seat_state in enumerate(self.seats)
            if seat_state.person and (seat_state.stand_in or not (seat_state.present or manner == "played"))
        )

    def _away(self) -> dict[Seat, Person]:
        return {seat: each.person for seat, each in enumerate(self.seats) if each.person and not each.present}

    def _save_seats(self) -> None:
        self._context.store.save_seats(self.move_queue.record.id, self._table.saver.to_saved())

    def _expected(self) -> list[SeatState]:
        """Those whose absence holds up the game. At a slow table, nobody's does."""
        if self._slow:
            return []
        return [
            seat_state
            for seat, seat_state in enumerate(self.seats)
            if not seat_state.present and not seat_state.played_by_bot and not self.is_out(seat)
        ]

    def _give_up_waiting(self) -> None:
        for seat_state in self._expected():
            self._stand_in_for(seat_state)

    def _walked_out(self, seat: Seat) -> None:
        if self.move_queue.result is None:
            self._table.messages.note(f"{self.seats[seat].name} walks out. A bot plays on in that seat.")
            self._table.changed()

    def _stand_in_for(self, seat_state: SeatState) -> None:
        seat_state.stand_in = True
        self._save_seats()
        self._table.messages.note(f"A bot stands in for {seat_state.name}.")
        self._table.changed()
