"""Finished matches: their records, and each person's history."""

import sqlite3
import zlib
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.game import Refused, Seat
from engine.lobby.accounts.ratings import rate
from engine.lobby.ladder import is_climbed
from engine.lobby.people.views import HeadToHead
from engine.lobby.records.codec import record_from
from engine.lobby.records.outcome import is_worth_keeping, outcome_of
from engine.lobby.records.record import Record
from engine.lobby.store import Notices, SavedTable
from engine.lobby.views import HistoryEntry, Notice, PublicResult
from server.store import meetings, player_stats, tables, tournaments
from server.store.notices import add_notice
from server.store.sql import json_rows, to_json

_LARGEST_INTEGER = 2**63 - 1
_HEAD_TO_HEAD_MATCHES = 2000


def end_match(
    db: sqlite3.Connection, saved: SavedTable, record: Record, notices: Notices | None, waiting: SavedTable | None
) -> dict[Seat, int]:
    assert record.ending is not None
    for (earlier,) in db.execute("SELECT rating_changes FROM matches WHERE id = ?", (record.id,)).fetchall():
        return msgspec.json.decode(earlier, type=dict[Seat, int])
    tournaments.note_game(db, saved, record)
    is_kept = is_worth_keeping(record)
    changes = _keep(db, saved, record) if is_kept else {}
    for seat, text in (notices(changes) if notices else {}).items():
        if person := saved.people[seat]:
            add_notice(db, person, Notice(record.ending.at, text, record.id if is_kept else None))
    db.execute(
        "DELETE FROM tables WHERE code = ? AND set_aside IS NULL AND (match_id IS NULL OR match_id = ?)",
        (saved.code, record.id),
    )
    if waiting:
        tables.save_table(db, waiting)
    return changes


def _keep(db: sqlite3.Connection, saved: SavedTable, record: Record) -> dict[Seat, int]:
    assert record.ending is not None
    seated, now = player_stats.seated(db, record.game, saved.people), record.ending.at
    people = [person for person, _ in seated.values()]
    # Two accounts that were linked during the match are one person, who is not rated against themselves.
    ids = {seat: person for seat, (person, _) in seated.items() if people.count(person) == 1}
    met = meetings.recent(db, record.game, people, now) if record.rated else {}
    before = {
        seat: replace(
            seated[seat][1],
            meetings={other: met.get((person, opponent), 0) for other, opponent in ids.items()},
            newcomers_met=met.get((person, meetings.NEWCOMERS), 0),
        )
        for seat, person in ids.items()
    }
    after, outcome = rate(record, before), outcome_of(record)
    changes = {seat: new.skill.rating - before[seat].skill.rating for seat, new in after.items()}

    names = [player.name for player in record.seats]
    serial = db.execute(
        "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            record.id,
            record.game,
            saved.private,
            now,
            to_json(names),
            to_json([names[seat] for seat in outcome.result.winners]),
            to_json(changes),
            zlib.compress(msgspec.json.encode(record)),
        ),
    ).lastrowid
    places, outcomes = outcome.result.places, outcome.outcomes
    seat_of = {person: seat for seat, (person, _) in reversed(seated.items())}
    lines = [(who, serial, seat, places[seat], outcomes[seat], changes.get(seat)) for who, seat in seat_of.items()]
    db.execute(f"INSERT INTO history {json_rows(6)}", (to_json(lines),))
    player_stats.count(
        db, record.game, [(who, outcomes[seat] == "won", after.get(seat)) for who, seat in seat_of.items()]
    )
    if saved.rung and is_climbed(record):
        player_stats.climb(db, record.game, people[0], saved.rung)
    pairs = {
        (ids[seat], opponent)
        for seat, new in after.items()
        for other in new.met
        for opponent in ([ids[other]] if before[other].has_record else [ids[other], meetings.NEWCOMERS])
    }
    meetings.save(db, record.game, [(*pair, met.get(pair, 0) + 1) for pair in pairs], now)
    return changes


def history(db: sqlite3.Connection, person: str, limit: int, offset: int) -> list[HistoryEntry]:
    rows = db.execute(
        """SELECT id, game, ended, players, winners, seat, place, outcome, rating_change
        FROM (SELECT * FROM history WHERE person = ? ORDER BY match DESC LIMIT ? OFFSET ?)
        CROSS JOIN matches ON serial = match ORDER BY match DESC""",
        (person, *(min(max(number, 0), _LARGEST_INTEGER) for number in (limit, offset))),
    ).fetchall()
    return [
        HistoryEntry(match_id, game, ended, _names(players), _names(winners), *own)
        for match_id, game, ended, players, winners, *own in rows
    ]


def public_results(db: sqlite3.Connection, limit: int) -> list[PublicResult]:
    rows = db.execute(
        """SELECT id, game, players, winners FROM matches INDEXED BY public_results
        WHERE private = 0 AND winners != '[]' ORDER BY serial DESC LIMIT ?""",
        (limit,),
    ).fetchall()
    return [PublicResult(match_id, game, _names(players), _names(winners)) for match_id, game, players, winners in rows]


def head_to_head(db: sqlite3.Connection, person: str, other: str) -> list[HeadToHead]:
    rows = db.execute(
        """SELECT game, count(*), sum(own.place < theirs.place), sum(own.place > theirs.place)
        FROM (SELECT * FROM history WHERE person = ? ORDER BY match DESC LIMIT ?) AS own
        CROSS JOIN history AS theirs ON theirs.person = ? AND theirs.match = own.match
        CROSS JOIN matches ON serial = own.match
        WHERE 'unfinished' NOT IN (own.outcome, theirs.outcome) GROUP BY game""",
        (person, _HEAD_TO_HEAD_MATCHES, other),
    )
    return [HeadToHead(*row) for row in rows.fetchall()]


def record(db: sqlite3.Connection, match_id: str, person: str | None) -> Record | None:
    rows = db.execute(
        """SELECT CAST(record AS BLOB) FROM matches
        WHERE id = ? AND (private = 0 OR EXISTS (SELECT 1 FROM history WHERE person = ? AND match = serial))""",
        (match_id, person),
    ).fetchall()
    return _decoded(match_id, rows[0][0] or b"") if rows else None


@lru_cache(maxsize=4)
def _decoded(match_id: str, stored: bytes) -> Record:
    """Cached by the stored bytes, so a record that was changed or deleted is never served from here."""
    try:
        # zlib carries a checksum of its own.
        document = msgspec.json.decode(zlib.decompress(stored), type=dict)
    except (zlib.error, msgspec.DecodeError):
        document = {}
    if document.get("id") != match_id:
        raise Refused("The stored record of that match is damaged.")
    return record_from(document)


def _names(stored: str) -> tuple[str, ...]:
    return msgspec.json.decode(stored, type=tuple[str, ...])
