"""Which accounts each account follows."""

import sqlite3


def save_follow(db: sqlite3.Connection, person: str, other: str, on: bool) -> None:
    if on:
        db.execute("INSERT OR IGNORE INTO follows SELECT ?, id FROM accounts WHERE id = ?", (person, other))
    else:
        db.execute("DELETE FROM follows WHERE person = ? AND followed = ?", (person, other))


def followed(db: sqlite3.Connection, person: str) -> dict[str, str]:
    rows = db.execute("SELECT id, name FROM follows CROSS JOIN accounts ON id = followed WHERE person = ?", (person,))
    return dict(rows.fetchall())


def merge(db: sqlite3.Connection, old: str, heir: str) -> None:
    ids = {"old": old, "heir": heir}
    db.execute("UPDATE OR IGNORE follows SET person = :heir WHERE person = :old", ids)
    db.execute("UPDATE OR IGNORE follows SET followed = :heir WHERE followed = :old", ids)
    db.execute("DELETE FROM follows WHERE :old IN (person, followed) OR (person = :heir AND followed = :heir)", ids)
