"""What the host of a waiting table may do. The host is the first person at it who is connected."""

from msgspec.structs import replace

from engine.game import Level, OptionValue, Refused, Seat
from engine.lobby.accounts.person import Person
from engine.lobby.tables.table import Table


class HostControls:
    """Changes a waiting table's bots and options. Only its host can make one."""

    def __init__(self, table: Table, person: Person) -> None:
        table.require_waiting()
        if table.host is None or table.seat_of(person) != table.host:
            raise Refused("Only the host can do that.")
        self._table = table

    def add_bot(self, level: Level) -> None:
        if not self._table.free_seats:
            raise Refused("Every seat is taken.")
        self._table.add_bot(level)
        self._table.save_and_show()

    def set_level(self, seat: Seat, level: Level) -> None:
        self._require_bot(seat)
        self._table.seats[seat].level = level
        self._table.save_and_show()

    def remove_bot(self, seat: Seat) -> None:
        self._require_bot(seat)
        del self._table.seats[seat]
        self._table.save_and_show()

    def set_option(self, field: str, value: OptionValue) -> None:
        table = self._table
        offered = table.game.table_options(table.context.decks[table.game.name])
        values = next((option.values for option in offered if option.field == field), ())
        if not any(value == known and type(value) is type(known) for known in values):
            raise Refused(f"{table.game.title} has no such option.")
        table.options = replace(table.options, **{field: value})
        table.save_and_show()

    def set_coach(self, on: bool) -> None:
        if not self._table.game.has_coach:
            raise Refused(f"{self._table.game.title} has no coach.")
        self._table.coach_choice = on
        self._table.save_and_show()

    def keep_waiting(self) -> None:
        """Stop a quick match's countdown, and any later one."""
        self._table.open_to_quick_match = False
        self._table.countdown.clear()
        self._table.changed()

    def _require_bot(self, seat: Seat) -> None:
        if not 0 <= seat < len(self._table.seats) or self._table.seats[seat].person:
            raise Refused("There is no bot in that seat.")
