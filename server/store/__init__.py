"""Everything that the room remembers, in one SQLite file. docs/formats.md describes it."""

from server.store.backup import back_up
from server.store.pruning import prune
from server.store.sqlite_store import SqliteStore

__all__ = ["SqliteStore", "back_up", "prune"]
