"""What the lobby asks of its store."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from engine.game import Refused, Seat
from engine.lobby.daily_views import DailyBoard, DailyTry
from engine.lobby.people.views import HeadToHead
from engine.lobby.records.record import Move, Record, RecordedPlayer
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tournaments.saved import GameKey, SavedTournament, StoredGame
from engine.lobby.tournaments.views import TournamentResult
from engine.lobby.views import HistoryEntry, LeaderboardRow, Notice, PlayerStats, PublicResult, Score

Done = Callable[[], object]
Rated = Callable[[Mapping[Seat, int]], object]
Notices = Callable[[Mapping[Seat, int]], Mapping[Seat, str]]
"""From a match's rating changes to the notices that its seats are left. Pure, since the store's thread calls it."""


class Account(Struct, frozen=True):
    id: str
    name: str
    name_key: str
    """The same for any two names that could be mistaken for each other. Unique."""
    settings: dict[str, Any]
    ignored: dict[str, str]
    """The names of those ignored, by their ids."""


class Opener(Struct, frozen=True):
    """Who opened a table, and so whose share of the room it takes."""

    person: str
    origin: str


class SlowProgress(Struct, frozen=True):
    """Where a slow game stands, so that nobody need replay it to see who is awaited."""

    moves: int
    """How many had been played. If the store has more, the deadlines are out of date."""
    deadlines: dict[Seat, int]
    """In `Uptime`."""
    is_resting: bool
    """No bot or standing order has a move to make."""
    missed: tuple[int, ...]
    """For each seat, the deadlines missed in a row."""


class SavedGroup(Struct, frozen=True, omit_defaults=True):
    """A `TableGroup`, as it is stored."""

    host: str = ""
    maker: str = ""
    reserved_until: int = 0
    score: tuple[Score, ...] = ()
    last_match: str = ""
    queue: tuple[tuple[str, RecordedPlayer], ...] = ()
    removed: tuple[tuple[str, str], ...] = ()
    other_options: tuple[tuple[str, dict[str, Any]], ...] = ()


class SavedTable(Struct, frozen=True, omit_defaults=True):
    """What brings a table back after a restart, apart from its match."""

    code: str
    game: str
    private: bool
    options: dict[str, Any]
    coach: bool | None
    seats: tuple[RecordedPlayer, ...]
    people: tuple[str | None, ...]
    """For each seat, the id of its person. None for one of our bots."""
    time_control: TimeControl | None = None
    """None follows the room's."""
    opener: Opener | None = None
    rung: int = 0
    """Of the ladder, if its one person plays for that."""
    left: tuple[Seat, ...] = ()
    """In a live match, the seats that were given up for good, by those who were out too."""
    stand_ins: tuple[Seat, ...] = ()
    orders: dict[Seat, Any] | None = None
    """The seats' standing orders, as JSON."""
    group: SavedGroup = SavedGroup()
    is_paused: bool = False
    """By the players' agreement."""
    slow: SlowProgress | None = None
    tournament_game: GameKey | None = None


class MatchSummary(Struct, frozen=True):
    """What the store can tell of a live match without reading all its moves."""

    id: str
    moves: int
    moves_by_people: int
    """Counted only as far as `REAL_PLAY`."""
    walked_out: tuple[Seat, ...]


class Unavailable(Refused):
    """The store cannot be read just now, and what it holds may well be sound."""


class Sanction(Struct, frozen=True):
    kind: Literal["ban", "mute"]
    target: str
    """A key's fingerprint, or an address or network."""
    until: int | None
    """Seconds since 1970. None is for good."""
    reason: str = ""


class Store(Protocol):
    """Writes are queued and made in order. Each calls `done` on the event loop once it is safely on disk.

    While the disk fails, writes wait and are tried again: none is dropped. One that can never succeed, as on a
    corrupt page, calls `lost` instead. Reads answer at once from what is committed, take no longer as the store
    grows, and raise `Refused` if the file cannot be read.
    """

    def watch_disk(self, failing: Callable[[bool], object]) -> None:
        """Name what to call when writes begin to fail, and when they work again."""

    def save_table(self, saved: SavedTable) -> None:
        """Keep a waiting table."""

    def drop_table(self, code: str) -> None: ...

    def open_match(self, saved: SavedTable, record: Record, done: Done, lost: Done | None = None) -> None:
        """Keep a table with its new match, which has no moves yet."""

    def add_move(self, match_id: str, number: int, move: Move, done: Done, lost: Done | None = None) -> None:
        """`number` counts from 1."""

    def walk_out(self, match_id: str, walked_out: tuple[Seat, ...], done: Done) -> None: ...

    def save_seats(self, match_id: str, saved: SavedTable) -> None:
        """Keep who has left a live match, and who is stood in for."""

    def end_match(
        self,
        saved: SavedTable,
        record: Record,
        done: Rated,
        lost: Done | None = None,
        notices: Notices | None = None,
        waiting: SavedTable | None = None,
    ) -> None:
        """In one transaction, and only once: rate the match, keep it if it is worth keeping, and drop its table.

        `waiting` takes the table's place, for a group that may play on.
        The record may hold a last move that `add_move` never saw. `done` gets each rated seat's change.
        """

    def stored_tables(self) -> Iterator[tuple[SavedTable, MatchSummary | None]]:
        """The tables to bring back, waiting ones with no summary. Any that cannot be read are set aside."""

    def read_match(self, code: str) -> Iterator[Record | None]:
        """None after each page of moves, and last the table's record. `Refused` if it is damaged, or `Unavailable`."""

    def uptime(self) -> int:
        """As it was last saved, or 0."""

    def save_uptime(self, seconds: int) -> None: ...

    def set_aside(self, code: str, reason: str) -> None:
        """Take a table with a damaged match out of play, keeping all that was stored of it."""

    def history(self, person: str, limit: int, offset: int = 0) -> Sequence[HistoryEntry]:
        """Finished matches, the latest first."""

    def public_results(self, limit: int) -> Sequence[PublicResult]:
        """Of public matches that somebody won, the latest first."""

    def record(self, match_id: str, person: str | None) -> Record | None:
        """A finished match, if its table was public or this person sat at it."""

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]:
        """Settled ratings only."""

    def notices(self, person: str) -> Sequence[Notice]:
        """The oldest first."""

    def add_notice(self, person: str, notice: Notice, done: Done) -> None: ...

    def drop_notices(self, person: str, shown: Sequence[Notice]) -> None: ...

    def daily_secret(self) -> bytes:
        """Made with the database, and never given to a screen."""

    def daily_try(self, person: str, day: int) -> DailyTry: ...

    def save_daily_try(self, person: str, daily_try: DailyTry, at: int, done: Done, lost: Done) -> None:
        """It has one answer more than the stored one."""

    def daily_board(self, day: int, person: str, limit: int) -> DailyBoard: ...

    def player_stats(self, person: str) -> Sequence[PlayerStats]: ...

    def head_to_head(self, person: str, other: str) -> Sequence[HeadToHead]:
        """Over the first person's latest 2,000 matches."""

    def followed(self, person: str) -> dict[str, str]:
        """Names, by their accounts' ids."""

    def save_follow(self, person: str, other: str, done: Done, *, on: bool) -> None: ...

    def account(self, account_id: str) -> Account | None: ...

    def account_of_key(self, key: str) -> Account | None: ...

    def account_named(self, name_key: str) -> Account | None: ...

    def keys_of(self, account_id: str) -> Sequence[str]: ...

    def save_account(self, account: Account, key: str | None, done: Done, lost: Done | None = None) -> None:
        """Add or update an account. A key that belongs to no account yet becomes this one's."""

    def link_key(self, key: str, account_id: str, done: Done) -> None:
        """Move a key to an account. If that leaves its old account with no key, the history moves along."""

    def save_tournament(self, saved: SavedTournament) -> None: ...

    def end_tournament(self, saved: SavedTournament, results: Mapping[str, TournamentResult], done: Done) -> None:
        """`results` are by person."""

    def drop_tournament(self, code: str) -> None: ...

    def live_tournaments(self) -> Sequence[SavedTournament]: ...

    def finished_tournament(self, code: str) -> SavedTournament | None: ...

    def tournament_games(self, code: str, round_number: int) -> Mapping[int, StoredGame]:
        """By number. `open_match` adds each, and `end_match` its result, even if the match is not worth keeping."""

    def tournament_results(self, person: str, limit: int) -> Sequence[TournamentResult]:
        """The latest first."""

    def is_anothers(self, account_id: str, key: str) -> bool:
        """Whether the id is that of an account with other keys only, or of one that was merged."""

    def tables_naming(self, account_id: str) -> Sequence[str]:
        """The codes of the stored tables that name the account. It looks through the tables in play."""

    def delete_account(self, account_id: str, done: Done, lost: Done) -> None:
        """Its name leaves its opponents' matches soon after `done`, even if the server restarts."""

    def sanctions(self) -> Sequence[Sanction]: ...

    def save_sanction(self, sanction: Sanction, done: Done) -> None:
        """Replaces one of the same kind and target."""

    def lift_sanction(self, kind: str, target: str, done: Done) -> None: ...
