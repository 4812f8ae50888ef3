"""Time the store's reads with 100,000 finished matches against 100, as ratios within one run.

python -m tests.bench.scale [--matches N]
"""

import argparse
import asyncio
import sqlite3
import tempfile
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from engine.registry import GAMES
from server.store import SqliteStore
from tests.support.matches import play_match, saved_table_of
from tests.support.store_builders import begin, ignore, register, settle_ratings
from tests.support.stored_tables import live_tables

FEW = 100
LIVE_TABLES = 20
PAGE = 20
OPENINGS = 31
READS = 501


def match_id(number):
    return sha256(str(number).encode()).hexdigest()[:12]


async def fill(folder, matches):
    """Whole records, through the store's own writes. One person sits at every fourth match."""
    rng, store = Random(1), SqliteStore(folder)
    records = [play_match(game, seed) for game in GAMES for seed in range(4)]
    people = [f"person{number}" for number in range(max(matches // 5, 2 * PAGE))]
    register(store, "busy", *people)
    for number in range(matches):
        names = rng.sample(people, 2)
        record = rng.choice(records)
        seats = [replace(seat, name=name) for seat, name in zip(record.seats, names, strict=False)]
        if number % 4 == 0:
            seats[0] = replace(seats[0], name="busy")
        record = replace(record, id=match_id(number), seats=(*seats, *record.seats[2:]))
        store.end_match(saved_table_of(record, private=number % 8 == 0), record, ignore)
        if number % 1000 == 0:
            await store.flush()
    for number in range(LIVE_TABLES):
        begin(store, replace(records[number % len(records)], id=f"live{number}"), f"T{number}", moves=100)
    await store.flush()
    settle_ratings(folder)
    assert store.player_stats("id-busy") and len(store.history("id-busy", PAGE)) == PAGE
    assert len(store.leaderboard("chance", PAGE)) == PAGE
    await store.close()


async def opening(folder):
    began = perf_counter()
    store = SqliteStore(folder)
    tables = live_tables(store)
    seconds = perf_counter() - began
    assert len(tables) == LIVE_TABLES
    await store.close()
    return seconds


def timed(read, *arguments):
    began = perf_counter()
    assert read(*arguments)
    return perf_counter() - began


async def main(many):
    with tempfile.TemporaryDirectory() as scratch:
        folders = {size: Path(scratch, str(size)) for size in (FEW, many)}
        for size, folder in folders.items():
            await fill(folder, size)
        times = {}
        # The two sizes take turns, so that other work on the machine weighs on both alike.
        for _ in range(OPENINGS):
            for size, folder in folders.items():
                times.setdefault("open, with live tables", {}).setdefault(size, []).append(await opening(folder))
        rng, stores = Random(2), {size: SqliteStore(folder) for size, folder in folders.items()}
        for _ in range(READS):
            for size, store in stores.items():
                for name, call in {
                    "history, first page": (store.history, "id-busy", PAGE),
                    "record, at random": (store.record, match_id(rng.randrange(size)), "id-busy"),
                    "leaderboard": (store.leaderboard, "chance", PAGE),
                    "tallies": (store.player_stats, "id-busy"),
                }.items():
                    times.setdefault(name, {}).setdefault(size, []).append(timed(*call))
        for store in stores.values():
            await store.close()
        print(f"| median | {FEW:,} matches | {many:,} matches | ratio |\n| --- | --- | --- | --- |")
        for name, by_size in times.items():
            few, lots = median(by_size[FEW]), median(by_size[many])
            print(f"| {name} | {few * 1000:.3f} ms | {lots * 1000:.3f} ms | {lots / few:.2f} |")
        megabytes = (folders[many] / "lastcall.db").stat().st_size / 1e6
        print(f"\nThe larger file has {megabytes:.0f} MB. SQLite {sqlite3.sqlite_version}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=100_000)
    asyncio.run(main(parser.parse_args().matches))
