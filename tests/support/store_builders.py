"""What the lobby does to a store, and what a disk does to its file."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from functools import cache

from msgspec.structs import replace

from engine.game import Result
from engine.lobby.records.record import Ending, RecordedPlayer
from engine.lobby.store import Account
from tests.support.matches import play_match, saved_table_of

played = cache(play_match)


def ignore(*_):
    pass


def account(name, **fields):
    return replace(Account(f"id-{name}", name, name.lower(), {}, {}), **fields)


def register(store, *names):
    for name in names:
        store.save_account(account(name), f"key-{name}", ignore)


def begin(store, record, code="K7PM", moves=None, private=False):
    """Open a record's match and add its moves, or only the first few."""
    saved = saved_table_of(record, code, private=private)
    store.open_match(saved, replace(record, moves=(), ending=None), ignore)
    for number, move in enumerate(record.moves[:moves], 1):
        store.add_move(record.id, number, move, ignore)
    return saved


def finished(match_id, *names, game="chance", kinds=None, **fields):
    """A match that the named people finished in this order. It has no moves, which the store never looks into."""
    seats = tuple(RecordedPlayer(name, (kinds or {}).get(name, "account")) for name in names)
    ending = Ending(1_800_000_000, "played", Result((0,), tuple(range(1, len(names) + 1)), "So it went."))
    return replace(played(game, moves=0), id=match_id, seats=seats, ending=ending, **fields)


async def end(store, record, private=False):
    changes = []
    store.end_match(saved_table_of(record, private=private), record, changes.append)
    await store.flush()
    return changes[0]


def sql(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / "lastcall.db", isolation_level=None)) as db:
        return db.execute(statement, parameters).fetchall()


def wreck_page(folder, table):
    """Overwrite the root page of a table or index, in a database that is closed."""
    ((page, size),) = sql(
        folder, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table
    )
    with open(folder / "lastcall.db", "r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xaa" * size)


@contextmanager
def holding_the_write_lock(folder):
    with closing(sqlite3.connect(folder / "lastcall.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)
