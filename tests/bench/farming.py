"""What farming a rating earns: `python -m tests.bench.farming`. The farmer wins every match, in a real store."""

import asyncio
import tempfile
from pathlib import Path

from msgspec.structs import replace

from server.store import SqliteStore
from tests.support.store_builders import end, finished, register

DAY = 24 * 3600


async def play(store, number, winner, loser, *, after=0, **fields):
    record = finished(f"match{number}", winner, loser, **fields)
    await end(store, replace(record, ending=replace(record.ending, at=record.ending.at + after)))


async def instant_walk_outs(store):
    for number in range(30):
        await play(store, number, "farmer", f"fresh{number}", walked_out=(1,))


async def fresh_keys_that_play_on(store):
    for number in range(30):
        await play(store, number, "farmer", f"fresh{number}", after=300 * number)


async def one_accomplice(store):
    for number in range(30):
        await play(store, number, "farmer", "accomplice", after=300 * number)


async def one_accomplice_daily(store):
    for number in range(30):
        await play(store, number, "farmer", "accomplice", after=DAY * number)


async def thirty_players_with_a_record(store):
    """No farming: what the same thirty wins are worth against real opponents."""
    for number in range(30):
        for game in range(5):
            await play(store, f"{number}-{game}", *[f"player{number}", f"friend{number}"][:: (-1) ** game])
        await play(store, number, "farmer", f"player{number}", after=300 * number)


SCHEMES = (instant_walk_outs, fresh_keys_that_play_on, one_accomplice, one_accomplice_daily)


async def earned(store, scheme):
    """The farmer's gain, and whether they are on the leaderboard."""
    register(store, "farmer")
    await scheme(store)
    (stats,) = store.player_stats("id-farmer")
    ranked = [row.name for row in store.leaderboard("chance", 50)]
    return stats.standing.rating - 1000 if stats.standing else 0, "farmer" in ranked


async def main():
    for scheme in (*SCHEMES, thirty_players_with_a_record):
        with tempfile.TemporaryDirectory() as folder:
            store = SqliteStore(Path(folder) / "data")
            gain, ranked = await earned(store, scheme)
            await store.close()
        print(f"{scheme.__name__.replace('_', ' '):<30}{gain:+5}  {'ranked' if ranked else 'not ranked'}")


if __name__ == "__main__":
    asyncio.run(main())
