"""A consistent copy of the database in one file, taken while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from engine.game import Refused
from server.store.data_dir import DATABASE, existing_database, unusable
from server.store.schema import version_of
from server.store.sql import connect


def back_up(data_dir: Path, target: Path) -> None:
    """The copy gets its name only once it is whole, checked and on disk."""
    source = data_dir / DATABASE
    try:
        existing_database(data_dir)
        if os.path.lexists(target):
            raise FileExistsError
        with tempfile.TemporaryDirectory(prefix=".lastcall-backup-", dir=target.parent) as scratch:
            draft = Path(scratch, DATABASE)
            draft.touch(0o600)
            _copy(source, draft, target)
            _sync(draft)
            _publish(draft, target)
        with suppress(OSError):  # Not every file system can sync a folder.
            _sync(target.parent)
    except FileExistsError:
        raise Refused(f"{target} exists already. Choose another name, or remove it first.") from None
    except OSError as error:
        raise Refused(f"Cannot copy {source} to {target}: {error.strerror}.") from None


def _copy(source: Path, draft: Path, target: Path) -> None:
    try:
        with closing(connect(source, "ro")) as live, closing(connect(draft, "rw")) as copy:
            if not version_of(live, source):
                raise Refused(f"{source} is empty.")
            try:
                # One step is one read transaction. Several would start afresh after each of the server's commits.
                live.backup(copy, pages=-1)
                copy.execute("PRAGMA journal_mode = DELETE")  # So that reading the copy leaves no files beside it.
            except sqlite3.OperationalError as error:
                raise Refused(f"Cannot copy {source} to {target}: {error}.") from None
            if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise Refused(f"{source} is damaged, so no backup was made. Keep the earlier ones.")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise unusable(source, error) from None


def _publish(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # Unlike a rename, this fails if the name was taken meanwhile.
    except FileExistsError:
        raise
    except OSError:  # FAT and some network file systems have no hard links.
        target.touch(0o600, exist_ok=False)
        draft.replace(target)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
