"""Which game a table goes on to, and who sits at it."""

from collections import Counter
from weakref import proxy

import msgspec

from engine.game import AnyGame, preset_options
from engine.lobby.accounts.person import Subscriber
from engine.lobby.context import LobbyContext
from engine.lobby.records.dice_keys import seed_for
from engine.lobby.tables.occupancy import Occupancy
from engine.lobby.tables.table_state import TableState
from engine.luck import seal


class NextGame:
    """Takes a table from one match to the next: counts the votes, changes the game, and seats the queue."""

    __slots__ = ("_context", "_occupancy", "_sealed", "_seals", "_table")

    def __init__(self, context: LobbyContext, table: TableState, occupancy: Occupancy) -> None:
        self._context = context
        self._table: TableState = proxy(table)
        self._occupancy = occupancy
        self._sealed = b""
        self._seals: tuple[tuple[str, str], ...] = ()

    def seals(self) -> tuple[tuple[str, str], ...]:
        """Of each game, the table's own first. Kept for as long as the seed, since each takes a hash of a deck."""
        table, decks = self._table, self._context.decks
        if self._sealed != table.secret:
            names = sorted(self._context.games, key=lambda name: name != table.game.name)
            self._sealed = table.secret
            self._seals = tuple([(name, seal(seed_for(decks[name], table.secret))) for name in names])
        return self._seals

    def consider(self) -> None:
        """At a finished table: go on once all who are still here have named a game, or have had time to."""
        table = self._table
        wanted = [seat_state.wanted_game for seat_state in table.seats if seat_state.present]
        if all(wanted) and (wanted or self._queued_here()):
            self.go_on(may_start=len(set(wanted)) == 1)
            return
        if any(wanted):
            table.countdown.ensure(2 * table.time_control.countdown, self.go_on)
        else:
            table.countdown.clear()
        table.save_and_show()

    def go_on(self, *, may_start: bool = False) -> None:
        """From a finished match to waiting, with everyone still seated. Or, with nothing to settle, to the deal."""
        table, game = self._table, self._most_wanted()
        players = [seat_state.person for seat_state in table.seats if seat_state.person]
        if table.live_match:
            table.live_match.stop()
        table.live_match, table.messages.log, table.open_to_quick_match = None, (), False
        table.countdown.clear()
        table.seats = [one.for_next_game() for one in table.seats if one.person is None or one.present]
        is_same_game = game is table.game
        if not is_same_game:
            self.change_game(game)
        self._make_room(len(self._queued_here()))
        self.seat_the_queue()
        starts = may_start and players == [seat_state.person for seat_state in table.seats if seat_state.person]
        if not (starts and is_same_game):
            table.rung = 0  # Only a plain rematch is still the game that the ladder set.
        if starts:
            table.start()
        else:
            table.save_and_show()

    def change_game(self, game: AnyGame) -> None:
        """At a waiting table. The seed keeps its secret half, so the new seal is one that was on show already."""
        table, others = self._table, self._table.group.other_options
        others[table.game.name] = msgspec.to_builtins(table.options)
        if (earlier := others.pop(game.name, None)) is None:
            table.options = preset_options(game, "people")
        else:
            table.options = msgspec.convert(earlier, game.options_type)
        table.game, table.secret = game, seed_for(self._context.decks[game.name], table.secret)
        table.coach_choice = None
        table.messages.note(f"The game is now {game.title}.")
        self._make_room(0)

    def seat_the_queue(self) -> None:
        table = self._table
        for session in self._queued_here()[: table.free_seats]:
            del table.spectators[session]
            self._occupancy.add_person(session.person).present = True
            table.messages.note(f"{session.person.name} sits down.")

    def _most_wanted(self) -> AnyGame:
        """The host breaks a tie, or else the first seat does."""
        table = self._table
        votes = Counter(seat_state.wanted_game for seat_state in table.seats if seat_state.wanted_game)
        hosts = "" if table.host is None else table.seats[table.host].wanted_game
        return self._context.games[max(votes, key=lambda name: (votes[name], name == hosts), default=table.game.name)]

    def _queued_here(self) -> list[Subscriber]:
        sessions = (person.session for person in self._table.group.queue)
        return [session for session in sessions if session and session in self._table.spectators]

    def _make_room(self, queued: int) -> None:
        """Bots give way, to the queue too. People who do not fit the game go to the head of the queue."""
        table, most, host = self._table, self._table.game.max_seats, self._table.host
        bots = [one for one in reversed(table.seats) if one.person is None]
        people = [one for seat, one in enumerate(table.seats) if one.person and seat != host][::-1]
        people.sort(key=lambda one: (one.present, one.is_ready))
        extra = len(table.seats) - most
        for seat_state in bots[: max(extra + queued, 0)] + people[: max(extra - len(bots), 0)]:
            table.seats.remove(seat_state)
            seat_state.absence.clear()
            if person := seat_state.person:
                table.group.put_first(person)
                if seat_state.present and person.session:
                    table.spectators[person.session] = None
                self._occupancy.release(seat_state)
                table.messages.note(f"{table.game.title} seats {most}, so {person.name} is next in line.")
