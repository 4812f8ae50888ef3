"""Removing old matches of guests and bots, from another process, while a server may be writing."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from engine.game import Refused
from server.store import schema
from server.store.data_dir import DATABASE, existing_database, unusable
from server.store.sql import connect, to_json, transaction

BATCH = 100
_LEAST_PAUSE = 0.1
"""The longest that SQLite sleeps between tries at a lock, so a waiting server gets its turn."""

# A guest's or a program's history is never merged into an account's, so a match that passes this always will.
_PRUNABLE = """ended < :before AND NOT EXISTS (
    SELECT 1 FROM history WHERE match = serial AND person NOT GLOB 'guest:*' AND person NOT GLOB 'program:*'
)"""


class Pruned(NamedTuple):
    matches: int
    record_bytes: int


def prune(data_dir: Path, before: int, *, dry_run: bool) -> Iterator[Pruned]:
    """One batch after another of the matches that ended before this time, each once it is committed."""
    path = data_dir / DATABASE
    try:
        with closing(connect(existing_database(data_dir), "ro" if dry_run else "rw")) as db:
            _check_version(db, path)
            db.execute("PRAGMA foreign_keys = ON")
            after = 0
            while batch := db.execute(
                f"""SELECT serial, id, length(record) FROM matches
                WHERE serial > :after AND {_PRUNABLE} ORDER BY serial LIMIT {BATCH}""",
                {"after": after, "before": before},
            ).fetchall():
                after, began = batch[-1][0], time.monotonic()
                if not dry_run:
                    _delete(db, [match_id for _, match_id, _ in batch])
                yield Pruned(len(batch), sum(size for _, _, size in batch))
                if not dry_run:
                    time.sleep(max(time.monotonic() - began, _LEAST_PAUSE))
    except OSError as error:
        raise Refused(f"Cannot use {path}: {error.strerror}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise unusable(path, error) from None


def _check_version(db: sqlite3.Connection, path: Path) -> None:
    version = schema.version_of(db, path)
    schema.check_known(version, path)
    if version < len(schema.STEPS):
        raise Refused(f"{path} is from an older Last Call. Run this release's lastcall serve on it first.")


def _delete(db: sqlite3.Connection, match_ids: list[str]) -> None:
    """By id, since a serial can be used again. Totals go with the last match of their guest or program."""
    ids, chosen = (to_json(match_ids),), "matches WHERE id IN (SELECT value FROM json_each(?))"
    with transaction(db):
        history = f"history WHERE match IN (SELECT serial FROM {chosen})"
        people = [person for (person,) in db.execute(f"SELECT DISTINCT person FROM {history}", ids)]
        db.execute(f"DELETE FROM {history}", ids)
        db.execute(f"DELETE FROM {chosen}", ids)
        db.execute(
            """DELETE FROM careers WHERE person IN (SELECT value FROM json_each(?))
            AND NOT EXISTS (SELECT 1 FROM history WHERE history.person = careers.person)""",
            (to_json(people),),
        )
