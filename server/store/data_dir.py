"""Opening a data folder: one server at a time, and only on a database that it understands."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from engine.game import Refused
from server.store import schema
from server.store.sql import connect, error_code

DATABASE = "lastcall.db"
_LOCK = "lastcall.lock"
_WAL_BYTES_KEPT = 16 << 20


class DataDir:
    """Holds the data folder's lock and the database's two connections."""

    def __init__(self, data_dir: Path) -> None:
        path = data_dir / DATABASE
        try:
            with ExitStack() as stack:
                data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
                _lock(stack.enter_context(closing(connect(_created(data_dir / _LOCK), "rw", patience=0))), data_dir)
                _inspect(_created(path))
                _keep_private(path)
                self.writing = stack.enter_context(closing(connect(path, "rw", patience=0.5)))
                _prepare(self.writing, path)
                # The event loop reads, and must not wait. In WAL mode no writer makes it.
                self.reading = stack.enter_context(closing(connect(path, "ro", patience=0.05)))
                for table in schema.TABLES:
                    self.reading.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall()
                self.reading.execute("SELECT seat FROM history LIMIT 1").fetchall()  # Above, its index answered.
                self._opened = stack.pop_all()
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise Refused(f"Cannot write to the data folder {data_dir}: {cause}.") from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise unusable(path, error) from None

    def close(self) -> None:
        """The writing connection closes after the reading one, so it folds the WAL into the file. The lock is last."""
        self._opened.close()


def existing_database(data_dir: Path) -> Path:
    if not (path := data_dir / DATABASE).is_file():
        raise Refused(f"There is no {DATABASE} in {data_dir}. Name the server's data folder with --data-dir.")
    return path


def unusable(path: Path, error: Exception) -> Refused:
    cause = ascii(str(error))[1:-1]  # It may quote a damaged schema.
    match error_code(error):
        case sqlite3.SQLITE_NOTADB:
            return Refused(f"{path} is not a Last Call database.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR | None:
            return Refused(f"{path} is damaged ({cause}). Restore it from a backup.")
        case _:
            return Refused(f"Cannot use {path}: {cause}.")


def _created(path: Path) -> Path:
    # An existing file is never opened here: closing it would drop the locks that SQLite holds on it in this process.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    if not os.access(path, os.R_OK | os.W_OK):  # SQLite would quietly open it read-only.
        raise Refused(f"Cannot write to {path}: check its owner and mode.")
    return path


def _lock(lock: sqlite3.Connection, data_dir: Path) -> None:
    """SQLite's own lock on an empty file. Unlike `flock`, it does not live on in a forked worker."""
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise Refused(f"Another Last Call server is using the data folder {data_dir}.") from None
        raise Refused(f"Cannot lock {data_dir / _LOCK}: {error}.") from None


def _inspect(path: Path) -> None:
    """Read-only, since closing a writable connection would checkpoint a database that may not be ours."""
    # A crash during the switch to WAL leaves a rollback journal, which only a writable connection can undo.
    with closing(connect(path, "rw" if Path(f"{path}-journal").exists() else "ro")) as db:
        schema.check_known(schema.version_of(db, path), path)


def _keep_private(path: Path) -> None:
    """It holds live seeds, and a restored copy may have come with any mode."""
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            file = Path(f"{path}{suffix}")
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA journal_mode = WAL").fetchall() != [("wal",)]:
        raise Refused(f"Cannot use {path}: its file system does not support SQLite's WAL mode.")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
    db.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES_KEPT}")
    db.execute("PRAGMA temp_store = MEMORY")  # A service may have nowhere to write but the data folder.
    schema.migrate(db, path)
    db.execute("PRAGMA foreign_keys = ON")
