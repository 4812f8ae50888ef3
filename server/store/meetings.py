"""Who has met whom in rated play, which decides what an opponent is worth and when a rating settles."""

import sqlite3
from collections.abc import Iterable, Sequence

import msgspec

from engine.lobby.accounts.ratings import faded
from engine.lobby.session import RECORD_MATCHES, SETTLING_MATCHES, SETTLING_OPPONENTS
from server.store.sql import json_rows, to_json

NEWCOMERS = ""
"""The opponent under which all of a person's meetings with newcomers are counted."""


def recent(db: sqlite3.Connection, game: str, people: Sequence[str], now: int) -> dict[tuple[str, str], float]:
    """By person and opponent, among these people."""
    ((found,),) = db.execute(
        """SELECT json_group_array(json_array(person, opponent, recent, at)) FROM meetings WHERE game = ?
        AND person IN (SELECT value FROM json_each(?)) AND opponent IN (SELECT value FROM json_each(?))""",
        (game, to_json(people), to_json([*people, NEWCOMERS])),
    )
    return {(person, other): faded(count, now - at) for person, other, count, at in msgspec.json.decode(found)}


def save(db: sqlite3.Connection, game: str, counts: Iterable[tuple[str, str, float]], now: int) -> None:
    """Each is a person, an opponent and their new count. Call it once the match is in `careers`."""
    if rows := [(person, game, opponent, count, now) for person, opponent, count in counts]:
        db.execute(f"REPLACE INTO meetings {json_rows(5)}", (to_json(rows),))
        _settle(db, [person for person, *_ in rows])


def _settle(db: sqlite3.Connection, people: Sequence[str]) -> None:
    db.execute(
        """UPDATE careers SET settled = 1
        WHERE person IN (SELECT value FROM json_each(?)) AND NOT settled AND really_played >= ? AND ? <= (
            SELECT count(*) FROM meetings CROSS JOIN careers AS theirs
            ON theirs.person = opponent AND theirs.game = meetings.game
            WHERE meetings.person = careers.person AND meetings.game = careers.game AND theirs.really_played >= ?
        )""",
        (to_json(people), SETTLING_MATCHES, SETTLING_OPPONENTS, RECORD_MATCHES),
    )


def merge(db: sqlite3.Connection, old: str, heir: str) -> None:
    """The two are one opponent from now on, and have never met each other."""
    ids = {"old": old, "heir": heir}
    db.execute("UPDATE OR IGNORE meetings SET person = :heir WHERE person = :old", ids)
    db.execute("UPDATE OR IGNORE meetings SET opponent = :heir WHERE opponent = :old", ids)
    db.execute(
        "DELETE FROM meetings WHERE person = :old OR opponent = :old OR (person = :heir AND opponent = :heir)", ids
    )
