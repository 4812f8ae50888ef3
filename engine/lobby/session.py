"""A screen's only way into the lobby. What goes in is a plain value, and what comes out is a frozen one.

A method that cannot do what is asked raises `Refused`. What follows from a change is pushed to the session's `Viewer`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Protocol, TypeVar

from engine.game import AnyGame, Level, OptionValue, Refused, Seat, TableOption
from engine.lobby.clock import Clock, Timer
from engine.lobby.daily_views import Daily
from engine.lobby.people.contacts import Contacts
from engine.lobby.records.record import Record
from engine.lobby.records.replays import Replay
from engine.lobby.tournaments.views import TournamentListing, TournamentPlan, TournamentResult
from engine.lobby.views import (
    HistoryEntry,
    Inbox,
    LeaderboardRow,
    Listing,
    Notice,
    PersonView,
    PlayerStats,
    Turn,
    Viewer,
)

T = TypeVar("T")

LINK_MINUTES = 10
"""How long a code for linking a key lasts."""
DELETED_NAME = "(deleted)"
"""Stands for a deleted account in the matches that others keep. No name can hold a bracket."""
RECORD_MATCHES = 5
"""Rated matches that give a player a record. Until then they are a newcomer."""
SETTLING_MATCHES = 10
SETTLING_OPPONENTS = 3
"""A rating is provisional until that many matches, among which are this many different opponents with a record."""


class NameTaken(Refused):
    """The name is another account's, which may be the same person's under another key."""


class Host(Protocol):
    """What the host of a table may do. The bots, the options and the game change only while it waits."""

    def add_bot(self, level: Level) -> None: ...

    def set_level(self, seat: Seat, level: Level) -> None: ...

    def remove_bot(self, seat: Seat) -> None: ...

    def set_option(self, field: str, value: OptionValue) -> None: ...

    def set_coach(self, on: bool) -> None: ...

    def set_clock(self, name: str) -> None: ...

    def keep_waiting(self) -> None:
        """Stop a quick match's countdown, and any later one."""

    def set_game(self, name: str) -> None: ...

    def set_up_next_game(self) -> None:
        """From `Game over` to the waiting table, without waiting for the others. They keep their seats."""

    def make_host(self, name: str) -> None: ...

    def remove(self, name: str) -> None:
        """A player or a spectator, who cannot come back. A player of a rated game plays it out first."""

    def readmit(self) -> None:
        """Everyone who was removed may come back."""

    def ask_to_pause(self) -> None: ...


class Member(Protocol):
    """What anyone at a table may do about their place in its group."""

    def stand_up(self) -> None:
        """Give up the seat, which in a live game is walking out, and watch."""

    def join_queue(self) -> None: ...

    def leave_queue(self) -> None: ...

    def agree_to_pause(self) -> None: ...

    def refuse_pause(self) -> None: ...

    def end_pause(self) -> None: ...


class Tournaments(Protocol):
    """What a person may do about tournaments. `Session.join` and `watch` take a tournament's code too."""

    def listings(self) -> Sequence[TournamentListing]:
        """Those that are not over: the person's own, and then the public ones."""

    def results(self, person_id: str, limit: int) -> Sequence[TournamentResult]:
        """The latest first. Another person's come without their codes, which may be private."""

    def create(self, plan: TournamentPlan) -> None: ...

    def resume(self) -> bool:
        """Go back to a tournament that the person is playing in. False if there is none."""

    def enter(self) -> None:
        """This and the rest act on the tournament that is shown."""

    def drop_out(self) -> None: ...

    def start(self) -> None: ...

    def cut_short(self) -> None:
        """Cancel it, or once it has started make this round the last."""


class OwnAccount(Protocol):
    """What a person may read and change of what is kept about them."""

    def rename(self, typed: str) -> None: ...

    def ignore(self, name: str) -> str:
        """Start or stop ignoring someone, and say which."""

    def link_code(self) -> str: ...

    def ssh_keys(self) -> Sequence[str]: ...

    def check_deletion(self) -> None: ...

    def delete(self, typed_name: str, done: Callable[[], object], lost: Callable[[], object]) -> None:
        """The name confirms it. This ends the session, and then one of the two is called."""

    def stats(self) -> Sequence[PlayerStats]: ...

    def history(self, limit: int, offset: int = 0) -> Sequence[HistoryEntry]: ...

    def record(self, match_id: str) -> Record | None:
        """A finished match, if its table was public or this person sat at it."""

    def take_notices(self) -> Sequence[Notice]:
        """What happened while the person was away, the oldest first. Each is given out once."""


class Reports(Protocol):
    """What a connection tells the table, which allows for it on the person's clock."""

    __slots__ = ()

    def round_trip(self, seconds: float) -> None:
        """It is given back on the clock, up to the table's cap."""

    def activity(self, *, occupied: bool) -> None:
        """A key was pressed, so the time bank may be drawn on. `occupied` if it left a move or a message half made."""

    def reading(self, words: int) -> None:
        """So many words were sent to be read aloud, which the clock allows for."""


class Session(Protocol):
    """One connection's access to the lobby."""

    __slots__ = ()

    # The room

    @property
    def clock(self) -> Clock: ...

    @property
    def games(self) -> Mapping[str, AnyGame]: ...

    @property
    def pace(self) -> float:
        """The room's usual pace, for replays and lessons. A table has its own."""

    @property
    def chat_length(self) -> int: ...

    def game(self, name: str) -> AnyGame: ...

    def table_options(self, game: str) -> tuple[TableOption, ...]: ...

    def next_serial(self) -> int:
        """For a log entry that the caller makes itself, so that it sorts among the lobby's."""

    def run_job(
        self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object], key: Hashable = None
    ) -> Timer:
        """Run a pure engine function off the event loop, as a `partial` that can be pickled.

        `done` gets its result, or `failed` a sentence to show, perhaps before this returns. Jobs with one `key` share
        one run, and its result is kept for a while. A page cancels what this returns when it closes.
        """

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]: ...

    def tournaments(self) -> Tournaments: ...

    # The person

    @property
    def me(self) -> PersonView: ...

    @property
    def is_banned(self) -> bool: ...

    def setting(self, name: str) -> object:
        """None if it was never set."""

    def save_setting(self, name: str, value: object) -> None: ...

    @property
    def account(self) -> OwnAccount: ...

    def daily(self) -> Daily: ...

    def replay(self, record: Record) -> Replay:
        """The positions of a finished match, shared with everyone else who has it open."""

    def own_tables(self) -> tuple[Listing, ...]: ...

    # Other people

    @property
    def contacts(self) -> Contacts: ...

    @property
    def inbox(self) -> Inbox: ...

    def answer_offer(self, offer_id: int, *, accept: bool) -> None: ...

    def turns(self) -> Sequence[Turn]:
        """The slow games that await the person, the nearest deadline first."""

    # Going somewhere

    def go_to_lobby(self) -> None:
        """Step away from the table, keeping any seat in a game that is not over."""

    def resume(self, game: str | None = None) -> bool:
        """Go back to a seat that the person holds, other than in a slow game. False if there is none."""

    def create(self, game: str, *, private: bool = False) -> None: ...

    def play_bots(self, game: str, levels: Sequence[Level]) -> None: ...

    def play_rung(self, game: str, rung: int) -> None: ...

    def quick_match(self, game: str | None = None) -> None: ...

    def join(self, code: str) -> None: ...

    def watch(self, code: str | None) -> None:
        """With no code, the best game in the room. That, and `EXHIBITION`, go on to the best game when they end."""

    @property
    def moves_on(self) -> bool:
        """The person will be taken to another game when this one ends."""

    def stay(self) -> None:
        """At this table, whatever becomes of its game."""

    def join_or_watch(self, code: str) -> None: ...

    def leave(self) -> None:
        """Give up the seat, which in a live game is walking out, and go to the lobby."""

    def end(self) -> None:
        """The connection has gone."""

    # At a table

    @property
    def is_spectating(self) -> bool:
        """Watching a live game, whose players will not hear this person."""

    @property
    def is_match_starting(self) -> bool:
        """The match is being stored or loaded, and its first view will follow."""

    @property
    def picked_winner(self) -> Seat | None: ...

    def pick_winner(self, seat: Seat) -> None:
        """For a spectator, once a match."""

    def hosting(self) -> Host: ...

    def membership(self) -> Member: ...

    def clock_name(self) -> str:
        """Which of `CLOCKS` the table runs on, or "custom"."""

    def start(self) -> None: ...

    def act(self, prompt_id: int, action: object) -> None:
        """The viewer is shown the result once it is stored, or else told why the action was refused."""

    def give_order(self, order: object) -> None:
        """Leave the game's own standing order with the table, in place of any other. None withdraws it."""

    @property
    def report(self) -> Reports: ...

    def take_back_seat(self) -> bool: ...

    def give_words(self, typed: str) -> None: ...

    def rematch(self, game: str | None = None) -> None:
        """Ask to play on, at this game or another. At the waiting table that follows, say that one is ready."""

    def finished_record(self) -> Record | None:
        """The record of this table's match, which is given out only once the match is over."""

    def say(self, typed: str) -> None:
        """To the table, or with none to the lobby."""


OpenSession = Callable[[Viewer], Session]
"""Begins a session that reports to this viewer."""
