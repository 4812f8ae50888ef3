"""The rooms that are measured: many tables, one crowded table, and an idle lobby."""

import asyncio
from contextlib import asynccontextmanager
from time import process_time

from tests.bench.room.clients import ENTER, Tally, a_few_at_a_time, arrive, drop
from tests.bench.room.figures import row_of
from tests.bench.room.gallery import in_another_process, watch
from tests.bench.room.servers import last_call

SEATS = 4
SETTLING = 4
"""Seconds between the last arrival and the timed part."""
BRISK = 0.4
"""Seconds between the keys of the crowded table's players, who are few and must give enough keys for a p99."""


@asynccontextmanager
async def playing(port, tally, count, think, games=("stand", "chance")):
    """Quick match seats them in fours. Each table plays as soon as it is full, while the others still arrive."""
    games_going = []

    async def sit_down(number):
        player = await arrive(port, tally, f"quick {games[number // SEATS % len(games)]}", f"ada{number}")
        games_going.append(asyncio.create_task(player.play(number, think)))
        return player

    players = await a_few_at_a_time(count, sit_down)
    try:
        yield players
        if tally.lost:
            raise RuntimeError(f"{tally.lost} players lost their connections.")
    finally:
        for task in games_going:
            task.cancel()
        drop(players)


async def tables(connections, seconds, think):
    connections, tally = -(-connections // SEATS) * SEATS, Tally()
    async with last_call() as server:
        readings = [await server.read()]
        async with playing(server.port, tally, connections, think):
            await asyncio.sleep(SETTLING)
            readings.append(await server.read())
            tally.restart()
            began = process_time()
            await asyncio.sleep(seconds)
            readings.append(await server.read())
            seen = (tally.first_frames, tally.sizes[:], tally.answers[:], process_time() - began)
        await asyncio.sleep(1 + connections / 500)
        readings.append(await server.read())
    return row_of("Last Call", "tables", connections, readings, *seen)


async def crowd(spectators, seconds):
    """Gives the row, and the frames that one spectator got before the timed part and during it."""
    tally = Tally()
    async with last_call() as server:
        readings = [await server.read()]
        async with (
            playing(server.port, tally, SEATS, BRISK, games=["stand"]),
            in_another_process(watch, server.port, "watch", spectators) as gallery,
        ):
            await gallery()
            await asyncio.sleep(SETTLING)
            before = await gallery()
            readings.append(await server.read())
            tally.restart()
            began = process_time()
            await asyncio.sleep(seconds)
            readings.append(await server.read())
            seen = await gallery()
            if seen.lost:
                raise RuntimeError(f"{seen.lost} spectators lost their connections.")
            sizes, driver = [*seen.sizes, *tally.sizes], process_time() - began + seen.cpu - before.cpu
    row = row_of("Last Call", "crowd", spectators + SEATS, readings, seen.first_frames, sizes, tally.answers, driver)
    return row, (before.film, seen.film[len(before.film) :])


async def idle(connections, seconds):
    tally = Tally()

    async def go_to_the_lobby(number):
        viewer = await arrive(server.port, tally, None, f"ada{number}")
        await viewer.press(ENTER)  # Takes the name that is offered.
        return viewer

    async with last_call() as server:
        readings = [await server.read()]
        viewers = await a_few_at_a_time(connections, go_to_the_lobby)
        await asyncio.sleep(1 + connections / 150)  # The lobby's last redraw.
        readings.append(await server.read("rest"))
        tally.restart()
        began = process_time()
        await asyncio.sleep(seconds)
        readings.append(await server.read())
        row = row_of(
            "Last Call", "idle", connections, readings, tally.first_frames, tally.sizes, [], process_time() - began
        )
        drop(viewers)
    return row
