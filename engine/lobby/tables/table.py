"""A table's state, and its steps from waiting to playing to finished."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import msgspec

from engine.game import AnyGame, Refused, Seat, preset_options
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.records.dice_keys import seed_for
from engine.lobby.records.record import Record, set_up
from engine.lobby.store import Opener
from engine.lobby.tables.broadcast import ViewBroadcaster
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.group import TableGroup
from engine.lobby.tables.live_match import DISK_FAILING, LiveMatch
from engine.lobby.tables.messages import TableMessages
from engine.lobby.tables.next_game import NextGame
from engine.lobby.tables.occupancy import Occupancy
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.stored_match import StoredMatch
from engine.lobby.tables.table_saver import TableSaver
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tournaments.saved import GameKey
from engine.lobby.views import Listing, Status, score_sentence
from engine.luck import SEED_BYTES, seal

QUICK_SEATS = 4


class TableOwner(Protocol):
    """The table registry, as a table sees it."""

    def relist(self, table: "Table") -> None: ...

    def moved_at(self, table: "Table") -> None: ...

    def remove_table(self, table: "Table") -> None: ...

    def quarantine_table(self, code: str) -> None: ...

    def unseated(self, person: Person) -> None: ...

    def match_ended(self, table: "Table", record: Record) -> None: ...


class Table:
    """Holds the seats, options and spectators, and starts and finishes each match.

    Its parts do the rest: `occupancy` fills and frees seats, `live_match` plays, `next_game` leads to the match after,
    `broadcaster` makes the views, and `saver` stores it.
    """

    is_exhibition = False

    def __init__(
        self,
        context: LobbyContext,
        owner: TableOwner,
        code: str,
        game: AnyGame,
        *,
        private: bool,
        time_control: TimeControl | None = None,
        opener: Opener | None = None,
    ) -> None:
        self.context = context
        self.code = code
        self.game = game
        self.private = private
        self.opener = opener
        """None for a table that the room opened itself."""
        self.time_control = time_control or context.time_control
        self.own_time_control = time_control
        """None while the table follows the room's."""
        self.match_listeners: list[Callable[[Record], object]] = []
        """Each is given the record of every match that ends here, once that is stored."""
        self.tournament_game: GameKey | None = None
        """Set at a table that plays one game of a tournament, and no other."""
        self.guard = FaultGuard(context, partial(owner.quarantine_table, code))
        self.options: Any = preset_options(game, "people")
        self.coach_choice: bool | None = None
        """None means on for one person with bots, and otherwise off."""
        self.rung = 0
        """Of the ladder, for a table that was opened to play it."""
        self.seats: list[SeatState] = []
        self.spectators: dict[Subscriber, None] = {}
        self.messages = TableMessages(context)
        self.group = TableGroup(code)
        self.secret = self._new_seed()
        self.live_match: LiveMatch | None = None
        self.stored_match: StoredMatch | None = None
        """Takes the place of `live_match` after a restart, until that is loaded. Nothing is shown meanwhile."""
        self.countdown = ResettableTimer(self.guard)
        self.open_to_quick_match = not private
        """Whether a quick match may seat someone here."""
        self.takes_any_game = False
        """Those here asked for a quick match of either game."""
        self.is_starting = False
        """The match is on its way to the disk."""
        self.occupancy = Occupancy(self, context.rng, owner.unseated)
        self.next_game = NextGame(context, self, self.occupancy)
        self.broadcaster = ViewBroadcaster(context, self, self.next_game)
        self.saver = TableSaver(context.store, self)
        self._expiry = ResettableTimer(self.guard)
        self._owner = owner

    @property
    def current_match(self) -> LiveMatch | StoredMatch | None:
        """The table's match, loaded or not."""
        return self.live_match or self.stored_match

    @property
    def status(self) -> Status:
        if self.stored_match:
            return "playing" if self.stored_match.deadlines else "paused"
        if self.live_match is None:
            return "waiting"
        return "finished" if self.live_match.move_queue.result else "paused" if self.live_match.pause else "playing"

    @property
    def is_live(self) -> bool:
        if self.is_starting or self.stored_match:
            return True
        return self.live_match is not None and self.live_match.move_queue.result is None

    @property
    def free_seats(self) -> int:
        return 0 if self.current_match or self.is_starting else self.game.max_seats - len(self.seats)

    @property
    def host(self) -> Seat | None:
        """Of the people who are here and ready: the one who was made host, or else the first."""
        able = [
            (not seat_state.is_ready, seat_state.person.id != self.group.host, seat)
            for seat, seat_state in enumerate(self.seats)
            if seat_state.person and seat_state.present and seat_state.is_human
            if seat_state.person.id not in self.group.removed
        ]
        return min(able)[2] if able and self.has_group else None

    @property
    def has_group(self) -> bool:
        """A tournament's table has no host, queue, running score or next game."""
        return self.tournament_game is None

    @property
    def is_empty(self) -> bool:
        """Nobody watches, and nobody holds a seat."""
        return not self.spectators and not any(seat_state.person and not seat_state.left for seat_state in self.seats)

    @property
    def coach(self) -> bool:
        if self.coach_choice is not None:
            return self.coach_choice
        return self.game.has_coach and sum(seat_state.person is not None for seat_state in self.seats) == 1

    @property
    def rated(self) -> bool:
        return self.live_match.move_queue.record.rated if self.live_match else not self.why_unrated

    @property
    def why_unrated(self) -> str:
        """Why a game that started now would not be rated. Empty if it would be."""
        accounts = [seat_state for seat_state in self.seats if seat_state.kind == "account"]
        if len(accounts) < 2:
            return "it takes two with SSH keys"
        if self.coach:
            return "the coach is on"
        if not getattr(self.game, "is_standard_length", lambda _: True)(self.options):
            return "it is shorter than standard"
        # Nobody's rating is staked on a game that starts without their knowing.
        away = [f"{one.name} is away" for one in accounts if not (one.present or self.time_control.is_slow)]
        unready = [f"{one.name} is not ready" for one in accounts if not one.is_ready]
        return next(iter(away + unready), "")

    def seat_of(self, person: Person) -> Seat | None:
        return next(
            (n for n, seat_state in enumerate(self.seats) if seat_state.person is person and not seat_state.left), None
        )

    def listing(self) -> Listing:
        names = tuple([seat_state.name for seat_state in self.seats])
        is_slow = self.time_control.is_slow
        return Listing(self.code, self.game.name, self.status, names, len(self.spectators), self.free_seats, is_slow)

    def deadline_of(self, person: Person) -> float | None:
        """When their time runs out, if this is a slow game that awaits them."""
        match, seat = self.current_match, self.seat_of(person)
        return match.deadlines.get(seat) if match and seat is not None else None

    def set_time_control(self, time_control: TimeControl) -> None:
        self.time_control = self.own_time_control = time_control
        for seat_state in self.seats:
            seat_state.absence.clear()

    def changed(self, *, first: Seat | None = None, listed: bool = True) -> None:
        """Set the timers and show the table as it now is, to the seat `first` before the others."""
        self.guard.run(self._changed, first, listed)

    def save_and_show(self) -> None:
        """The seats, the options or the group have changed."""
        if self.guard.active and not self.stored_match:
            self.next_game.seat_the_queue()
            self.saver.save()
        self.changed()

    def people_changed(self) -> None:
        """Someone has left a seat, or joined the queue, which after a match may settle the next."""
        if self.status == "finished":
            self.next_game.consider()
        else:
            self.save_and_show()

    def clear_if_empty(self) -> None:
        is_reserved = self.group.reserved_until > self.context.clock.date()
        if self.guard.active and self.is_empty and not (self.is_live or is_reserved):
            self._owner.remove_table(self)

    def fill_and_start(self) -> None:
        """Bots take the seats that are needed, which for a quick match makes a table of four."""
        self.occupancy.fill_with_bots(min(QUICK_SEATS, self.game.max_seats))
        self.start()

    def start(self) -> None:
        context = self.context
        self.occupancy.fill_with_bots(self.game.min_seats)
        record = Record(
            id=secrets.token_hex(6),
            game=self.game.name,
            rules_version=self.game.rules_version,
            options=msgspec.to_builtins(self.options),
            deck=msgspec.to_builtins(context.decks[self.game.name]),
            seats=tuple([seat_state.to_recorded() for seat_state in self.seats]),
            rated=self.rated,
            started=int(context.clock.date()),
            seal=seal(self.secret),
            seed=self.secret.hex(),
        )
        match = set_up(self.game, record)
        record = msgspec.structs.replace(record, draws=match.draws)

        def stored() -> None:
            self.is_starting = False
            self.live_match = LiveMatch(context, self, record, match)
            self.messages.log = ()
            self.messages.note(f"The dice are sealed: {record.seal[:16]}")
            self.live_match.words_used({seat: player.words for seat, player in enumerate(record.seats) if player.words})
            self.live_match.narrate()
            self.live_match.leave(*[seat for seat, seat_state in enumerate(self.seats) if seat_state.left])
            context.log_event("match_started", table=self.code[:4], game=self.game.name, match=record.id)
            self.changed()

        self.is_starting = True
        self.countdown.clear()
        self._expiry.clear()
        self.group.reserved_until, self.takes_any_game = 0, False
        self.occupancy.match_starting()
        context.store.open_match(self.saver.to_saved(), record, self.guard.wrap(stored), self.guard.trip)

    def finish(self) -> None:
        assert self.live_match is not None
        record = self.live_match.move_queue.record
        assert record.ending is not None
        if record.ending.manner != "played":
            self.messages.note(record.ending.result.reason)
        self.broadcaster.tell_who_called_it()
        self.context.log_event("match_ended", table=self.code[:4], match=record.id, manner=record.ending.manner)
        self.secret = self._new_seed()  # Sealed now, so that words can still be given before a rematch is dealt.
        self._owner.match_ended(self, record)
        is_of_interest = self.group.score or sum(seat_state.is_human for seat_state in self.seats) > 1
        self.group.score, self.group.last_match = self.group.score_after(record, self.seats), record.id
        if self.has_group and self.group.score and is_of_interest:
            self.messages.note(score_sentence(self.group.score))
        self.occupancy.match_ended(self.broadcaster.show)
        listeners = tuple(self.match_listeners)  # Removing the table clears them.
        self.next_game.consider()
        self.clear_if_empty()
        for listener in listeners:
            try:
                listener(record)
            except Exception as error:
                self.context.report("listener_failed", error)

    def stop(self) -> None:
        """For good. Only timers and listeners point back here, so no collection is needed to free it."""
        self.guard.active = False
        self.match_listeners.clear()
        self.countdown.clear()
        self._expiry.clear()
        self.broadcaster.stop()
        for seat_state in self.seats:
            seat_state.absence.clear()
        if self.current_match:
            self.current_match.stop()

    def require_group(self) -> None:
        if not self.has_group:
            raise Refused("A tournament's table plays one game, and has no host or queue.")

    def require_waiting(self) -> None:
        if self.is_starting and self.context.disk_failing:
            raise Refused(DISK_FAILING)
        if self.current_match or self.is_starting:
            raise Refused("That game is over." if self.status == "finished" else "That game has already started.")

    def _changed(self, first: Seat | None, listed: bool) -> None:
        if self.live_match:
            self.live_match.reset_timers()
        elif not self.is_live:
            self._reset_waiting_timers()
        self.broadcaster.show(first)
        if listed:
            self.broadcaster.stop()
            self._owner.relist(self)
        self._owner.moved_at(self)

    def _new_seed(self) -> bytes:
        return seed_for(self.context.decks[self.game.name], secrets.token_bytes(SEED_BYTES))

    def _reset_waiting_timers(self) -> None:
        self.occupancy.hold_seats()
        if self.host is None:
            self.countdown.clear()
        if self.is_empty:
            reserved_for = self.group.reserved_until - self.context.clock.date()
            self._expiry.ensure(max(reserved_for, self.time_control.seat_held), self._expire)
        else:
            self._expiry.clear()

    def _expire(self) -> None:
        if self.is_empty:
            self._owner.remove_table(self)
