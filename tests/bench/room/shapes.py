"""The rooms that are measured: many tables, one crowded table, a game's start before a crowd, and an idle lobby."""

import asyncio
import re
from contextlib import asynccontextmanager
from time import perf_counter, process_time

from tests.bench.room.clients import DOWN, ENTER, ClientStats, drop, open_viewer, run_concurrently
from tests.bench.room.results import Row, in_ms, percentile, row_of, stolen_percent
from tests.bench.room.servers import ROOT, last_call
from tests.bench.room.spectators import in_another_process, watch, watch_the_start

SEATS = 4
WARM_UP = 4
"""Seconds between the last arrival and the timed part."""
CROWD_THINK = 0.4
"""Seconds between the keys of the crowded table's players, who are few and must give enough keys for a p99."""
KEY_GAP = 0.2
"""Seconds between the keys that set a table up, so that each finds the page that the one before opened."""


@asynccontextmanager
async def playing(port, stats, count, think, games=("stand", "chance")):
    """Quick match seats them in fours. Each table plays as soon as it is full, while the others still open_viewer."""
    player_tasks = []

    async def sit_down(number):
        player = await open_viewer(port, stats, f"quick {games[number // SEATS % len(games)]}", f"ada{number}")
        player_tasks.append(asyncio.create_task(player.play(number, think)))
        return player

    players = await run_concurrently(count, sit_down)
    try:
        yield players
        if stats.lost:
            raise RuntimeError(f"{stats.lost} players lost their connections.")
    finally:
        for task in player_tasks:
            task.cancel()
        drop(players)


async def tables(connections, seconds, think, root=ROOT):
    connections, stats = -(-connections // SEATS) * SEATS, ClientStats()
    async with last_call(root=root) as server:
        readings = [await server.read()]
        async with playing(server.port, stats, connections, think):
            await asyncio.sleep(WARM_UP)
            readings.append(await server.read())
            stats.reset()
            began = process_time()
            await asyncio.sleep(seconds)
            readings.append(await server.read())
            seen = (stats.first_frames, stats.sizes[:], stats.answers[:], process_time() - began)
        await asyncio.sleep(1 + connections / 500)
        readings.append(await server.read())
    return row_of("Last Call", "tables", connections, readings, *seen)


async def crowd(spectators, seconds, root=ROOT):
    """Gives the row, and the frames that one spectator got before the timed part and during it."""
    stats = ClientStats()
    async with last_call(root=root) as server:
        readings = [await server.read()]
        async with (
            playing(server.port, stats, SEATS, CROWD_THINK, games=["stand"]),
            in_another_process(watch, server.port, "watch", spectators) as ask_spectators,
        ):
            await ask_spectators()
            await asyncio.sleep(WARM_UP)
            before = await ask_spectators()
            readings.append(await server.read())
            stats.reset()
            began = process_time()
            await asyncio.sleep(seconds)
            readings.append(await server.read())
            seen = await ask_spectators()
            if seen.lost:
                raise RuntimeError(f"{seen.lost} spectators lost their connections.")
            sizes, driver = [*seen.sizes, *stats.sizes], process_time() - began + seen.cpu - before.cpu
    row = row_of("Last Call", "crowd", spectators + SEATS, readings, seen.first_frames, sizes, stats.answers, driver)
    return row, (before.recording, seen.recording[len(before.recording) :])


async def start(spectators, root=ROOT):
    """A host and three bots start Last Stand. The stall is the longest in the seconds after the host's key."""
    async with last_call(root=root) as server:
        empty = await server.read()
        host = await open_viewer(server.port, ClientStats(), None, "ada")
        for key in (ENTER, b"n", DOWN, ENTER, b"b", b"b", b"b"):  # A name, a new table of Last Stand, and its bots.
            await host.press(key)
            await asyncio.sleep(KEY_GAP)
        code = re.search(r'"code": ?"(\w+)"', (await host.connection.run("tables --json")).stdout)[1]
        async with in_another_process(watch_the_start, server.port, f"watch {code}", spectators) as ask_spectators:
            first_frames = await ask_spectators()
            await asyncio.sleep(1 + spectators / 250)  # The redraws for the last arrivals.
            before = await server.read()
            pressed = perf_counter()
            await host.press(b"s")
            await asyncio.sleep(2 + spectators / 50)
            end = await server.read()
            shown_at = await ask_spectators()
        if max(shown_at) > end.at:
            raise RuntimeError("The start outlasted the timed part, so its longest stall is not known.")
        drop([host])
    return Row(
        "Last Call",
        "start",
        spectators + 1,
        first_frame_ms=in_ms(percentile(first_frames, 0.5)),
        memory_mb=round((end.memory - empty.memory) / (spectators + 1) / 1e6, 3),
        longest_stall_ms=in_ms(end.stall),
        last_spectator_ms=in_ms(max(shown_at) - pressed),
        stolen_percent=stolen_percent(before, end),
    )


async def idle(connections, seconds, root=ROOT):
    stats = ClientStats()

    async def go_to_the_lobby(number):
        viewer = await open_viewer(server.port, stats, None, f"ada{number}")
        await viewer.press(ENTER)  # Takes the name that is offered.
        return viewer

    async with last_call(root=root) as server:
        readings = [await server.read()]
        viewers = await run_concurrently(connections, go_to_the_lobby)
        await asyncio.sleep(1 + connections / 150)  # The lobby's last redraw.
        readings.append(await server.read("rest"))
        stats.reset()
        began = process_time()
        await asyncio.sleep(seconds)
        readings.append(await server.read())
        row = row_of(
            "Last Call", "idle", connections, readings, stats.first_frames, stats.sizes, [], process_time() - began
        )
        drop(viewers)
    return row
