"""Who may sit where, and seating them."""

from collections.abc import Sequence

from engine.game import AnyGame, Level, Refused
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.codes import read_code
from engine.lobby.context import LobbyContext
from engine.lobby.ladder import rungs
from engine.lobby.store import Opener
from engine.lobby.tables.live_match import DISK_FAILING
from engine.lobby.tables.occupancy import REMOVED
from engine.lobby.tables.quotas import MOST_RESERVED
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.table import QUICK_SEATS, Table
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.views import EXHIBITION, Turn

RESERVED_SECONDS = 24 * 3600
LONGEST_QUEUE = 20


class Seating:
    """Creates tables and seats people. Someone connected is taken to the seat, and for anyone else it is held.

    The `check_` methods raise `Refused` just when the action would, and seat nobody. So a new connection's command can
    be refused before it takes over from an earlier connection.
    """

    def __init__(self, context: LobbyContext, people: PersonRegistry, tables: TableRegistry) -> None:
        self._context = context
        self._people = people
        self._tables = tables

    def tables_of(self, person: Person) -> list[Table]:
        """Where they hold a seat, the latest last."""
        return [self._tables.by_code[code] for code in person.table_codes]

    def turns_of(self, person: Person) -> list[Turn]:
        """The slow games that await them, the nearest deadline first."""
        deadlines = ((table, table.deadline_of(person)) for table in self.tables_of(person))
        turns = [Turn(table.code, table.game.name, due) for table, due in deadlines if due is not None]
        return sorted(turns, key=lambda turn: turn.deadline)

    def can_resume(self, person: Person, game: AnyGame | None) -> bool:
        return any(game in (None, table.game) and not table.time_control.is_slow for table in self.tables_of(person))

    def change_clock(self, table: Table, time_control: TimeControl) -> None:
        if time_control.is_slow != table.time_control.is_slow:
            for person in [seat_state.person for seat_state in table.seats if seat_state.person]:
                try:
                    self._check_seat_limit(person, time_control)
                except Refused:  # Its words are for that person, and name their tables.
                    kind = "slow" if time_control.is_slow else "live"
                    raise Refused(f"{person.name} has no room for another {kind} game.") from None
        self._tables.change_clock(table, time_control)

    def check_watch(self, person: Person, typed: str | None, origin: str) -> Table | None:
        """The table with this code. None for the exhibition or no code, since there is always something to watch."""
        if not typed or typed.strip().lower() == EXHIBITION:
            return None
        table = self._tables.find(typed, origin)
        if table.seat_of(person) is None:
            _check_not_removed(person, table, origin)
        return table

    def may_watch(self, person: Person, table: Table) -> bool:
        try:
            self.check_watch(person, table.code, person.origin)
        except Refused:
            return False
        return True

    def check_join(self, person: Person, typed: str, origin: str, watch_command: str = "watch") -> Table:
        """The table with this code, if the person has a seat there or may take one."""
        if (code := read_code(typed)) in person.table_codes:
            return self._tables.by_code[code]
        table = self._tables.find(typed, origin)
        _check_not_removed(person, table, origin)
        self._check_seat(person, table, watch_command)
        return table

    def check_create(
        self,
        game: AnyGame | None,
        people: Sequence[Person],
        opened_by: Person | None = None,
        time_control: TimeControl | None = None,
    ) -> None:
        if not people or len(set(people)) < len(people):
            raise Refused("A table needs at least one person, and nobody can take two of its seats.")
        if game and len(people) > game.max_seats:
            raise Refused(f"{game.title} takes at most {game.max_seats} players.")
        for person in people:
            self._check_seat_limit(person, time_control)
        if self._context.disk_failing:
            raise Refused(DISK_FAILING)
        self._tables.require_capacity(opened_by, time_control)

    def check_play_bots(self, person: Person, game: AnyGame, opponents: int) -> None:
        if not game.min_seats <= opponents + 1 <= game.max_seats:
            raise Refused(f"{game.title} takes {game.min_seats - 1} to {game.max_seats - 1} opponents.")
        self.check_create(game, [person], person)

    def check_quick_match(self, person: Person, game: AnyGame | None) -> Table | None:
        """The waiting table that a quick match would join. None if it needs a new one."""
        waiting = [
            table
            for table in self._tables.by_code.values()
            if table.open_to_quick_match and table.free_seats and table.host is not None
            if game in (None, table.game) or table.takes_any_game
            if table.seat_of(person) is None and not table.group.bars(person, person.origin)
            if not table.time_control.is_slow
        ]
        if not waiting:
            self.check_create(game, [person], person)
            return None
        self._check_seat_limit(person)
        return max(waiting, key=lambda table: (table.countdown.at is not None, table.game is game))

    def create_table(
        self,
        game: AnyGame,
        people: Sequence[Person],
        *,
        private: bool = False,
        time_control: TimeControl | None = None,
        opened_by: Person | None = None,
    ) -> Table:
        """A waiting table with all of these people at it, or `Refused` with nothing changed.

        It counts against the quotas of `opened_by`, and with none against nobody's.
        """
        self.check_create(game, people, opened_by, time_control)
        table = self._tables.add(game, opened_by, private=private, time_control=time_control)
        for person in people:
            self._add(person, table)
            table.messages.note(f"{person.name} sits down.")
        table.save_and_show()
        return table

    def reserve_table(
        self, game: AnyGame, maker: str | None, origin: str, *, private: bool, time_control: TimeControl | None
    ) -> Table:
        """An empty table that waits a day. `maker` is an account's id, or None for someone who has no key."""
        opener = Opener(maker or f"guests at {origin}", origin)
        held = [
            one.code
            for one in self._tables.by_code.values()
            if one.group.reserved_until and one.opener and one.opener.person == opener.person
        ]
        if len(held) >= MOST_RESERVED:
            raise Refused(f"You have {MOST_RESERVED} tables waiting already. Use one, or wait for its day to end.")
        if self._context.disk_failing:
            raise Refused(DISK_FAILING)
        table = self._tables.add_for(game, opener, private=private, time_control=time_control)
        table.group.maker = table.group.host = maker or ""
        table.group.reserved_until = int(self._context.clock.date()) + RESERVED_SECONDS
        table.open_to_quick_match = False
        table.save_and_show()
        return table

    def start_as_maker(self, maker: str, typed: str, origin: str) -> Table:
        table = self._tables.find(typed, origin)
        if table.group.maker != maker:
            raise Refused("Only the key that made a table with `table new` can start it this way.")
        table.require_waiting()
        if not any(one.present or (one.person and table.time_control.is_slow) for one in table.seats):
            raise Refused(f"Nobody is at table {table.code} yet.")
        if self._context.disk_failing:
            raise Refused(DISK_FAILING)
        table.start()
        return table

    def enqueue(self, person: Person, table: Table) -> None:
        """A spectator gets the next seat that comes free."""
        if table.seat_of(person) is not None:
            raise Refused(f"You have a seat at table {table.code} already.")
        if len(table.group.queue) >= LONGEST_QUEUE:
            raise Refused(f"The queue is full, with {LONGEST_QUEUE} people.")
        self._check_seat_limit(person, table.time_control)
        table.group.enqueue(person)
        self._people.save(person)
        table.messages.note(f"{person.name} queues for the next game.")
        table.people_changed()

    def seat(self, person: Person, table: Table) -> None:
        self._check_seat(person, table)
        table.takes_any_game = False
        self._sit(person, table)

    def play_bots(self, person: Person, game: AnyGame, levels: Sequence[Level], rung: int = 0) -> None:
        self.check_play_bots(person, game, len(levels))
        table = self._tables.add(game, person, private=False, time_control=None)
        if rung:
            table.rung, table.coach_choice = rung, False
        if person.kind == "program":
            table.options = game.options_type()  # The bot protocol promises these for `bot play`.
        self._add(person, table)
        for level in levels:
            table.occupancy.add_bot(level)
        table.start()

    def play_rung(self, person: Person, game: AnyGame, rung: int) -> None:
        """Any that the person has climbed, or the next."""
        climbed = next((one.rung for one in self._context.store.player_stats(person.id) if one.game == game.name), 0)
        if not 1 <= rung <= len(rungs(game)):
            raise Refused(f"The ladder has rungs 1 to {len(rungs(game))}.")
        if rung > climbed + 1:
            raise Refused(f"Climb rung {climbed + 1} first.")
        self.play_bots(person, game, rungs(game)[rung - 1], rung)

    def quick_match(self, person: Person, game: AnyGame | None) -> None:
        table = self.check_quick_match(person, game)
        if table is None:
            chosen = game or self._context.rng.choice(list(self._context.games.values()))
            table = self._tables.add(chosen, person, private=False, time_control=None)
            table.takes_any_game = True
        elif game and game is not table.game:
            table.next_game.change_game(game)
        table.takes_any_game = table.takes_any_game and game is None
        table.countdown.ensure(table.time_control.countdown, table.fill_and_start)
        self._sit(person, table)

    def _check_seat(self, person: Person, table: Table, watch_command: str = "watch") -> None:
        if self._tables.by_code.get(table.code) is not table:
            raise Refused(f"Table {table.code} has closed.")
        if table.seat_of(person) is not None:
            raise Refused(f"You have a seat at table {table.code} already.")
        if not table.free_seats:
            state = "has started" if table.is_live else "is full" if table.status == "waiting" else "has finished"
            reason = f"Table {table.code} {state}, but you can watch it: {watch_command} {table.code}"
            if table.is_live and any(each.kind == "guest" and not each.present for each in table.seats):
                reason += "  (If you were a guest at it, run the rejoin line that you were shown.)"
            raise Refused(reason)
        self._check_seat_limit(person, table.time_control)

    def _check_seat_limit(self, person: Person, time_control: TimeControl | None = None) -> None:
        limits, is_slow = self._context.limits, time_control is not None and time_control.is_slow
        alike = [table for table in self.tables_of(person) if table.time_control.is_slow == is_slow]
        held = [table.code for table in alike if table.status != "finished"]
        if len(held) >= (limits.slow_tables_per_person if is_slow else limits.tables_per_person):
            what = "slow games" if is_slow else "seats"
            raise Refused(f"You are at your limit of {what} ({', '.join(held)}). Finish or leave one.")

    def _sit(self, person: Person, table: Table) -> None:
        coached = table.coach
        self._add(person, table)
        table.messages.note(f"{person.name} sits down.")
        if coached and not table.coach:
            table.messages.note("In company the coach is off, unless the host turns it on.")
        table.save_and_show()
        if table.countdown.at is not None and len(table.seats) >= min(QUICK_SEATS, table.game.max_seats):
            table.start()

    def _add(self, person: Person, table: Table) -> None:
        if person.session:
            person.session.switch_to(table.code)
        table.occupancy.add_person(person).present = person.session is not None
        self._people.save(person)


def _check_not_removed(person: Person, table: Table, origin: str) -> None:
    if person.id in table.group.removed:
        raise Refused(REMOVED)
    if table.group.bars(person, origin):
        raise Refused("The host has removed someone at your address, so from there only people with SSH keys get in.")
