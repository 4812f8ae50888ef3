"""The lobby's `Store`. Writes go to the writer's thread; reads run on the event loop, each on an index."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.game import Refused, Seat
from engine.lobby.codes import PUBLIC_TABLE
from engine.lobby.daily_views import DailyBoard, DailyTry
from engine.lobby.people.views import HeadToHead
from engine.lobby.records.codec import record_from
from engine.lobby.records.record import Move, Record
from engine.lobby.store import Account, Done, MatchSummary, Notices, Rated, Sanction, SavedTable, Store, Unavailable
from engine.lobby.tournaments.saved import SavedTournament, StoredGame
from engine.lobby.tournaments.views import TournamentResult
from engine.lobby.views import HistoryEntry, LeaderboardRow, Notice, PlayerStats, PublicResult
from server.runtime.logs import log
from server.store import (
    accounts,
    daily,
    deletion,
    follows,
    matches,
    notices,
    player_stats,
    sanctions,
    tables,
    tournaments,
)
from server.store.batch import Write, may_pass
from server.store.checksums import pack
from server.store.data_dir import DataDir
from server.store.writer import Writer

T = TypeVar("T")


class SqliteStore(Store):
    """Make it inside a running event loop. A write that can never succeed is logged, and its `done` is not called."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = DataDir(data_dir)
        self._closed = self._is_closing = False
        try:
            self._writer = Writer(self._data_dir)
        except BaseException:
            self._data_dir.close()
            raise
        with suppress(Refused):
            self._clear_matches(self._read(deletion.pending_match) is not None)

    @property
    def failing(self) -> bool:
        return self._writer.failing

    async def flush(self) -> None:
        """Wait until every write queued so far is committed and its callback called."""
        await self._writer.flush()

    async def close(self) -> None:
        """Flush and let go of the folder. On a failing disk, give up after 2 seconds."""
        self._is_closing = True
        try:
            await self._writer.close()
        finally:
            self._closed = True

    def watch_disk(self, failing: Callable[[bool], object]) -> None:
        self._writer.watchers.append(failing)
        if self.failing:
            failing(True)

    def save_table(self, saved: SavedTable) -> None:
        self._write(tables.save_table, deepcopy(saved))

    def drop_table(self, code: str) -> None:
        self._write(tables.drop_table, code)

    def open_match(self, saved: SavedTable, record: Record, done: Done, lost: Done | None = None) -> None:
        self._write(tables.open_match, deepcopy(saved), record, done=done, lost=lost)

    def add_move(self, match_id: str, number: int, move: Move, done: Done, lost: Done | None = None) -> None:
        self._writer.submit(Write(tables.add_moves, (match_id, number, move), done, lost))

    def walk_out(self, match_id: str, walked_out: tuple[Seat, ...], done: Done) -> None:
        self._write(tables.walk_out, match_id, walked_out, done=done)

    def save_seats(self, match_id: str, saved: SavedTable) -> None:
        self._write(tables.save_seats, match_id, deepcopy(saved))

    def end_match(
        self,
        saved: SavedTable,
        record: Record,
        done: Rated,
        lost: Done | None = None,
        notices: Notices | None = None,
        waiting: SavedTable | None = None,
    ) -> None:
        self._write(matches.end_match, saved, record, notices, waiting, done=done, lost=lost)

    def stored_tables(self) -> Iterator[tuple[SavedTable, MatchSummary | None]]:
        found = (self._read(self._stored_table, serial, code) for serial, code in self._read(tables.in_play))
        return (table for table in found if table is not None)

    def read_match(self, code: str) -> Iterator[Record | None]:
        if self._closed:
            raise Unavailable("The room is closing.")
        try:
            for document in tables.read_match(self._data_dir.reading, code):
                record = None if document is None else record_from(document)
                if record and document and record.version != document["version"]:
                    self._write(tables.rewrite_match, record)
                yield record
        except sqlite3.Error as error:
            log("store_read_failed", read="read_match", cause=_kind_of(error))
            if may_pass(error):
                raise Unavailable("The room's records cannot be read just now.") from None
            raise Refused(_damaged_pages(error)) from None

    def uptime(self) -> int:
        return self._read(tables.uptime)

    def save_uptime(self, seconds: int) -> None:
        self._write(tables.save_uptime, seconds)

    def set_aside(self, code: str, reason: str) -> None:
        log("table_set_aside", table=code[:PUBLIC_TABLE], reason=reason)
        self._write(tables.set_aside, code, reason)

    def history(self, person: str, limit: int, offset: int = 0) -> Sequence[HistoryEntry]:
        return self._read(matches.history, person, limit, offset)

    def public_results(self, limit: int) -> Sequence[PublicResult]:
        return self._read(matches.public_results, limit)

    def record(self, match_id: str, person: str | None) -> Record | None:
        return self._read(matches.record, match_id, person)

    def leaderboard(self, game: str, limit: int) -> Sequence[LeaderboardRow]:
        return self._read(player_stats.leaderboard, game, limit)

    def notices(self, person: str) -> Sequence[Notice]:
        return self._read(notices.notices, person)

    def add_notice(self, person: str, notice: Notice, done: Done) -> None:
        self._write(notices.add_notice, person, notice, done=done)

    def drop_notices(self, person: str, shown: Sequence[Notice]) -> None:
        self._write(notices.drop_notices, person, list(shown))

    def daily_secret(self) -> bytes:
        return self._read(daily.secret)

    def daily_try(self, person: str, day: int) -> DailyTry:
        return self._read(daily.try_of, person, day)

    def save_daily_try(self, person: str, daily_try: DailyTry, at: int, done: Done, lost: Done) -> None:
        self._write(daily.save_try, person, daily_try, at, done=done, lost=lost)

    def daily_board(self, day: int, person: str, limit: int) -> DailyBoard:
        return self._read(daily.board, day, person, limit)

    def player_stats(self, person: str) -> Sequence[PlayerStats]:
        return self._read(player_stats.of_person, person)

    def head_to_head(self, person: str, other: str) -> Sequence[HeadToHead]:
        return self._read(matches.head_to_head, person, other)

    def followed(self, person: str) -> dict[str, str]:
        return self._read(follows.followed, person)

    def save_follow(self, person: str, other: str, done: Done, *, on: bool) -> None:
        self._write(follows.save_follow, person, other, on, done=done)

    def account(self, account_id: str) -> Account | None:
        return self._read(accounts.account, account_id)

    def account_of_key(self, key: str) -> Account | None:
        return self._read(accounts.account_of_key, key)

    def account_named(self, name_key: str) -> Account | None:
        return self._read(accounts.account_named, name_key)

    def keys_of(self, account_id: str) -> Sequence[str]:
        return self._read(accounts.keys_of, account_id)

    def save_account(self, account: Account, key: str | None, done: Done, lost: Done | None = None) -> None:
        # A copy, since the caller may change the settings before the thread gets to them.
        self._write(accounts.save_account, deepcopy(account), key, done=done, lost=lost)

    def link_key(self, key: str, account_id: str, done: Done) -> None:
        self._write(accounts.link_key, key, account_id, done=done)

    def is_anothers(self, account_id: str, key: str) -> bool:
        return self._read(accounts.is_anothers, account_id, key)

    def tables_naming(self, account_id: str) -> Sequence[str]:
        return self._read(deletion.tables_naming, account_id)

    def delete_account(self, account_id: str, done: Done, lost: Done) -> None:
        self._write(deletion.delete_account, account_id, done=done, lost=lost)
        self._clear_matches(True)

    def sanctions(self) -> Sequence[Sanction]:
        return self._read(sanctions.sanctions)

    def save_sanction(self, sanction: Sanction, done: Done) -> None:
        self._write(sanctions.save_sanction, sanction, done=done)

    def lift_sanction(self, kind: str, target: str, done: Done) -> None:
        self._write(sanctions.lift_sanction, kind, target, done=done)

    def save_tournament(self, saved: SavedTournament) -> None:
        self._write(tournaments.save_tournament, saved.code, pack(saved, saved.code))

    def end_tournament(self, saved: SavedTournament, results: Mapping[str, TournamentResult], done: Done) -> None:
        self._write(tournaments.end_tournament, saved.code, pack(saved, saved.code), saved.ended, results, done=done)

    def drop_tournament(self, code: str) -> None:
        self._write(tournaments.drop_tournament, code)

    def live_tournaments(self) -> Sequence[SavedTournament]:
        return self._read(tournaments.live)

    def finished_tournament(self, code: str) -> SavedTournament | None:
        return self._read(tournaments.finished, code)

    def tournament_games(self, code: str, round_number: int) -> Mapping[int, StoredGame]:
        return self._read(tournaments.games, code, round_number)

    def tournament_results(self, person: str, limit: int) -> Sequence[TournamentResult]:
        return self._read(tournaments.results, person, limit)

    def _clear_matches(self, more: bool) -> None:
        """Each step is queued once the last is stored, so that moves get in between."""
        if more and not self._is_closing:
            self._write(deletion.clear_matches, done=self._clear_matches)

    def _write(
        self,
        change: Callable[..., Any],
        *arguments: object,
        done: Callable[..., object] | None = None,
        lost: Done | None = None,
    ) -> None:
        self._writer.submit(Write(change, arguments, done, lost))

    def _read(self, query: Callable[..., T], *arguments: object) -> T:
        if self._closed:
            raise Refused("The room is closing.")
        try:
            return query(self._data_dir.reading, *arguments)
        except (UnicodeEncodeError, OverflowError):
            raise Refused("That cannot be looked up.") from None
        except (sqlite3.Error, msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
            log("store_read_failed", read=query.__name__, cause=_kind_of(error))
            raise Refused("The room's records cannot be read just now.") from None

    def _stored_table(
        self, db: sqlite3.Connection, serial: int, code: str
    ) -> tuple[SavedTable, MatchSummary | None] | None:
        try:
            saved, summary = tables.read_table(db, serial, code)
        except (Refused, sqlite3.Error) as error:
            if may_pass(error):
                raise
            reason = str(error) if isinstance(error, Refused) else _damaged_pages(error)
            log("table_set_aside", table=code[:PUBLIC_TABLE], reason=reason)
            self._write(tables.set_row_aside, serial, reason)
            return None
        return accounts.with_heirs(db, saved), summary


def _damaged_pages(error: Exception) -> str:
    return f"Its pages are damaged ({_kind_of(error)})."


def _kind_of(error: Exception) -> str:
    """Not its message, which may quote what was stored."""
    return getattr(error, "sqlite_errorname", type(error).__name__)
