"""The requests that a screen or a program can make of the lobby, for one connection."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from engine.game import AnyGame, Level, Refused, Seat, TableOption
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.accounts.session_account import AccountServices, SessionAccount
from engine.lobby.clock import Clock, Timer
from engine.lobby.daily import DailyPlay, DailyPuzzles
from engine.lobby.jobs import SharedJobs
from engine.lobby.people.contacts import Contacts
from engine.lobby.people.offers import Offers
from engine.lobby.people.session_contacts import PeopleServices, SessionContacts
from engine.lobby.records.record import Record
from engine.lobby.records.replays import Replay, Replays
from engine.lobby.session import Session
from engine.lobby.session_reports import SessionReports
from engine.lobby.session_subscriber import SessionSubscriber
from engine.lobby.tables.company_offers import CompanyOffers
from engine.lobby.tables.host_controls import HostControls
from engine.lobby.tables.member_controls import MemberControls
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import Table
from engine.lobby.tables.time_control import clock_name
from engine.lobby.tournaments.access import TournamentAccess
from engine.lobby.tournaments.registry import TournamentRegistry
from engine.lobby.views import (
    Inbox,
    LeaderboardRow,
    Listing,
    PersonView,
    Turn,
)
from engine.lobby.watching.best_game import BestGame
from engine.lucky_words import read_words

T = TypeVar("T")


class LobbyServices(PeopleServices, AccountServices, Protocol):
    """The lobby, as a session sees it."""

    sanctions: Sanctions
    best_game: BestGame
    tournaments: TournamentRegistry
    offers: Offers
    company_offers: CompanyOffers
    jobs: SharedJobs
    daily_puzzles: DailyPuzzles
    replays: Replays


class PlayerSession(Session):
    """Passes each request to the service that answers it. Where the connection is, `subscriber` knows."""

    __slots__ = ("lobby", "person", "report", "subscriber")

    def __init__(self, lobby: LobbyServices, subscriber: SessionSubscriber) -> None:
        self.lobby = lobby
        self.subscriber = subscriber
        self.person = subscriber.person
        self.report: SessionReports = SessionReports(subscriber)

    # The room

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

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]:
        return self.lobby.context.store.leaderboard(game, limit)

    def tournaments(self) -> TournamentAccess:
        self.subscriber.require_open()
        return TournamentAccess(self.lobby.tournaments, self.lobby.context.store, self.subscriber, self.join)

    # The person

    @property
    def me(self) -> PersonView:
        person = self.person
        is_new = not (person.saved or person.table_codes or person.settings)
        ignored = tuple(person.ignored.values())
        return PersonView(person.name, person.kind, ignored, is_new, person.id, bool(person.tournament_codes))

    @property
    def is_banned(self) -> bool:
        return self.lobby.sanctions.against("ban", self.person.key, self.person.origin) is not None

    def setting(self, name: str) -> object:
        return self.person.settings.get(name)

    def save_setting(self, name: str, value: object) -> None:
        self.person.settings[name] = value
        self.lobby.people.save(self.person)
        if self.table and self.table.is_live and self.subscriber.seat_state:
            self.table.changed(listed=False)

    @property
    def account(self) -> SessionAccount:
        return SessionAccount(self.lobby, self.subscriber)

    def daily(self) -> DailyPlay:
        return DailyPlay(self.lobby.context, self.lobby.people, self.lobby.daily_puzzles, self.person)

    def replay(self, record: Record) -> Replay:
        return self.lobby.replays.of(self.game(record.game), record)

    def own_tables(self) -> tuple[Listing, ...]:
        return tuple([table.listing() for table in self.lobby.seating.tables_of(self.person)])

    # Other people

    @property
    def contacts(self) -> Contacts:
        return SessionContacts(self.lobby, self, self.person)

    @property
    def inbox(self) -> Inbox:
        return self.person.inbox

    def answer_offer(self, offer_id: int, *, accept: bool) -> None:
        self.subscriber.require_open()
        self.lobby.offers.answer(self.person, self, offer_id, accept=accept)

    def turns(self) -> Sequence[Turn]:
        return self.lobby.seating.turns_of(self.person)

    # Going somewhere

    def go_to_lobby(self) -> None:
        self.subscriber.go_to_lobby()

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
            self.subscriber.move_to(table)
        return table is not None

    def create(self, game: str, *, private: bool = False) -> None:
        self.subscriber.require_open()
        table = self.lobby.seating.create_table(self.game(game), [self.person], private=private, opened_by=self.person)
        self.lobby.company_offers.offer(table, self.person)

    def play_bots(self, game: str, levels: Sequence[Level]) -> None:
        self.subscriber.require_open()
        self.lobby.seating.play_bots(self.person, self.game(game), levels)

    def play_rung(self, game: str, rung: int) -> None:
        self.subscriber.require_open()
        self.lobby.seating.play_rung(self.person, self.game(game), rung)

    def quick_match(self, game: str | None = None) -> None:
        self.subscriber.require_open()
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
            self.subscriber.move_to(table)

    def watch(self, code: str | None) -> None:
        if code and self.tournaments().visit(code, enter=False):
            return
        self.subscriber.require_open()
        if table := self.lobby.seating.check_watch(self.person, code, self.person.origin):
            self.stay()
            self.subscriber.move_to(table)
        else:
            self.lobby.best_game.send(self.subscriber, to_exhibition=bool(code))

    @property
    def moves_on(self) -> bool:
        return self.lobby.best_game.moves_on(self.subscriber)

    def stay(self) -> None:
        self.lobby.best_game.forget(self.subscriber)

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

    def leave(self) -> None:
        self.subscriber.leave()

    def end(self) -> None:
        self.subscriber.end()

    # At a table

    @property
    def table(self) -> Table | None:
        return self.subscriber.table

    @property
    def seat_state(self) -> SeatState | None:
        return self.subscriber.seat_state

    @property
    def is_table_idle(self) -> bool:
        """A match is in play, and no move of it is being stored."""
        live_match = table.live_match if (table := self.subscriber.table) else None
        return live_match is not None and live_match.move_queue.is_idle

    @property
    def is_spectating(self) -> bool:
        table = self.subscriber.table
        return table is not None and table.is_live and self.subscriber.seat_state is None

    @property
    def is_match_starting(self) -> bool:
        table = self.subscriber.table
        if table is None:
            return False
        return table.stored_match is not None or (table.is_starting and not self.lobby.context.disk_failing)

    @property
    def picked_winner(self) -> Seat | None:
        live_match = table.live_match if (table := self.subscriber.table) else None
        return live_match.commentator.pick_of(self.person) if live_match and live_match.commentator else None

    def pick_winner(self, seat: Seat) -> None:
        table = self.table
        if not (table and self.is_spectating and (live_match := table.live_match) and live_match.commentator):
            raise Refused("Only a spectator picks a winner, and only while the game is on.")
        if seat not in range(len(live_match.seats)) or live_match.is_out(seat):
            raise Refused("Pick someone who is still in the game.")
        live_match.commentator.pick(self.person, seat)
        self.lobby.best_game.see_out(self.subscriber)
        table.broadcaster.show_soon()

    def hosting(self) -> HostControls:
        table, _ = self.subscriber.seated()
        return HostControls(table, self.person, self.lobby.seating, self.lobby.offers, self.lobby.chat)

    def membership(self) -> MemberControls:
        if self.table is None:
            raise Refused("You are not at a table.")
        return MemberControls(self.table, self.subscriber, self.lobby.seating, self.lobby.chat)

    def clock_name(self) -> str:
        room = self.lobby.context.time_control
        return clock_name(self.table.time_control if self.table else room, room)

    def start(self) -> None:
        """The host starts a table. In a quick match, anyone may cut the wait short."""
        table, _ = self.subscriber.seated()
        table.require_waiting()
        if table.countdown.at is not None:
            table.fill_and_start()
        else:
            self.hosting()
            table.start()

    def act(self, prompt_id: int, action: object) -> None:
        table, seat_state = self.subscriber.seated()
        if table.live_match is None:
            raise Refused("The game has not started.")
        table.live_match.act(table.seats.index(seat_state), prompt_id, action)

    def give_order(self, order: object) -> None:
        table, seat_state = self.subscriber.seated()
        if table.live_match is None:
            raise Refused("The game has not started.")
        table.live_match.give_order(table.seats.index(seat_state), order)
        self.subscriber.refresh()

    def take_back_seat(self) -> bool:
        table, seat_state = self.subscriber.table, self.subscriber.seat_state
        return bool(seat_state and table and table.live_match and table.live_match.take_back(seat_state))

    def give_words(self, typed: str) -> None:
        table, seat_state = self.subscriber.seated()
        if table.is_starting:
            raise Refused("The cards are being dealt. Give your words again in a moment.")
        words = read_words(typed)
        if not table.is_live:  # In a match they are announced by the move that they go in with.
            self.lobby.chat.count_notice(self.person)
            table.messages.note_words(seat_state.name, words)
        seat_state.words = words
        table.changed()

    def rematch(self, game: str | None = None) -> None:
        table, seat_state = self.subscriber.seated()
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

    def finished_record(self) -> Record | None:
        live_match = table.live_match if (table := self.subscriber.table) else None
        return live_match.move_queue.record if live_match and live_match.move_queue.result else None

    def say(self, typed: str) -> None:
        self.subscriber.require_open()
        if self.lobby.chat.say(self.person, typed, self.table) and self.subscriber.seat_state is None:
            self.subscriber.refresh()  # The others' views can wait, and the speaker's own should not.
