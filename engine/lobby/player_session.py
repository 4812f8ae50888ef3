"""One connection's stay in the room. All that a screen or a program can do goes through here."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from engine.game import AnyGame, Level, Refused, TableOption
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.sanctions import describe_term
from engine.lobby.clock import Clock
from engine.lobby.codes import read_code
from engine.lobby.records.record import Record
from engine.lobby.sanitize import sanitize
from engine.lobby.session import MAX_WORDS
from engine.lobby.tables.host_controls import HostControls
from engine.lobby.tables.live_match import DISK_FAILING
from engine.lobby.tables.messages import speaker_name
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import QUICK_SEATS, Table
from engine.lobby.views import (
    Entry,
    HistoryEntry,
    LeaderboardRow,
    Listing,
    LobbyView,
    NullViewer,
    PersonView,
    PlayerStats,
    TableView,
    Viewer,
)

if TYPE_CHECKING:
    from engine.lobby.lobby import Lobby


T = TypeVar("T")


class PlayerSession:
    __slots__ = ("lobby", "person", "table", "viewer")

    def __init__(self, lobby: "Lobby", person: Person, viewer: Viewer) -> None:
        self.lobby = lobby
        self.person = person
        self.viewer = viewer
        self.table: Table | None = None

    @property
    def seat_state(self) -> SeatState | None:
        seat = self.table.seat_of(self.person) if self.table else None
        return None if self.table is None or seat is None else self.table.seats[seat]

    @property
    def is_spectating(self) -> bool:
        """Watching a live game, whose players will not hear this person."""
        return self.table is not None and self.table.is_live and self.seat_state is None

    @property
    def clock(self) -> Clock:
        return self.lobby.context.clock

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.lobby.context.games

    @property
    def pace(self) -> float:
        return self.lobby.context.time_control.pace

    @property
    def chat_length(self) -> int:
        return self.lobby.context.limits.chat_length

    @property
    def me(self) -> PersonView:
        person = self.person
        is_new = not (person.saved or person.tables or person.settings)
        return PersonView(person.name, person.kind, tuple(person.ignored.values()), is_new)

    @property
    def is_banned(self) -> bool:
        return self.lobby.sanctions.against("ban", self.person.key, self.person.origin) is not None

    @property
    def is_match_starting(self) -> bool:
        return self.table is not None and self.table.is_starting and not self.lobby.context.disk_failing

    def game(self, name: str) -> AnyGame:
        return self.lobby.game(name)

    def table_options(self, game: str) -> tuple[TableOption, ...]:
        return self.games[game].table_options(self.lobby.context.decks[game])

    def next_serial(self) -> int:
        return next(self.lobby.context.serials)

    def setting(self, name: str) -> object:
        return self.person.settings.get(name)

    def save_setting(self, name: str, value: object) -> None:
        self.person.settings[name] = value
        self.lobby.people.save(self.person)

    def link_code(self) -> str:
        return self.lobby.people.link_code(self.person)

    def keys(self) -> Sequence[str]:
        return self.lobby.context.store.keys_of(self.person.id)

    def stats(self) -> Sequence[PlayerStats]:
        return self.lobby.context.store.player_stats(self.person.id)

    def history(self, limit: int, offset: int = 0) -> Sequence[HistoryEntry]:
        return self.lobby.context.store.history(self.person.id, limit, offset)

    def record(self, match_id: str) -> Record | None:
        return self.lobby.context.store.record(match_id, self.person.id)

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]:
        return self.lobby.context.store.leaderboard(game, limit)

    def join_or_watch(self, code: str) -> None:
        table = self.lobby.find(code, self.person.origin)
        (self.join if table.free_seats else self.watch)(table.code)

    def own_tables(self) -> tuple[Listing, ...]:
        return tuple([table.listing() for table in self.person.tables])

    def finished_record(self) -> Record | None:
        """The record of this table's match, which is given out only once the match is over."""
        live_match = self.table.live_match if self.table else None
        return live_match.move_queue.record if live_match and live_match.move_queue.result else None

    def send_table_view(self, view: TableView) -> None:
        self._tell(self.viewer.show_table, replace(view, chat=self._heard(view.chat)) if self.person.ignored else view)

    def send_lobby_view(self, view: LobbyView) -> None:
        self._tell(self.viewer.show_lobby, replace(view, chat=self._heard(view.chat)) if self.person.ignored else view)

    def inform(self, text: str) -> None:
        self._tell(self.viewer.inform, text)

    def refuse(self, reason: str) -> None:
        self._tell(self.viewer.refused, reason)

    def refresh(self) -> None:
        if self.table is None:
            self.send_lobby_view(self.lobby.directory.view())
        elif not self.table.is_starting:
            public, seat = self.table.broadcaster.public(), self.table.seat_of(self.person)
            self.send_table_view(public if seat is None else self.table.broadcaster.for_seat(public, seat))

    def go_to_lobby(self) -> None:
        """Step away from the table, keeping any seat in a game that is not over."""
        self._require_here()
        self._step_away()
        self.lobby.directory.viewers[self] = None
        self.refresh()

    def resume(self, game: str | None = None) -> bool:
        """Stay in the seat taken over from another window, or else go back to the latest one held, if any."""
        held = sorted(self.person.tables, key=lambda table: table is self.table)
        table = next((table for table in reversed(held) if game in (None, table.game.name)), None)
        if table:
            self._go_to(table)
        return table is not None

    def create(self, game: str, *, private: bool = False) -> None:
        self._sit_at(self._new_table(game, private))

    def play_bots(self, game: str, levels: Sequence[Level]) -> None:
        chosen = self.lobby.game(game)
        if not chosen.min_seats <= len(levels) + 1 <= chosen.max_seats:
            raise Refused(f"{chosen.title} takes {chosen.min_seats - 1} to {chosen.max_seats - 1} opponents.")
        table = self._new_table(game, private=False)
        seat_state = table.add_person(self.person)
        for level in levels:
            table.add_bot(level)
        self.lobby.people.save(self.person)
        self._step_away()
        self.table, seat_state.present = table, True
        table.start()

    def quick_match(self, game: str | None = None) -> None:
        game = game and self.lobby.game(game).name
        waiting = [
            table
            for table in self.lobby.tables.values()
            if table.open_to_quick_match and table.free_seats and table.host is not None
            if game in (None, table.game.name) and table.seat_of(self.person) is None
        ]
        if waiting:
            table = max(waiting, key=lambda table: table.countdown.at is not None)
        else:
            table = self._new_table(
                game or self.lobby.context.rng.choice(list(self.lobby.context.games)), private=False
            )
        self._sit_at(table, quick=True)

    def join(self, code: str) -> None:
        own = next((table for table in self.person.tables if table.code == read_code(code)), None)
        table = own or self.lobby.find(code, self.person.origin)
        if table.seat_of(self.person) is not None:
            self._go_to(table)
            return
        if not table.free_seats:
            state = "is full" if table.status == "waiting" else "has finished" if not table.is_live else "has started"
            raise Refused(f"Table {table.code} {state}, but you can watch it: watch {table.code}")
        self._sit_at(table)

    def watch(self, code: str | None) -> None:
        self._go_to(self.lobby.find(code, self.person.origin) if code else self.lobby.busiest())

    def leave(self) -> None:
        """Give up the seat, which in a live game is walking out, and go to the lobby."""
        table, seat_state = self.table, self.seat_state
        if table and seat_state:
            self.table = None
            table.vacate(seat_state)
        self.go_to_lobby()

    def hosting(self) -> HostControls:
        return HostControls(self._seated()[0], self.person)

    def start(self) -> None:
        """The host starts a table. In a quick match, anyone may cut the wait short."""
        table, _ = self._seated()
        table.require_waiting()
        if table.countdown.at is not None:
            table.fill_and_start()
        else:
            self.hosting()
            table.start()

    def act(self, prompt_id: int, action: object) -> None:
        """The viewer is shown the result once it is stored, or else told why the action was refused."""
        table, seat_state = self._seated()
        if table.live_match is None:
            raise Refused("The game has not started.")
        table.live_match.act(table.seats.index(seat_state), prompt_id, action)

    def take_back_seat(self) -> bool:
        seat_state = self.seat_state
        return bool(seat_state and self.table and self.table.live_match and self.table.live_match.take_back(seat_state))

    def rematch(self) -> None:
        table, seat_state = self._seated()
        if table.status != "finished":
            raise Refused("A rematch comes after the game.")
        seat_state.wants_rematch = True
        table.consider_rematch()

    def give_words(self, typed: str) -> None:
        table, seat_state = self._seated()
        if len(typed) > MAX_WORDS:
            raise Refused(f"Lucky words take at most {MAX_WORDS} characters.")
        if table.is_starting or table.status == "finished":
            raise Refused("Lucky words count before a game and during it.")
        seat_state.words = sanitize(typed)
        table.changed()

    def say(self, typed: str) -> None:
        self._require_here()
        lobby, person, longest = self.lobby, self.person, self.lobby.context.limits.chat_length
        if len(typed) > longest:
            raise Refused(f"A message takes at most {longest} characters.")
        if not (text := sanitize(typed)):
            return
        if mute := lobby.sanctions.against("mute", person.key, person.origin):
            raise Refused(f"You are muted {describe_term(mute, lobby.context.clock.date())}.")
        if not lobby.chat_limiter.take(person.id) or not (
            person.kind == "account" or lobby.guest_chat_limiter.take(person.origin)
        ):
            raise Refused("You are chatting too fast. Wait a few seconds.")
        if self.table is None:
            lobby.directory.post(Entry(next(lobby.context.serials), "chat", text, speaker_name(person), person.id))
        else:
            self.table.messages.say(person, text, spectating=self.is_spectating)
            if self.seat_state:
                self.table.broadcaster.show()
                return
            self.table.broadcaster.show_soon()
        self.refresh()

    def rename(self, typed: str) -> None:
        self._require_here()
        self.lobby.people.rename(self.person, typed)
        self.lobby.directory.changed()
        for table in self.person.tables:
            if table.live_match is None and (seat := table.seat_of(self.person)) is not None:
                table.seats[seat].name = self.person.name
                table.save_and_show()
        if self.table is None:
            self.refresh()

    def ignore(self, name: str) -> str:
        outcome = self.lobby.people.ignore(self.person, name)
        self.refresh()
        return outcome

    def take_over_from(self, earlier: "PlayerSession") -> None:
        """Step into the earlier visit's seat, so that the table never sees it empty."""
        if earlier.seat_state:
            self.table, earlier.table = earlier.table, None

    def dismiss(self, reason: str) -> None:
        viewer = self.viewer
        self.end()
        self._tell(viewer.dismiss, reason)

    def end(self) -> None:
        if self.lobby.sessions.pop(self, False) is False:
            return
        self.viewer = NullViewer()  # The viewer holds this visit, and a cycle would keep a whole app alive.
        self._step_away()
        if self.person.session is self:
            self.person.session = None
        self.lobby.people.forget_if_gone(self.person)
        self.lobby.directory.changed()

    def _tell(self, method: Callable[[T], None], news: T) -> None:
        """A viewer that raises ends its own visit, and the others still get their news."""
        try:
            method(news)
        except Exception as error:
            self.lobby.context.report("viewer_failed", error)
            self.lobby.context.clock.later(
                0, partial(self.dismiss, "Sorry, something went wrong. Please connect again.")
            )

    def _require_here(self) -> None:
        """Keys may still be on their way when a visit ends, and must not seat a ghost."""
        if self not in self.lobby.sessions:
            raise Refused("This connection has ended.")

    def _heard(self, chat: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple([entry for entry in chat if entry.speaker_id not in self.person.ignored])

    def _seated(self) -> tuple[Table, SeatState]:
        if self.table is None or (seat_state := self.seat_state) is None:
            raise Refused("You have no seat at this table.")
        return self.table, seat_state

    def _require_a_seat_to_spare(self) -> None:
        self._require_here()
        most = self.lobby.context.limits.tables_per_person
        if sum(table.status != "finished" for table in self.person.tables) >= most:
            raise Refused(f"You have seats at {most} tables already. Finish or leave one of them first.")

    def _new_table(self, game: str, private: bool) -> Table:
        chosen = self.lobby.game(game)
        self._require_a_seat_to_spare()
        if self.lobby.context.disk_failing:
            raise Refused(DISK_FAILING)
        return self.lobby.new_table(chosen, private=private)

    def _sit_at(self, table: Table, *, quick: bool = False) -> None:
        self._require_a_seat_to_spare()
        self._step_away()
        self.lobby.people.save(self.person)
        coached = table.coach
        self.table, table.add_person(self.person).present = table, True
        table.messages.note(f"{self.person.name} sits down.")
        if coached and not table.coach:
            table.messages.note("In company the coach is off, unless the host turns it on.")
        if quick:
            table.countdown.ensure(self.lobby.context.time_control.countdown, table.fill_and_start)
        table.save_and_show()
        if table.countdown.at is not None and len(table.seats) >= min(QUICK_SEATS, table.game.max_seats):
            table.start()

    def _go_to(self, table: Table) -> None:
        self._require_here()
        if self.table is not table:
            self._step_away()
            self.table = table
        if seat_state := self.seat_state:
            seat_state.present = True
            if not self.take_back_seat():
                table.changed()
        else:
            table.spectators[self] = None
            table.broadcaster.show_soon()
            self.refresh()

    def _step_away(self) -> None:
        table, seat_state = self.table, self.seat_state
        self.table = None
        self.lobby.directory.viewers.pop(self, None)
        if table is None:
            return
        if seat_state is None:
            table.spectators.pop(self, None)
            table.broadcaster.show_soon()
            table.clear_if_empty()
        elif table.status == "finished":
            table.vacate(seat_state)
        else:
            seat_state.present = False
            table.changed()
