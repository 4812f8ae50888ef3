"""Deleting an account: its rows in one transaction, and then its name from its matches, a few at a time."""

import sqlite3
import zlib
from contextlib import suppress

import msgspec

from engine.lobby.session import DELETED_NAME
from server.store import tournaments
from server.store.sql import to_json

OWNER_COLUMNS = ("person", "account", "heir", "opponent", "followed")
"""In any table, a row with an account's id in a column of one of these names goes with that account."""

_PENDING = "deleted:"
"""Before the id in `history`, until the match has been dealt with. So a restart can carry on."""
_BYTES_A_STEP = 32_000
"""Of stored records. Moves wait for the same thread."""


def tables_naming(db: sqlite3.Connection, account_id: str) -> list[str]:
    rows = db.execute("SELECT code FROM tables WHERE set_aside IS NULL AND instr(sheet, ?)", (to_json(account_id),))
    return [code for (code,) in rows.fetchall()]


def delete_account(db: sqlite3.Connection, account_id: str) -> None:
    merged = [old for (old,) in db.execute("SELECT account FROM heirs WHERE heir = ?", (account_id,))]
    for known_as in (account_id, *merged):
        tournaments.remove_person(db, known_as)
        db.execute("DELETE FROM tables WHERE set_aside NOTNULL AND instr(sheet, ?)", (to_json(known_as),))
    db.execute("UPDATE history SET person = ? WHERE person = ?", (_PENDING + account_id, account_id))
    owned = db.execute(
        """SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name IN (SELECT value FROM json_each(?))""",
        (to_json(OWNER_COLUMNS),),
    )
    for table, column in owned.fetchall():
        db.execute(f'DELETE FROM "{table}" WHERE "{column}" = ?', (account_id,))
    db.execute("DELETE FROM accounts WHERE id = ?", (account_id,))


def pending_match(db: sqlite3.Connection) -> tuple[str, int, int] | None:
    rows = db.execute("SELECT person, match, seat FROM history WHERE person GLOB 'deleted:*' LIMIT 1").fetchall()
    return rows[0] if rows else None


def clear_matches(db: sqlite3.Connection) -> bool:
    """A match that is in nobody else's history goes, and any other loses the name. True if more may remain."""
    spent = 0
    while spent < _BYTES_A_STEP:
        if (pending := pending_match(db)) is None:
            return False
        person, serial, seat = pending
        db.execute("DELETE FROM history WHERE person = ? AND match = ?", (person, serial))
        if db.execute("SELECT 1 FROM history WHERE match = ?", (serial,)).fetchall():
            spent += _remove_name(db, serial, seat)
        else:
            db.execute("DELETE FROM matches WHERE serial = ?", (serial,))
        spent += _BYTES_A_STEP // 16
    return True


def _remove_name(db: sqlite3.Connection, serial: int, seat: int) -> int:
    """No die depends on a name, so the record still verifies. Gives its stored size."""
    ((players, winners, stored),) = db.execute(
        "SELECT players, winners, CAST(record AS BLOB) FROM matches WHERE serial = ?", (serial,)
    ).fetchall()
    names = msgspec.json.decode(players)
    name, names[seat] = names[seat], DELETED_NAME
    with suppress(zlib.error, msgspec.DecodeError, LookupError):  # A damaged record is never given out.
        document = msgspec.json.decode(zlib.decompress(stored), type=dict[str, msgspec.Raw])
        seats = msgspec.json.decode(document["seats"])
        seats[seat]["name"] = DELETED_NAME
        stored = zlib.compress(msgspec.json.encode({**document, "seats": seats}))
    winners = [DELETED_NAME if winner == name else winner for winner in msgspec.json.decode(winners)]
    db.execute(
        "UPDATE matches SET players = ?, winners = ?, record = ? WHERE serial = ?",
        (to_json(names), to_json(winners), stored, serial),
    )
    return len(stored)
