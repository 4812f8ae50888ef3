"""A process that writes matches without pause, and prints each thing once the store says that it is safe."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from server.store import SqliteStore
from tests.support.store_builders import begin, played, register
from tests.support.stored_tables import live_tables

TABLES = 4
RECORD = played(moves=12, manner="abandoned", walked_out=(0,))


@contextmanager
def busy_room(folder, name):
    """It is killed at the end, with SIGKILL."""
    command = [sys.executable, "-m", "tests.server.store.busy_room", folder, name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3]) as process:
        try:
            yield process
        finally:
            process.kill()


def check_holds(store, lines):
    """All that the room printed is in the store, and no match is half ended."""
    live = {record.id: record for _, record in live_tables(store)}
    history = {line.id: line for line in store.history("id-ada", 10**6)}
    for match_id, what in map(str.split, lines):
        assert match_id in history or (what != "ended" and len(live[match_id].moves) >= int(what))
    assert not live.keys() & history.keys()
    assert all(record.moves == RECORD.moves[: len(record.moves)] for record in live.values())
    (stats,) = store.player_stats("id-ada")
    assert stats.played == stats.standing.games == len(history)
    assert stats.standing.rating == 1000 + sum(line.rating_change for line in history.values())


def _say(match_id, what, *_):
    sys.stdout.write(f"{match_id} {what}\n")
    sys.stdout.flush()


async def _table(store, name):
    for round_number in count():
        record = replace(RECORD, id=f"{name}-{round_number}")
        saved = begin(store, record, name, moves=0)
        for number, move in enumerate(record.moves, 1):
            store.add_move(record.id, number, move, partial(_say, record.id, number))
            await store.flush()
        store.end_match(saved, record, partial(_say, record.id, "ended"))


async def _main(folder, name):
    store = SqliteStore(Path(folder))
    register(store, "ada", "lín")
    await asyncio.gather(*(_table(store, f"{name}{table}") for table in range(TABLES)))


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
