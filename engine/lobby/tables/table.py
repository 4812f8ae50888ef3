"""A table: its seats, its spectators, and one match after another."""

import secrets
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from engine.game import AnyGame, Level, Refused, Seat
from engine.lobby.accounts.names import BOT_NAMES
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import Record, set_up
from engine.lobby.store import SavedTable
from engine.lobby.tables.broadcast import ViewBroadcaster
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.messages import TableMessages
from engine.lobby.tables.seat import SeatState
from engine.lobby.views import Listing, Status
from engine.luck import SEED_BYTES, seal

if TYPE_CHECKING:
    from engine.lobby.player_session import PlayerSession

QUICK_SEATS = 4


class TableOwner(Protocol):
    """The lobby, as a table sees it."""

    def relist(self, table: "Table") -> None: ...

    def remove_table(self, table: "Table") -> None: ...

    def quarantine_table(self, code: str) -> None: ...

    def unseated(self, person: Person) -> None: ...


class Table:
    def __init__(self, context: LobbyContext, room: TableOwner, code: str, game: AnyGame, *, private: bool) -> None:
        self.context = context
        self.code = code
        self.game = game
        self.private = private
        self.fuse = FaultGuard(context, partial(room.quarantine_table, code))
        self.options: Any = game.options_type()
        self.coach_choice: bool | None = None
        """None leaves it to the company: on for one person with bots, and otherwise off."""
        self.chairs: list[SeatState] = []
        self.spectators: dict[PlayerSession, None] = {}
        self.talk = TableMessages(context)
        self.secret = secrets.token_bytes(SEED_BYTES)
        self.play: LiveMatch | None = None
        self.countdown = ResettableTimer(self.fuse)
        self.takes_strangers = not private
        """Whether a quick match may seat someone here."""
        self.opening = False
        """The match is on its way to the disk."""
        self.showing = ViewBroadcaster(self)
        self._room = room

    @property
    def status(self) -> Status:
        if self.play is None:
            return "waiting"
        return "finished" if self.play.sitting.result else "paused" if self.play.pause else "playing"

    @property
    def is_live(self) -> bool:
        return self.opening or (self.play is not None and self.play.sitting.result is None)

    @property
    def free_seats(self) -> int:
        return 0 if self.play or self.opening else self.game.max_seats - len(self.chairs)

    @property
    def host(self) -> Seat | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.present and chair.kind != "program"), None)

    @property
    def coach(self) -> bool:
        if self.coach_choice is not None:
            return self.coach_choice
        return self.game.has_coach and sum(chair.person is not None for chair in self.chairs) == 1

    @property
    def rated(self) -> bool:
        """Nobody's rating is staked on a game that starts while they are away."""
        if self.play:
            return self.play.sitting.record.rated
        accounts = [chair for chair in self.chairs if chair.kind == "account"]
        return not self.coach and len(accounts) > 1 and all(chair.present for chair in accounts)

    def seat_of(self, person: Person) -> Seat | None:
        return next((n for n, chair in enumerate(self.chairs) if chair.person is person and not chair.left), None)

    def listing(self) -> Listing:
        names = tuple([chair.name for chair in self.chairs])
        return Listing(self.code, self.game.name, self.status, names, len(self.spectators), self.free_seats)

    def sheet(self) -> SavedTable:
        return SavedTable(
            self.code,
            self.game.name,
            self.private,
            msgspec.to_builtins(self.options),
            self.coach_choice,
            tuple([chair.entrant() for chair in self.chairs]),
            tuple([chair.person.id if chair.person else None for chair in self.chairs]),
        )

    def changed(self, *, first: Seat | None = None, listed: bool = True) -> None:
        """Set the timers and show the table as it now is, to the seat `first` before the others."""
        self.fuse.run(self._changed, first, listed)

    def rearranged(self) -> None:
        """The seats or the options of a waiting table have changed."""
        if self.fuse.intact:
            self.context.store.save_table(self.sheet())
        self.changed()

    def seat(self, person: Person) -> SeatState:
        chair = SeatState(person.name, person.kind, ResettableTimer(self.fuse), person)
        self.chairs.append(chair)
        person.tables.append(self)
        return chair

    def add_bot(self, level: Level) -> None:
        taken = {chair.name for chair in self.chairs}
        name = self.context.rng.choice([name for name in BOT_NAMES if name not in taken])
        self.chairs.append(SeatState(name, "bot", ResettableTimer(self.fuse), level=level))

    def vacate(self, chair: SeatState) -> None:
        """The chair's person is done with this table. Before a match, the chair goes too."""
        chair.present = chair.wants_rematch = False
        chair.absence.clear()
        if self.is_live and self.play:
            self.play.leave(self.chairs.index(chair))
        elif self.play or self.opening:
            chair.left = True
        else:
            self.chairs.remove(chair)
            self.talk.note(f"{chair.name} leaves.")
        self._release(chair)
        if self.is_live:
            self.changed()
        elif self.play:
            self.consider_rematch()
            self.clear_if_empty()
        elif any(chair.person for chair in self.chairs):
            self.rearranged()
        else:
            self._room.remove_table(self)

    def clear_if_empty(self) -> None:
        if (
            self.status == "finished"
            and not self.opening
            and not self.spectators
            and not any(chair.present for chair in self.chairs)
        ):
            self._room.remove_table(self)

    def fill_and_start(self) -> None:
        """Bots take the seats that are needed, which for a quick match makes a table of four."""
        while len(self.chairs) < min(QUICK_SEATS, self.game.max_seats):
            self.add_bot("normal")
        self.start()

    def start(self) -> None:
        context = self.context
        while len(self.chairs) < self.game.min_seats:
            self.add_bot("normal")
        record = Record(
            id=secrets.token_hex(6),
            game=self.game.name,
            rules_version=self.game.rules_version,
            options=msgspec.to_builtins(self.options),
            deck=msgspec.to_builtins(context.decks[self.game.name]),
            seats=tuple([chair.entrant() for chair in self.chairs]),
            rated=self.rated,
            started=int(context.clock.date()),
            seal=seal(self.secret),
            seed=self.secret.hex(),
        )
        match = set_up(self.game, record)
        record = msgspec.structs.replace(record, draws=match.draws)

        def stored() -> None:
            self.opening = False
            self.play = LiveMatch(context, self, record, match)
            self.talk.log = ()
            self.talk.note(f"The dice are sealed: {record.seal[:16]}")
            self.play.narrate()
            for chair in self.chairs:
                chair.words = ""
            self.play.leave(*[seat for seat, chair in enumerate(self.chairs) if chair.left])
            context.log_event("match_started", table=self.code[:4], game=self.game.name, match=record.id)
            self.changed()

        self.opening = True
        self.countdown.clear()
        for chair in self.chairs:
            chair.absence.clear()
        context.store.open_match(self.sheet(), record, self.fuse.around(stored), self.fuse.blow)

    def finish(self) -> None:
        assert self.play is not None
        record = self.play.sitting.record
        assert record.ending is not None
        if record.ending.manner != "played":
            self.talk.note(record.ending.result.reason)
        self.context.log_event("match_ended", table=self.code[:4], match=record.id, manner=record.ending.manner)
        for chair in self.chairs:
            chair.stand_in = False
            if chair.person and not chair.present:
                chair.left = True
                self._release(chair)
        self.changed()
        self.clear_if_empty()

    def consider_rematch(self, *, time_is_up: bool = False) -> None:
        """Deal again once all who are still here want to, or the others have had time to say so."""
        here = [chair for chair in self.chairs if chair.present]
        if not any(chair.wants_rematch for chair in here):
            self.countdown.clear()
        elif time_is_up or all(chair.wants_rematch for chair in here):
            self._reset(start=all(chair.person is None or chair.wants_rematch for chair in self.chairs))
            return
        else:
            self.countdown.ensure(
                2 * self.context.time_control.countdown, partial(self.consider_rematch, time_is_up=True)
            )
        self.changed()

    def stop(self) -> None:
        """For good. The timers are all that points back here, so no collection is needed to free it."""
        self.fuse.intact = False
        self.countdown.clear()
        self.showing.stop()
        for chair in self.chairs:
            chair.absence.clear()
        if self.play:
            self.play.stop()

    def require_waiting(self) -> None:
        if self.play or self.opening:
            raise Refused("That game is over." if self.status == "finished" else "That game has already started.")

    def _changed(self, first: Seat | None, listed: bool) -> None:
        if self.play:
            self.play.settle()
        elif not self.opening:
            self._hold_seats()
        self.showing.show(first)
        if listed:
            self.showing.stop()
            self._room.relist(self)

    def _reset(self, *, start: bool) -> None:
        old, self.chairs, self.play = self.chairs, [], None
        self.secret = secrets.token_bytes(SEED_BYTES)
        self.talk.log = ()
        self.countdown.clear()
        for chair in old:
            if chair.person is None or chair.wants_rematch:
                name = chair.person.name if chair.person else chair.name
                self.chairs.append(SeatState(name, chair.kind, chair.absence, chair.person, chair.level, chair.present))
            elif chair.present and chair.person.session:
                self.spectators[chair.person.session] = None
                self._release(chair)
        if start:
            self.start()
        else:
            self.rearranged()

    def _hold_seats(self) -> None:
        for chair in self.chairs:
            if chair.person and not chair.present:
                chair.absence.ensure(self.context.time_control.seat_held, partial(self.vacate, chair))
            else:
                chair.absence.clear()
        if self.host is None:
            self.countdown.clear()

    def _release(self, chair: SeatState) -> None:
        if chair.person and self in chair.person.tables:
            chair.person.tables.remove(self)
            self._room.unseated(chair.person)
