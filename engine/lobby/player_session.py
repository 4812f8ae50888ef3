"""One connection's session in the lobby. All that a screen or a program can do goes through here."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from engine.game import AnyGame, Level, Refused, Seat, TableOption
from engine.lobby.accounts.deletion import AccountDeletion
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.clock import Clock, Timer
from engine.lobby.daily import DailyPlay, DailyPuzzles
from engine.lobby.directory import TableDirectory
from engine.lobby.jobs import SharedJobs
from engine.lobby.people.contacts import Contacts
from engine.lobby.people.messages import OwnChat
from engine.lobby.people.offers import Offers
from engine.lobby.people.session_contacts import PeopleServices, SessionContacts
from engine.lobby.records.record import Record
from engine.lobby.records.replays import Replay, Replays
from engine.lobby.session import Session
from engine.lobby.tables.company_offers import CompanyOffers
from engine.lobby.tables.host_controls import HostControls
from engine.lobby.tables.member_controls import MemberControls
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table
from engine.lobby.tables.time_control import clock_name, named_clock
from engine.lobby.tables.turn_timers import TurnTimers
from engine.lobby.tournaments.access import TournamentAccess
from engine.lobby.tournaments.registry import TournamentRegistry
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.views import (
    EXHIBITION,
    Alert,
    HistoryEntry,
    Inbox,
    LeaderboardRow,
    Listing,
    LobbyView,
    Notice,
    NullViewer,
    PersonView,
    PlayerStats,
    TableView,
    Turn,
    Viewer,
)
from engine.lobby.watching.best_game import BestGame
from engine.lucky_words import read_words

T = TypeVar("T")

_POOR_LINK, _RECOVERED_LINK = 0.35, 0.25
"""Round trips, in seconds. They differ so that the mark does not flicker."""


class LobbyServices(PeopleServices, Protocol):
    """The lobby, as a session sees it."""

    sanctions: Sanctions
    directory: TableDirectory
    seating: Seating
    best_game: BestGame
    tournaments: TournamentRegistry
    offers: Offers
    company_offers: CompanyOffers
    deletion: AccountDeletion
    jobs: SharedJobs
    daily_puzzles: DailyPuzzles
    replays: Replays


class PlayerSession(Session):
    """Knows where one connection is, passes its requests to the lobby's services, and sends it their views."""

    __slots__ = (
        "_is_link_measured",
        "_last_tournament",
        "_own_chat",
        "lobby",
        "person",
        "table",
        "tournament",
        "viewer",
    )

    def __init__(self, lobby: LobbyServices, person: Person, viewer: Viewer) -> None:
        self.lobby = lobby
        self.person = person
        self.viewer = viewer
        self.table: Table | None = None
        self.tournament: Tournament | None = None
        """The one whose standings it is looking at."""
        self._last_tournament = ""
        self._is_link_measured = False
        self._own_chat = OwnChat()

    @property
    def seat_state(self) -> SeatState | None:
        seat = self.table.seat_of(self.person) if self.table else None
        return None if self.table is None or seat is None else self.table.seats[seat]

    @property
    def table_code(self) -> str | None:
        return self.table.code if self.table else None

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
        is_new = not (person.saved or person.table_codes or person.settings)
        ignored = tuple(person.ignored.values())
        return PersonView(person.name, person.kind, ignored, is_new, person.id, bool(person.tournament_codes))

    @property
    def is_banned(self) -> bool:
        return self.lobby.sanctions.against("ban", self.person.key, self.person.origin) is not None

    @property
    def is_table_idle(self) -> bool:
        """A match is in play, and no move of it is being stored."""
        live_match = self.table.live_match if self.table else None
        return live_match is not None and live_match.move_queue.is_idle

    @property
    def is_match_starting(self) -> bool:
        table = self.table
        if table is None:
            return False
        return table.stored_match is not None or (table.is_starting and not self.lobby.context.disk_failing)

    def game(self, name: str) -> AnyGame:
        return self.lobby.game(name)

    def table_options(self, game: str) -> tuple[TableOption, ...]:
        return self.games[game].table_options(self.lobby.context.decks[game])

    def next_serial(self) -> int:
        return next(self.lobby.context.serials)

    def run_job(
        self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object], key: Hashable = None
    ) -> Timer:
        return self.lobby.jobs.run(job, done, failed, key)

    def setting(self, name: str) -> object:
        return self.person.settings.get(name)

    def save_setting(self, name: str, value: object) -> None:
        self.person.settings[name] = value
        self.lobby.people.save(self.person)
        if self.table and self.table.is_live and self.seat_state:
            self.table.changed(listed=False)

    def link_code(self) -> str:
        return self.lobby.people.link_code(self.person)

    def ssh_keys(self) -> Sequence[str]:
        return self.lobby.context.store.keys_of(self.person.id)

    def check_account_deletion(self) -> None:
        self.lobby.deletion.check(self.person)

    def delete_account(self, typed_name: str, done: Callable[[], object], lost: Callable[[], object]) -> None:
        self._require_open()
        self.lobby.deletion.confirm(self.person, typed_name)
        self.end()
        self.lobby.deletion.delete(self.person, done, lost)

    def stats(self) -> Sequence[PlayerStats]:
        return self.lobby.context.store.player_stats(self.person.id)

    def history(self, limit: int, offset: int = 0) -> Sequence[HistoryEntry]:
        return self.lobby.context.store.history(self.person.id, limit, offset)

    def record(self, match_id: str) -> Record | None:
        return self.lobby.context.store.record(match_id, self.person.id)

    def replay(self, record: Record) -> Replay:
        return self.lobby.replays.of(self.game(record.game), record)

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]:
        return self.lobby.context.store.leaderboard(game, limit)

    def daily(self) -> DailyPlay:
        return DailyPlay(self.lobby.context, self.lobby.people, self.lobby.daily_puzzles, self.person)

    def take_notices(self) -> Sequence[Notice]:
        person, store = self.person, self.lobby.context.store
        if not person.may_have_notices:
            return ()
        notices, person.unstored_notices, person.may_have_notices = person.unstored_notices, (), False
        with suppress(Refused):  # They stay stored for the next visit.
            if person.kind == "account" and (notices := tuple(store.notices(person.id))):
                store.drop_notices(person.id, notices)
        return notices

    def tournaments(self) -> TournamentAccess:
        self._require_open()
        return TournamentAccess(self.lobby.tournaments, self.lobby.context.store, self)

    def join_or_watch(self, code: str) -> None:
        if self.tournaments().visit(code, enter=False):
            with suppress(Refused):  # Its page says why they cannot enter.
                self.tournaments().enter()
            return
        table = self.lobby.seating.check_watch(self.person, code, self.person.origin)
        if table is None:
            self.watch(code)
        else:
            (self.join if table.free_seats else self.watch)(table.code)

    def own_tables(self) -> tuple[Listing, ...]:
        return tuple([table.listing() for table in self.lobby.seating.tables_of(self.person)])

    def turns(self) -> Sequence[Turn]:
        return self.lobby.seating.turns_of(self.person)

    def clock_name(self) -> str:
        room = self.lobby.context.time_control
        return clock_name(self.table.time_control if self.table else room, room)

    def set_clock(self, name: str) -> None:
        self.hosting()
        table = self._seated()[0]
        table.require_waiting()
        if table.countdown.at is not None:
            raise Refused("A quick match keeps its clock. Choose Keep waiting first.")
        self.lobby.seating.change_clock(table, named_clock(name, self.lobby.context.time_control))
        table.save_and_show()

    def finished_record(self) -> Record | None:
        """The record of this table's match, which is given out only once the match is over."""
        live_match = self.table.live_match if self.table else None
        return live_match.move_queue.record if live_match and live_match.move_queue.result else None

    def send_table_view(self, view: TableView) -> None:
        chat = self._own_chat.of(view.chat, self.person)
        self._notify_viewer(self.viewer.show_table, view if chat is view.chat else replace(view, chat=chat))

    def send_lobby_view(self, view: LobbyView) -> None:
        chat = self._own_chat.of(view.chat, self.person)
        self._notify_viewer(self.viewer.show_lobby, view if chat is view.chat else replace(view, chat=chat))

    def inform(self, text: str) -> None:
        self._notify_viewer(self.viewer.inform, text)

    @property
    def contacts(self) -> Contacts:
        return SessionContacts(self.lobby, self, self.person)

    @property
    def inbox(self) -> Inbox:
        return self.person.inbox

    def inbox_changed(self, alert: Alert | None) -> None:
        self._notify_viewer(self.viewer.inbox_changed, alert)

    def answer_offer(self, offer_id: int, *, accept: bool) -> None:
        self._require_open()
        self.lobby.offers.answer(self.person, self, offer_id, accept=accept)

    def refuse(self, reason: str) -> None:
        self._notify_viewer(self.viewer.refused, reason)

    def refresh(self) -> None:
        if self.tournament:
            self._notify_viewer(self.viewer.show_tournament, self.tournament.view(self.person))
        elif self.table is None:
            self.send_lobby_view(self.lobby.directory.view())
        elif not self.is_match_starting:
            views, seat = self.table.broadcaster, self.table.seat_of(self.person)
            public = views.public()
            self.send_table_view(views.for_spectators(public) if seat is None else views.for_seat(public, seat))

    def go_to_lobby(self) -> None:
        """Step away from the table, keeping any seat in a game that is not over."""
        self._require_open()
        self._step_away()
        self.lobby.directory.viewers[self] = None
        self.refresh()

    def go_to_tournament(self, tournament: Tournament) -> None:
        self._require_open()
        self._step_away()
        self.tournament, self._last_tournament = tournament, tournament.code
        tournament.viewers[self] = None
        self.refresh()

    def resume(self, game: str | None = None) -> bool:
        """Stay in the seat taken over from another window, or else go back to the latest at a live table."""
        held = [
            table
            for table in sorted(self.lobby.seating.tables_of(self.person), key=lambda table: table is self.table)
            if not table.time_control.is_slow or (table is self.table and game is None)
        ]
        if game is None:
            held[:0] = [self.lobby.tables[code] for code in self.person.queue_codes]
        table = next((table for table in reversed(held) if game in (None, table.game.name)), None)
        if table:
            self._go_to(table)
        return table is not None

    def create(self, game: str, *, private: bool = False) -> None:
        self._require_open()
        table = self.lobby.seating.create_table(self.game(game), [self.person], private=private, opened_by=self.person)
        self.lobby.company_offers.offer(table, self.person)

    def play_bots(self, game: str, levels: Sequence[Level]) -> None:
        self._require_open()
        self.lobby.seating.play_bots(self.person, self.game(game), levels)

    def play_rung(self, game: str, rung: int) -> None:
        self._require_open()
        self.lobby.seating.play_rung(self.person, self.game(game), rung)

    def quick_match(self, game: str | None = None) -> None:
        self._require_open()
        self.lobby.seating.quick_match(self.person, self.game(game) if game else None)
        if self.table:
            self.lobby.company_offers.offer(self.table, self.person)

    def join(self, code: str) -> None:
        if self.tournaments().visit(code, enter=True):
            return
        table = self.lobby.seating.check_join(self.person, code, self.person.origin)
        if table.seat_of(self.person) is None:
            self.lobby.seating.seat(self.person, table)
        else:
            self._go_to(table)

    def watch(self, code: str | None) -> None:
        if code and self.tournaments().visit(code, enter=False):
            return
        self._require_open()
        if table := self.lobby.seating.check_watch(self.person, code, self.person.origin):
            self.stay()
            self._go_to(table)
        else:
            self.lobby.best_game.send(self, to_exhibition=bool(code))

    def move_to(self, table: Table) -> None:
        self._go_to(table)

    @property
    def moves_on(self) -> bool:
        return self.lobby.best_game.moves_on(self)

    def stay(self) -> None:
        self.lobby.best_game.forget(self)

    @property
    def picked_winner(self) -> Seat | None:
        live_match = self.table.live_match if self.table else None
        return live_match.commentator.pick_of(self.person) if live_match and live_match.commentator else None

    def pick_winner(self, seat: Seat) -> None:
        table = self.table
        if not (table and self.is_spectating and (live_match := table.live_match) and live_match.commentator):
            raise Refused("Only a spectator picks a winner, and only while the game is on.")
        if seat not in range(len(live_match.seats)) or live_match.is_out(seat):
            raise Refused("Pick someone who is still in the game.")
        live_match.commentator.pick(self.person, seat)
        self.lobby.best_game.see_out(self)
        table.broadcaster.show_soon()

    def leave(self) -> None:
        """Give up the seat, which in a live game is walking out, and go to the lobby."""
        table, seat_state = self.table, self.seat_state
        if table and seat_state:
            self.table = None
            table.occupancy.vacate(seat_state)
        self._go_back_from(table)

    def hosting(self) -> HostControls:
        return HostControls(self._seated()[0], self.person, self.lobby.offers, self.lobby.chat)

    def membership(self) -> MemberControls:
        if self.table is None:
            raise Refused("You are not at a table.")
        return MemberControls(self.table, self, self.lobby.seating, self.lobby.chat)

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

    def give_order(self, order: object) -> None:
        table, seat_state = self._seated()
        if table.live_match is None:
            raise Refused("The game has not started.")
        table.live_match.give_order(table.seats.index(seat_state), order)
        self.refresh()

    def report_round_trip(self, seconds: float) -> None:
        person, is_first = self.person, not self._is_link_measured
        person.round_trip, self._is_link_measured = seconds, True
        open_prompt = None
        if playing := self._playing():
            open_prompt = playing[0].open_prompts.get(playing[1])
            if open_prompt:
                open_prompt.clock.adjust()
        # Only a real question is measured, so a mark that came or went in a reaction would give away a card.
        if is_first or not playing or (open_prompt and not open_prompt.kind.is_reaction):
            is_poor = seconds >= (_RECOVERED_LINK if person.has_poor_link else _POOR_LINK)
            was_poor, person.has_poor_link = person.has_poor_link, is_poor
            if is_poor != was_poor and self.table and self.seat_state:
                self.table.changed(listed=False)

    def report_activity(self, *, occupied: bool) -> None:
        if (playing := self._playing()) and playing[0].report_activity(playing[1], occupied=occupied):
            self.refresh()

    def report_reading(self, words: int) -> None:
        if (playing := self._playing()) and playing[0].report_reading(playing[1], words):
            self.refresh()

    def take_back_seat(self) -> bool:
        seat_state = self.seat_state
        return bool(seat_state and self.table and self.table.live_match and self.table.live_match.take_back(seat_state))

    def rematch(self, game: str | None = None) -> None:
        table, seat_state = self._seated()
        table.require_group()
        if table.status == "finished":
            seat_state.wanted_game = self.game(game).name if game else table.game.name
            table.next_game.consider()
        elif not seat_state.is_ready:
            seat_state.is_ready = True
            table.messages.note(f"{seat_state.name} is ready.")
            table.changed()
        else:
            raise Refused("A rematch comes after the game.")

    def give_words(self, typed: str) -> None:
        table, seat_state = self._seated()
        if table.is_starting:
            raise Refused("The cards are being dealt. Give your words again in a moment.")
        words = read_words(typed)
        if not table.is_live:  # In a match they are announced by the move that they go in with.
            self.lobby.chat.count_notice(self.person)
            table.messages.note_words(seat_state.name, words)
        seat_state.words = words
        table.changed()

    def say(self, typed: str) -> None:
        self._require_open()
        if self.lobby.chat.say(self.person, typed, self.table) and self.seat_state is None:
            self.refresh()  # The others' views can wait, and the speaker's own should not.

    def rename(self, typed: str) -> None:
        self._require_open()
        tables = self.lobby.seating.tables_of(self.person)
        self.lobby.people.rename(self.person, typed, is_playing=any(table.is_live for table in tables))
        self.lobby.directory.changed()
        for table in tables:
            if table.live_match is None and (seat := table.seat_of(self.person)) is not None:
                table.seats[seat].name = self.person.name
                table.save_and_show()
        if self.table is None:
            self.refresh()

    def ignore(self, name: str) -> str:
        outcome = self.lobby.people.ignore(self.person, name)
        self.refresh()
        return outcome

    def switch_to(self, code: str) -> None:
        if self.table and self.table.code == code:
            self.table.spectators.pop(self, None)
        else:
            self._step_away()
            self.table = self.lobby.tables[code]

    def table_removed(self, code: str, reason: str) -> None:
        if self.table_code == code:
            table, self.table = self.table, None
            if self.moves_on and code != EXHIBITION:
                self.watch(None)
            else:
                self._go_back_from(table)
            self.inform(reason)

    def hand_over(self) -> str | None:
        if self.table is None or self.seat_state is None:
            return None
        code, self.table = self.table.code, None
        return code

    def dismiss(self, reason: str) -> None:
        viewer = self.viewer
        self.end()
        self._notify_viewer(viewer.dismiss, reason)

    def end(self) -> None:
        if self.lobby.sessions.pop(self, False) is False:
            return
        self.viewer = NullViewer()  # The viewer holds this session, and a cycle would keep a whole app alive.
        if seat_state := self.seat_state:
            seat_state.dropped_at = self.clock.now()
        self._step_away()
        if self.person.session is self:
            self.person.session = None
            self.lobby.follows.left(self.person)
        self.lobby.people.forget_if_gone(self.person)
        self.lobby.directory.changed()

    def _notify_viewer(self, method: Callable[[T], None], value: T) -> None:
        """A viewer that raises ends its own session, and the others still get their views."""
        try:
            method(value)
        except Exception as error:
            self.lobby.context.report("viewer_failed", error)
            self.lobby.context.clock.later(
                0, partial(self.dismiss, "Sorry, something went wrong. Please connect again.")
            )

    def _require_open(self) -> None:
        """Keys may still be on their way when a session ends, and must not seat someone who has gone."""
        if self not in self.lobby.sessions:
            raise Refused("This connection has ended.")

    def _playing(self) -> tuple[TurnTimers, int] | None:
        """The timers of the match that this person is playing, and their seat."""
        table = self.table
        if table is None or table.live_match is None or not table.is_live:
            return None
        seat = table.seat_of(self.person)
        return None if seat is None else (table.live_match.timers, seat)

    def _seated(self) -> tuple[Table, SeatState]:
        if self.table is None or (seat_state := self.seat_state) is None:
            raise Refused("You have no seat at this table.")
        return self.table, seat_state

    def _go_to(self, table: Table) -> None:
        self._require_open()
        if self.table is not table:
            self._step_away()
            self.table = table
        if table.stored_match:
            table.stored_match.load(True)
        if seat_state := self.seat_state:
            seat_state.present, seat_state.dropped_at = True, None
            if not self.take_back_seat():
                table.changed()
        else:
            table.spectators[self] = None
            table.broadcaster.show_soon()
            if self.person in table.group.queue:
                table.people_changed()
            self.refresh()

    def _go_back_from(self, table: Table | None) -> None:
        """To the table's tournament, or else to the lobby. A private table's code does not lead to its tournament's."""
        tournament = None
        with suppress(Refused):
            if table and table.tournament_game:
                code = table.tournament_game.tournament
                has_played = any(one.person is self.person for one in table.seats)
                if not table.private or has_played or code == self._last_tournament:
                    tournament = self.lobby.tournaments.get(code)
        if tournament:
            self.go_to_tournament(tournament)
        else:
            self.go_to_lobby()

    def _step_away(self) -> None:
        if self.tournament:
            del self.tournament.viewers[self]
            self.tournament = None
        table, seat_state = self.table, self.seat_state
        self.table = None
        self.lobby.directory.viewers.pop(self, None)
        self.stay()
        if messages := self.person.inbox.messages:
            self._own_chat.since = messages[-1].serial + 1
        if table is None:
            return
        if seat_state is None:
            table.spectators.pop(self, None)
            table.broadcaster.show_soon()
            is_by_choice = self in self.lobby.sessions
            if is_by_choice:
                table.occupancy.leave_queue(self.person)
            if is_by_choice or table.live_match:
                table.clear_if_empty()
        elif table.status == "finished":
            table.occupancy.vacate(seat_state)
        else:
            seat_state.present = False
            table.changed()
