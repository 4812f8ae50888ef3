"""The schema's version, and the steps that bring a database up to it."""

import sqlite3
from collections.abc import Callable
from importlib.resources import files

from engine.game import Refused
from server.store.sql import transaction

APPLICATION_ID = int.from_bytes(b"Last", "big")

TABLES = (
    "accounts",
    "keys",
    "heirs",
    "sanctions",
    "tables",
    "moves",
    "uptime",
    "matches",
    "history",
    "careers",
    "daily_secret",
    "daily_tries",
    "notices",
    "meetings",
    "follows",
    "tournaments",
    "tournament_games",
    "tournament_results",
)


def _run_file(db: sqlite3.Connection, name: str) -> None:
    # Not `executescript`, which would commit the transaction that it is called in.
    for statement in files("server.store").joinpath(name).read_text("utf-8").split(";\n"):
        db.execute(statement)


def _version_1(db: sqlite3.Connection) -> None:
    _run_file(db, "version1.sql")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _version_2(db: sqlite3.Connection) -> None:
    _run_file(db, "version2.sql")


STEPS: tuple[Callable[[sqlite3.Connection], None], ...] = (_version_1, _version_2)
"""The schema's version is the number of these that a database has had. Only ever add to the end."""


def version_of(db: sqlite3.Connection, name: object) -> int:
    """0 for a database with nothing in it."""
    ((application, version, objects),) = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    )
    if (application, version, objects) != (0, 0, 0) and (application != APPLICATION_ID or version < 1):
        raise Refused(f"{name} is not a Last Call database.")
    return int(version)


def check_known(version: int, name: object) -> None:
    if version > len(STEPS):
        raise Refused(
            f"{name} is from a newer Last Call (schema version {version}, and this one knows {len(STEPS)}). "
            "Upgrade, or restore an older backup."
        )


def migrate(db: sqlite3.Connection, name: object) -> None:
    """All the steps or none. Foreign keys must be off, so that a step may rebuild a table."""
    with transaction(db):
        version = version_of(db, name)
        check_known(version, name)
        if version == len(STEPS):
            return
        try:
            for step in STEPS[version:]:
                step(db)
            if db.execute("PRAGMA foreign_key_check").fetchall():
                raise sqlite3.IntegrityError("a foreign key is broken")
        except Exception as error:
            raise Refused(
                f"{name} cannot be brought to schema version {len(STEPS)}, and is as it was: {error}."
            ) from error
        db.execute(f"PRAGMA user_version = {len(STEPS)}")
