"""What the host of a table may do."""

from functools import partial

from msgspec.structs import replace

from engine.game import Level, OptionValue, Refused, Seat
from engine.lobby.accounts.names import name_key
from engine.lobby.accounts.person import Person
from engine.lobby.chat import Chat
from engine.lobby.people.offers import Offers
from engine.lobby.sanitize import quoted
from engine.lobby.tables.occupancy import REMOVED
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table
from engine.lobby.tables.time_control import named_clock


class HostControls:
    """Changes a waiting table's game, bots and options, and at any time who is there. Only its host can make one."""

    def __init__(self, table: Table, person: Person, seating: Seating, offers: Offers, chat: Chat) -> None:
        if table.host is None or table.seat_of(person) != table.host:
            raise Refused("Only the host can do that.")
        self._table = table
        self._host = person
        self._host_seat = table.seats[table.host]
        self._seating = seating
        self._offers = offers
        self._chat = chat

    def add_bot(self, level: Level) -> None:
        self._require_waiting()
        if not self._table.free_seats:
            raise Refused("Every seat is taken.")
        self._table.occupancy.add_bot(level)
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
        table = self._require_waiting()
        offered = table.game.table_options(table.context.decks[table.game.name])
        values = next((option.values for option in offered if option.field == field), ())
        if not any(value == known and type(value) is type(known) for known in values):
            raise Refused(f"{table.game.title} has no such option.")
        table.options = replace(table.options, **{field: value})
        table.save_and_show()

    def set_coach(self, on: bool) -> None:
        if not self._require_waiting().game.has_coach:
            raise Refused(f"{self._table.game.title} has no coach.")
        self._table.coach_choice = on
        self._table.save_and_show()

    def set_clock(self, name: str) -> None:
        table = self._table
        table.require_waiting()
        if table.countdown.at is not None:
            raise Refused("A quick match keeps its clock. Choose Keep waiting first.")
        self._seating.change_clock(table, named_clock(name, table.context.time_control))
        table.save_and_show()

    def keep_waiting(self) -> None:
        """Stop a quick match's countdown, and any later one."""
        self._require_waiting().open_to_quick_match = False
        self._table.countdown.clear()
        self._table.changed()

    def set_game(self, name: str) -> None:
        table = self._require_waiting()
        if name not in table.context.games:
            raise Refused(f"There is no game called {quoted(name)}.")
        if name == table.game.name:
            return
        if program := next((one.name for one in table.seats if one.kind == "program"), None):
            raise Refused(f"{program} is a program, and came to play {table.game.title}.")
        table.next_game.change_game(table.context.games[name])
        table.save_and_show()

    def set_up_next_game(self) -> None:
        """From `Game over` to the waiting table, without waiting for the others. They keep their seats."""
        if self._table.status != "finished":
            raise Refused("The next game comes after this one.")
        self._host_seat.wanted_game = self._host_seat.wanted_game or self._table.game.name
        self._table.next_game.go_on()

    def make_host(self, name: str) -> None:
        table, person = self._table, self._named(name)
        seat = table.seat_of(person)
        if seat is None or not table.seats[seat].is_human or person.id in table.group.removed:
            raise Refused("Only a person with a seat can be the host.")
        if not (table.seats[seat].present and table.seats[seat].is_ready):
            raise Refused(f"{person.name} is away, or not ready yet.")
        table.group.host = person.id
        table.messages.note(f"{self._host.name} hands the table over to {person.name}.")
        table.save_and_show()

    def remove(self, name: str) -> None:
        """A player of a rated game plays it out first, so that neither a forfeit nor a void game can come of this."""
        table, person = self._table, self._named(name)
        if table.is_starting or table.stored_match:
            raise Refused("The cards are being dealt. Try again in a moment.")
        if person.id in table.group.removed:
            raise Refused(f"{person.name} goes when this game ends.")
        seat, session = table.seat_of(person), person.session
        table.group.bar(person)
        if seat is not None and table.is_live and table.rated:
            table.messages.note(f"The host removes {person.name}, who plays this rated game out, without chat.")
            table.save_and_show()
            return
        if seat is None or table.live_match:
            table.messages.note(f"The host removes {person.name}.")
        if session:
            table.spectators.pop(session, None)
            session.table_removed(table.code, REMOVED)
        if seat is not None:
            table.occupancy.vacate(table.seats[seat], "is removed by the host")
        table.occupancy.leave_queue(person)
        table.save_and_show()

    def readmit(self) -> None:
        self._table.group.removed.clear()
        self._table.save_and_show()

    def ask_to_pause(self) -> None:
        table, live_match = self._table, self._table.live_match
        if live_match is None or not table.is_live or live_match.agreed_pause.is_on:
            raise Refused("Only a game in play can be paused.")
        if table.time_control.is_slow:
            raise Refused("A slow game has no pause: everyone has a day to answer.")
        self._chat.count_notice(self._host)
        live_match.agree_about_pause(self._host_seat)
        for voter in live_match.pause_voters():
            if voter.person and live_match.is_pause_wanted and voter not in live_match.agreed_pause.agreed:
                self._offers.make(
                    voter.person,
                    f"{self._host.name} asks for a pause.",
                    "Pause the game",
                    lambda session: session.membership().agree_to_pause(),
                    topic="pause",
                    stands=partial(_is_asked, table, voter),
                    declined=partial(live_match.refuse_pause, voter),
                )

    def _named(self, name: str) -> Person:
        table = self._table
        seated = [one.person for one in table.seats if one.person and not one.left]
        for person in (*seated, *table.group.queue, *(session.person for session in table.spectators)):
            if person is not self._host and name_key(person.name) == name_key(name):
                return person
        raise Refused(f"Nobody else at this table is called {quoted(name)}.")

    def _require_waiting(self) -> Table:
        self._table.require_waiting()
        self._table.takes_any_game = False
        return self._table

    def _require_bot(self, seat: Seat) -> None:
        self._require_waiting()
        if not 0 <= seat < len(self._table.seats) or self._table.seats[seat].person:
            raise Refused("There is no bot in that seat.")


def _is_asked(table: Table, voter: SeatState) -> bool:
    match = table.live_match
    return match is not None and match.is_pause_wanted and voter.present and voter not in match.agreed_pause.agreed
