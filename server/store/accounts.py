"""Accounts and their keys."""

import sqlite3
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.lobby.store import Account, SavedTable
from server.store import daily, follows, meetings, player_stats
from server.store.sql import to_json


def save_account(db: sqlite3.Connection, account: Account, key: str | None) -> None:
    if heir_of(db, account.id) != account.id:
        return  # A connection that outlived its account must not bring it back.
    db.execute(
        """INSERT INTO accounts VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        name = excluded.name, name_key = excluded.name_key, settings = excluded.settings, ignored = excluded.ignored""",
        (account.id, account.name, account.name_key, to_json(account.settings), to_json(account.ignored)),
    )
    if key is not None:
        db.execute("INSERT INTO keys VALUES (?, ?) ON CONFLICT (key) DO NOTHING", (key, account.id))


def link_key(db: sqlite3.Connection, key: str, account_id: str) -> None:
    heir = heir_of(db, account_id)
    owners = db.execute("SELECT account FROM keys WHERE key = ?", (key,)).fetchall()
    db.execute("REPLACE INTO keys VALUES (?, ?)", (key, heir))
    for (old,) in owners:
        if not keys_of(db, old):
            player_stats.merge(db, old, heir)
            meetings.merge(db, old, heir)
            daily.merge(db, old, heir)
            follows.merge(db, old, heir)
            db.execute("UPDATE notices SET person = ? WHERE person = ?", (heir, old))
            db.execute("UPDATE OR IGNORE tournament_results SET person = ? WHERE person = ?", (heir, old))
            db.execute("DELETE FROM accounts WHERE id = ?", (old,))
            db.execute("UPDATE heirs SET heir = ? WHERE heir = ?", (heir, old))
            db.execute("INSERT INTO heirs VALUES (?, ?)", (old, heir))


def heir_of(db: sqlite3.Connection, account_id: str) -> str:
    """The account that this one was merged into, or else itself."""
    rows = db.execute("SELECT heir FROM heirs WHERE account = ?", (account_id,)).fetchall()
    return str(rows[0][0]) if rows else account_id


def is_anothers(db: sqlite3.Connection, account_id: str, key: str) -> bool:
    ((found,),) = db.execute(
        """SELECT EXISTS (SELECT 1 FROM heirs WHERE account = :id)
        OR coalesce((SELECT NOT max(key = :key) FROM keys WHERE account = :id), false)""",
        {"id": account_id, "key": key},
    ).fetchall()
    return bool(found)


def with_heirs(db: sqlite3.Connection, saved: SavedTable) -> SavedTable:
    """The seat of a merged account goes to its heir, unless the heir has a seat already."""
    people = list(saved.people)
    for seat, person in enumerate(people):
        if person is not None and (heir := heir_of(db, person)) not in people:
            people[seat] = heir
    return replace(saved, people=tuple(people))


def account(db: sqlite3.Connection, account_id: str) -> Account | None:
    return _found(db.execute("SELECT * FROM accounts WHERE id = ?", (account_id,)))


def account_of_key(db: sqlite3.Connection, key: str) -> Account | None:
    return _found(db.execute("SELECT accounts.* FROM keys JOIN accounts ON id = account WHERE key = ?", (key,)))


def account_named(db: sqlite3.Connection, name_key: str) -> Account | None:
    return _found(db.execute("SELECT * FROM accounts WHERE name_key = ?", (name_key,)))


def keys_of(db: sqlite3.Connection, account_id: str) -> list[str]:
    return [key for (key,) in db.execute("SELECT key FROM keys WHERE account = ? ORDER BY rowid", (account_id,))]


def _found(rows: sqlite3.Cursor) -> Account | None:
    for account_id, name, name_key, settings, ignored in rows.fetchall():
        return Account(
            account_id,
            name,
            name_key,
            msgspec.json.decode(settings, type=dict[str, Any]),
            msgspec.json.decode(ignored, type=dict[str, str]),
        )
    return None
