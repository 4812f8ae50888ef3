"""A data folder with many games in play, and how a real server process starts on it."""

import asyncio
import signal
import sys
import time
from functools import cache
from hashlib import sha256

import psutil
from msgspec.structs import replace

from engine.lobby.records.record import RecordedPlayer, replay
from engine.lobby.store import Account, SlowProgress
from engine.lobby.tables.time_control import DAY, TimeControl, named_clock
from engine.registry import GAMES
from server.store import SqliteStore, accounts, tables
from server.store.sql import transaction
from tests.support.matches import play_match, saved_table_of
from tests.support.ssh_client import run_command

SLOW = named_clock("slow", TimeControl(pace=0))
_MOVES = 100


@cache
def _usual_match(game):
    record = play_match(game, seats=[RecordedPlayer(name, "account") for name in "abcd"], moves=_MOVES)
    assert record.ending is None
    *_, match = replay(GAMES[game], record)
    return record, match.awaited


def code_of(number):
    """Four characters, as a public table has."""
    return "".join("ABCDEFGHJK"[int(digit)] for digit in f"{number:04}")


async def fill(folder, *, live=0, slow=0, seconds_left=DAY, record=None):
    """Half at each game, with four accounts each that sit nowhere else. Or else all are copies of `record`."""
    store = SqliteStore(folder)
    db = store._data_dir.writing
    with transaction(db):
        for number in range(live + slow):
            match, awaited = (record, ()) if record else _usual_match(("chance", "stand")[number % 2])
            names = [sha256(f"{number} {seat}".encode()).hexdigest()[:12] for seat in range(len(match.seats))]
            seats = tuple(replace(seat, name=name) for seat, name in zip(match.seats, names, strict=True))
            match = replace(match, id=f"match{number}", seats=seats)
            saved = saved_table_of(match, code_of(number))
            if number >= live:
                progress = SlowProgress(_MOVES, dict.fromkeys(awaited, seconds_left), True, (0,) * len(seats))
                saved = replace(saved, time_control=SLOW, slow=progress)
            for person, name in zip(saved.people, names, strict=True):
                accounts.save_account(db, Account(person, name, name, {}, {}), None)
            tables.open_match(db, saved, match)
            tables.add_moves(db, [(match.id, made, move) for made, move in enumerate(match.moves, 1)])
            await asyncio.sleep(0)
    await store.close()


async def time_start(data, keys, *, ask):
    """Its CPU seconds until it listens and until its first answer, if asked, and the seconds that SIGTERM takes."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "server", "serve", "--port", "0", "--data-dir", data, "--keys-dir", keys),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        usage = psutil.Process(process.pid)
        words = (await process.stdout.readline()).decode().split()
        listening, answered = sum(usage.cpu_times()[:2]), None
        if ask:
            await run_command(int(words[words.index("port") + 1].rstrip(".")), "help")
            answered = sum(usage.cpu_times()[:2])
    finally:
        told = time.monotonic()
        process.send_signal(signal.SIGTERM)
        status = await process.wait()
    assert status == 0
    return listening, answered, time.monotonic() - told
