"""Queued writes, and how several become one commit."""

import sqlite3
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from server.store.sql import error_code, transaction
from server.store.tables import add_moves

_DISK_TROUBLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Write(NamedTuple):
    change: Callable[..., Any]
    """Takes the connection, then `arguments`. Making it twice is the same as making it once."""
    arguments: tuple[Any, ...]
    done: Callable[..., object] | None
    """Gets what `change` returned, unless that is None."""
    lost: Callable[[], object] | None = None
    """Called instead if the write can never succeed."""


def nothing(db: sqlite3.Connection) -> None:
    """Marks a place in the queue."""


def commit(db: sqlite3.Connection, batch: Sequence[Write]) -> list[Any]:
    """Make all the writes or none, and return what each gave.

    Each statement gives up the GIL, and has to win it back from a busy event loop. So neighbouring moves share one
    statement, and a batch of nothing else, which most are, needs no BEGIN and no COMMIT.
    """
    if all(write.change in (add_moves, nothing) for write in batch):
        if moves := [write.arguments for write in batch if write.change is add_moves]:
            add_moves(db, moves)
        return [None] * len(batch)
    results: list[Any] = []
    with transaction(db):
        for change, run in groupby(batch, lambda write: write.change):
            arguments = [write.arguments for write in run]
            if change is add_moves:
                add_moves(db, arguments)
                results += [None] * len(arguments)
            else:
                results += [change(db, *each) for each in arguments]
    return results


def may_pass(error: Exception) -> bool:
    """Whether the same write could work later."""
    return isinstance(error, MemoryError) or error_code(error) in _DISK_TROUBLE
