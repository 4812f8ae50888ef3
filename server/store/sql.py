"""Connections, transactions, and many rows in one statement."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec


def connect(path: Path, mode: Literal["ro", "rw"], patience: float = 5) -> sqlite3.Connection:
    """It never creates the file, and begins no transaction by itself. `patience` is seconds to wait for a lock."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None, check_same_thread=False)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        db.rollback()  # Does nothing after a commit, or where SQLite has rolled back by itself.


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def json_rows(width: int) -> str:
    """A SELECT of the rows in one parameter, a JSON list of lists.

    `executemany` would give up the GIL for each row, and a busy event loop keeps it for 5 ms at a time.
    """
    columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(width))
    return f"SELECT {columns} FROM json_each(?)"


def error_code(error: BaseException) -> int | None:
    """SQLite's primary result code, if the error is SQLite's."""
    extended = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else int(extended) & 0xFF
