"""What the lobby does to a store, and what a disk does to its file."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from functools import cache

from msgspec.structs import replace

from engine.game import Result
from engine.lobby.records.record import Ending, Move, RecordedPlayer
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


def one_move_each(seats):
    return tuple(Move(seat, {}, "person") for seat in range(seats))


def settle_ratings(folder):
    """For tests of what shows a ranking, and not of how it is earned."""
    sql(folder, "UPDATE careers SET settled = rating NOTNULL")


def standing(store, person, game="chance"):
    return next(stats.standing for stats in store.player_stats(person) if stats.game == game)


def finished(match_id, *names, game="chance", kinds=None, **fields):
    """A match that the named people finished in this order. The store only counts its moves, one each."""
    seats = tuple(RecordedPlayer(name, (kinds or {}).get(name, "account")) for name in names)
    ending = Ending(1_800_000_000, "played", Result((0,), tuple(range(1, len(names) + 1)), "So it went."))
    return replace(
        played(game, moves=0), id=match_id, seats=seats, moves=one_move_each(len(names)), ending=ending, **fields
    )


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
