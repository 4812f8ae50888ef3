"""People and bots taking a table's seats, and giving them up."""

from collections.abc import Callable
from functools import partial
from random import Random
from weakref import proxy

from engine.game import Level
from engine.lobby.accounts.names import BOT_NAMES
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table_state import TableState

REMOVED = "The host has removed you from that table."


class Occupancy:
    """Fills and frees one table's seats, and keeps each person's list of tables true. `Seating` says who may sit."""

    __slots__ = ("_rng", "_table", "_unseated")

    def __init__(self, table: TableState, rng: Random, unseated: Callable[[Person], object]) -> None:
        """`unseated` is told of each person who loses a seat here, or a place in the queue."""
        self._table: TableState = proxy(table)
        self._rng = rng
        self._unseated = unseated

    def add_person(self, person: Person) -> SeatState:
        table = self._table
        seat_state = SeatState(person.name, person.kind, ResettableTimer(table.guard), person)
        table.seats.append(seat_state)
        person.table_codes.append(table.code)
        table.group.dequeue(person)
        return seat_state

    def add_bot(self, level: Level) -> None:
        table = self._table
        taken = {seat_state.name for seat_state in table.seats}
        name = self._rng.choice([name for name in BOT_NAMES if name not in taken])
        table.seats.append(SeatState(name, "bot", ResettableTimer(table.guard), level=level))

    def fill_with_bots(self, seats: int) -> None:
        while len(self._table.seats) < seats:
            self.add_bot("normal")

    def vacate(self, seat_state: SeatState, how: str = "leaves") -> None:
        """The seat's person is done with this table. Before a match, the seat is removed too."""
        table = self._table
        seat_state.present, seat_state.wanted_game = False, ""
        seat_state.absence.clear()
        if table.is_live and table.live_match:
            table.live_match.leave(table.seats.index(seat_state))
        elif table.status != "waiting" or table.is_starting:
            seat_state.left = True
            if table.stored_match:
                table.stored_match.load(False)
        else:
            table.seats.remove(seat_state)
            table.messages.note(f"{seat_state.name} {how}.")
        self.release(seat_state)
        if table.is_live:
            table.changed()
        else:
            table.people_changed()
        table.clear_if_empty()

    def release(self, seat_state: SeatState) -> None:
        if seat_state.person and self._table.code in seat_state.person.table_codes:
            seat_state.person.table_codes.remove(self._table.code)
            self._unseated(seat_state.person)

    def leave_queue(self, person: Person) -> None:
        if self._table.group.dequeue(person):
            self._unseated(person)
            self._table.save_and_show()

    def hold_seats(self) -> None:
        """At a waiting table, whoever is away keeps their seat for a while."""
        for seat_state in self._table.seats:
            if seat_state.person and not seat_state.present:
                seat_state.absence.ensure(self._table.time_control.seat_held, partial(self.vacate, seat_state))
            else:
                seat_state.absence.clear()

    def match_starting(self) -> None:
        """Every seat is dealt in, and whoever in the queue is away loses their place."""
        table = self._table
        for person in [person for person in table.group.queue if person.session not in table.spectators]:
            table.group.dequeue(person)
            self._unseated(person)
        for seat_state in table.seats:
            seat_state.absence.clear()
            seat_state.is_ready = True

    def match_ended(self, show_result: Callable[[], object]) -> None:
        """Those whom the host removed during the match go now, and so does whoever is away."""
        table = self._table
        for seat_state in table.seats:
            if (person := seat_state.person) and seat_state.present and person.id in table.group.removed:
                show_result()  # A program is owed its last line.
                seat_state.present, seat_state.left = False, True
                self.release(seat_state)
                if person.session:
                    person.session.table_removed(table.code, f"{REMOVED} History has the game's result.")
        for seat_state in table.seats:
            seat_state.stand_in, seat_state.words = False, ""
            if seat_state.person and not seat_state.present:
                seat_state.left = True
                self.release(seat_state)
