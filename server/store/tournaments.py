"""Tournaments, the games that they have dealt, and each person's results."""

import sqlite3
from collections.abc import Mapping

import msgspec

from engine.game import Refused
from engine.lobby.codes import PUBLIC_TABLE
from engine.lobby.records.record import Record
from engine.lobby.session import DELETED_NAME
from engine.lobby.store import SavedTable
from engine.lobby.tournaments.saved import GameResult, SavedTournament, StoredGame
from engine.lobby.tournaments.scoring import result_of
from engine.lobby.tournaments.views import TournamentResult
from server.runtime.logs import log
from server.store.accounts import heir_of
from server.store.checksums import pack, unpack
from server.store.sql import json_rows, to_json


def save_tournament(db: sqlite3.Connection, code: str, sheet: str, ended: int | None = None) -> None:
    """`sheet` is packed by the caller, since the tournament goes on changing."""
    db.execute("REPLACE INTO tournaments VALUES (?, ?, ?)", (code, ended, sheet))


def end_tournament(
    db: sqlite3.Connection, code: str, sheet: str, ended: int, results: Mapping[str, TournamentResult]
) -> None:
    save_tournament(db, code, sheet, ended)
    rows = [(person, *msgspec.structs.astuple(result)) for person, result in results.items()]
    db.execute(f"INSERT OR IGNORE INTO tournament_results {json_rows(7)}", (to_json(rows),))
    db.execute("DELETE FROM tournament_games WHERE tournament = ?", (code,))


def drop_tournament(db: sqlite3.Connection, code: str) -> None:
    db.execute("DELETE FROM tournaments WHERE code = ?", (code,))


def note_game(db: sqlite3.Connection, saved: SavedTable, record: Record) -> None:
    """In the transaction that opens a match, and in the one that ends it. A game's first result is its only one."""
    if key := saved.tournament_game:
        db.execute(
            """INSERT INTO tournament_games VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET result = excluded.result WHERE result IS NULL""",
            (key.tournament, key.round, key.number, saved.code, to_json(result_of(record)) if record.ending else None),
        )


def games(db: sqlite3.Connection, code: str, round_number: int) -> dict[int, StoredGame]:
    rows = db.execute(
        """SELECT number, table_code, result,
            EXISTS (SELECT 1 FROM tables WHERE code = table_code AND set_aside IS NULL)
        FROM tournament_games WHERE tournament = ? AND round = ?""",
        (code, round_number),
    )
    return {
        number: StoredGame(table, msgspec.json.decode(result or "null", type=GameResult | None), bool(is_in_play))
        for number, table, result, is_in_play in rows.fetchall()
    }


def live(db: sqlite3.Connection) -> list[SavedTournament]:
    """One that is damaged is logged and left as it is."""
    found = []
    for code, sheet in db.execute("SELECT code, CAST(sheet AS BLOB) FROM tournaments WHERE ended IS NULL").fetchall():
        try:
            found.append(_read(db, code, sheet))
        except Refused as refusal:
            log("tournament_unreadable", tournament=code[:PUBLIC_TABLE], reason=str(refusal))
    return found


def finished(db: sqlite3.Connection, code: str) -> SavedTournament | None:
    rows = db.execute(
        "SELECT CAST(sheet AS BLOB) FROM tournaments WHERE code = ? AND ended NOTNULL", (code,)
    ).fetchall()
    return _read(db, code, rows[0][0]) if rows else None


def results(db: sqlite3.Connection, person: str, limit: int) -> list[TournamentResult]:
    rows = db.execute(
        """SELECT code, game, ended, place, entrants, points FROM tournament_results
        WHERE person = ? ORDER BY ended DESC LIMIT ?""",
        (person, limit),
    )
    return [TournamentResult(*row) for row in rows.fetchall()]


def remove_person(db: sqlite3.Connection, person: str) -> None:
    """From the finished ones, whose standings keep the place. One that is damaged can be shown to nobody, and goes."""
    rows = db.execute(
        "SELECT code, ended, CAST(sheet AS BLOB) FROM tournaments WHERE ended NOTNULL AND instr(sheet, ?)",
        (to_json(person),),
    )
    for code, ended, sheet in rows.fetchall():
        try:
            saved = _read(db, code, sheet)
        except Refused:
            drop_tournament(db, code)
            continue
        if saved.organiser == heir_of(db, person):
            saved.organiser, saved.organiser_name, saved.origin = "", DELETED_NAME, ""
        for index, entrant in enumerate(saved.entrants):
            if entrant.person == person:
                entrant.person, entrant.name = f"deleted entrant {index}", DELETED_NAME
        save_tournament(db, code, pack(saved, code), ended)


def _read(db: sqlite3.Connection, code: str, sheet: bytes) -> SavedTournament:
    saved: SavedTournament = unpack(sheet, code, "The tournament's sheet", SavedTournament)
    saved.organiser = heir_of(db, saved.organiser)
    return saved
