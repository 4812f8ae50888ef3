"""Waiting tables and live matches."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Refused, Seat
from engine.lobby.records.outcome import REAL_PLAY
from engine.lobby.records.record import Move, Record
from engine.lobby.store import MatchSummary, SavedTable
from server.store.checksums import pack, unpack
from server.store.sql import json_rows, to_json
from server.store.tournaments import note_game

# A move that is there already changes nothing. A different one under its number breaks NOT NULL, and is rejected.
_ADD_MOVES = f"""
    INSERT INTO moves {json_rows(3)}
    WHERE NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = json_extract(value, '$[0]'))
    ON CONFLICT (match_id, number) DO UPDATE SET move = NULL WHERE move != excluded.move
"""
# Text is read as bytes, since damaged text need not be UTF-8.
_READ_TABLE = f"""
    SELECT CAST(sheet AS BLOB), CAST(match_id AS BLOB), opening NOTNULL, CAST(walked_out AS BLOB),
        (SELECT max(number) FROM moves WHERE moves.match_id = tables.match_id),
        (SELECT count(*) FROM (
            SELECT 1 FROM moves WHERE moves.match_id = tables.match_id AND instr(move, '"by":"person"')
            LIMIT {REAL_PLAY}
        ))
    FROM tables WHERE serial = ?
"""
_PAGE = 500
_READ_MOVES = f"""
    SELECT number, CAST(move AS BLOB) FROM moves WHERE match_id = ? AND number > ? ORDER BY number LIMIT {_PAGE}
"""


def save_table(db: sqlite3.Connection, saved: SavedTable) -> None:
    db.execute(
        """INSERT INTO tables (code, sheet) VALUES (?, ?)
        ON CONFLICT (code) WHERE set_aside IS NULL DO UPDATE SET sheet = excluded.sheet""",
        (saved.code, pack(saved, saved.code)),
    )


def drop_table(db: sqlite3.Connection, code: str) -> None:
    db.execute("DELETE FROM tables WHERE code = ? AND set_aside IS NULL", (code,))


def set_aside(db: sqlite3.Connection, code: str, reason: str) -> None:
    db.execute("UPDATE tables SET set_aside = ? WHERE code = ? AND set_aside IS NULL", (reason, code))


def set_row_aside(db: sqlite3.Connection, serial: int, reason: str) -> None:
    """By its row, since the code itself may be what is damaged."""
    db.execute("UPDATE tables SET set_aside = ? WHERE serial = ?", (reason, serial))


def open_match(db: sqlite3.Connection, saved: SavedTable, record: Record) -> None:
    db.execute(
        """UPDATE tables SET set_aside = 'Another match was opened under its code.'
        WHERE code = ? AND set_aside IS NULL AND match_id != ?""",
        (saved.code, record.id),
    )
    db.execute(
        """INSERT INTO tables (code, sheet, match_id, opening, walked_out)
        SELECT :code, :sheet, :id, :opening, :walked_out WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = :id)
        ON CONFLICT (code) WHERE set_aside IS NULL DO UPDATE
        SET sheet = :sheet, match_id = :id, opening = :opening, walked_out = :walked_out WHERE match_id IS NULL""",
        {"code": saved.code, "sheet": pack(saved, saved.code), **_match_columns(record)},
    )
    note_game(db, saved, record)


def add_moves(db: sqlite3.Connection, moves: Sequence[tuple[str, int, Move]]) -> None:
    rows = [(match_id, number, pack(move, f"{match_id} {number}")) for match_id, number, move in moves]
    db.execute(_ADD_MOVES, (to_json(rows),))


def save_seats(db: sqlite3.Connection, match_id: str, saved: SavedTable) -> None:
    db.execute("UPDATE tables SET sheet = ? WHERE match_id = ?", (pack(saved, saved.code), match_id))


def walk_out(db: sqlite3.Connection, match_id: str, walked_out: tuple[Seat, ...]) -> None:
    db.execute("UPDATE tables SET walked_out = ? WHERE match_id = ?", (pack(walked_out, match_id), match_id))


def rewrite_match(db: sqlite3.Connection, record: Record) -> None:
    """Store an upgraded live match afresh, so that its next moves are of the same version as its earlier ones."""
    db.execute(
        "UPDATE tables SET opening = :opening, walked_out = :walked_out WHERE match_id = :id", _match_columns(record)
    )
    db.execute("DELETE FROM moves WHERE match_id = ?", (record.id,))
    add_moves(db, [(record.id, number, move) for number, move in enumerate(record.moves, 1)])


def in_play(db: sqlite3.Connection) -> list[tuple[int, str]]:
    """Each table's row and code, oldest first."""
    # The plus sign makes SQLite use the index of tables in play, and not walk past all those set aside.
    rows = db.execute("SELECT serial, CAST(code AS BLOB) FROM tables WHERE set_aside IS NULL ORDER BY +serial")
    return [(serial, (code or b"").decode(errors="replace")) for serial, code in rows]


def read_table(db: sqlite3.Connection, serial: int, code: str) -> tuple[SavedTable, MatchSummary | None]:
    """Raises `Refused` if anything that it reads is not as it was written."""
    ((packed, id_bytes, has_opening, walked_out, moves, by_people),) = db.execute(_READ_TABLE, (serial,))
    saved = unpack(packed, code, "The table's sheet", SavedTable)
    if id_bytes is None and not has_opening:
        return saved, None
    if id_bytes is None:
        raise Refused("The match's opening is damaged.")
    match_id = id_bytes.decode(errors="replace")
    leavers = unpack(walked_out, match_id, "The list of those who walked out", list[Seat])
    return saved, MatchSummary(match_id, moves or 0, by_people, tuple(leavers))


def read_match(db: sqlite3.Connection, code: str) -> Iterator[dict[str, Any] | None]:
    """None after each page of moves, and last the record as it was stored. `Refused` as for `read_table`."""
    ((id_bytes, opening, walked_out),) = db.execute(
        """SELECT CAST(match_id AS BLOB), CAST(opening AS BLOB), CAST(walked_out AS BLOB)
        FROM tables WHERE code = ? AND set_aside IS NULL""",
        (code,),
    )
    match_id = (id_bytes or b"").decode(errors="replace")
    document = unpack(opening, match_id, "The match's opening", dict)
    document["walked_out"] = unpack(walked_out, match_id, "The list of those who walked out", list)
    moves: list[object] = []
    while True:
        rows = db.execute(_READ_MOVES, (match_id, len(moves))).fetchall()
        for due, (number, move) in enumerate(rows, len(moves) + 1):
            if number != due:
                raise Refused(f"Move {due} is missing.")
            moves.append(unpack(move, f"{match_id} {due}", f"Move {due}", dict))
        if len(rows) < _PAGE:
            break
        yield None
    yield {**document, "moves": moves}


def uptime(db: sqlite3.Connection) -> int:
    return next((int(seconds) for (seconds,) in db.execute("SELECT seconds FROM uptime").fetchall()), 0)


def save_uptime(db: sqlite3.Connection, seconds: int) -> None:
    db.execute("INSERT OR REPLACE INTO uptime (id, seconds) VALUES (1, ?)", (seconds,))


def _match_columns(record: Record) -> dict[str, str]:
    return {
        "id": record.id,
        "opening": pack(replace(record, moves=(), walked_out=()), record.id),
        "walked_out": pack(record.walked_out, record.id),
    }
