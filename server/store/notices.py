"""News for a person who was away, kept until they have been shown it."""

import sqlite3

from engine.lobby.views import Notice
from server.store.accounts import heir_of

_KEPT = 20
"""For each person. The oldest give way."""


def add_notice(db: sqlite3.Connection, person: str, notice: Notice) -> None:
    row = {"person": heir_of(db, person), "at": notice.at, "text": notice.text, "id": notice.match_id}
    db.execute(
        """INSERT INTO notices SELECT NULL, :person, :at, :text, :id WHERE NOT EXISTS
        (SELECT 1 FROM notices WHERE person = :person AND at = :at AND text = :text AND match_id IS :id)""",
        row,
    )
    db.execute(
        """DELETE FROM notices WHERE serial IN
        (SELECT serial FROM notices WHERE person = ? ORDER BY serial DESC LIMIT -1 OFFSET ?)""",
        (row["person"], _KEPT),
    )


def drop_notices(db: sqlite3.Connection, person: str, shown: list[Notice]) -> None:
    db.executemany(
        "DELETE FROM notices WHERE person = ? AND at = ? AND text = ? AND match_id IS ?",
        [(person, notice.at, notice.text, notice.match_id) for notice in shown],
    )


def notices(db: sqlite3.Connection, person: str) -> list[Notice]:
    rows = db.execute("SELECT at, text, match_id FROM notices WHERE person = ? ORDER BY serial", (person,))
    return [Notice(*row) for row in rows.fetchall()]
