"""Spectators in a process of their own, so that reading their frames never delays the timing of a player's key."""

import asyncio
import gc
import multiprocessing
from contextlib import asynccontextmanager
from functools import cache
from time import perf_counter, process_time
from typing import NamedTuple

import pyte

from server.runtime import event_loop
from server.runtime.sockets import raise_descriptor_limit
from tests.bench.room.clients import TIMEOUT, ClientStats, open_viewer, run_concurrently

_WAITING = "Invite a friend"
"""What a spectator is shown until the game starts."""


class SpectatorReport(NamedTuple):
    first_frames: list
    sizes: list
    lost: int
    cpu: float
    recording: list
    """One spectator's frames, from the first."""


@asynccontextmanager
async def in_another_process(work, *arguments):
    """Runs `await work(pipe, *arguments)` there. Gives a function that sends it a request and awaits its answer."""
    context = multiprocessing.get_context("spawn")
    here, there = context.Pipe()
    process = context.Process(target=_run, args=(work, there, *arguments), daemon=True)
    process.start()
    there.close()

    async def ask():
        here.send(None)
        return await asyncio.to_thread(here.recv)

    try:
        yield ask
    finally:
        process.kill()
        await asyncio.to_thread(process.join)


def _run(work, *arguments):
    raise_descriptor_limit(8192)
    gc.disable()
    event_loop.run(work(*arguments))


async def watch(pipe, port, command, count):
    """Answers each request with what has been `SpectatorReport` since the last."""
    stats = ClientStats()
    viewers = await run_concurrently(count, lambda n: open_viewer(port, stats, command, f"spectator{n}", record=n == 0))
    recording = next(viewer.recording for viewer in viewers if viewer.recording is not None)
    while True:
        await asyncio.to_thread(pipe.recv)
        frames = [frame for _, frame in recording]
        pipe.send(SpectatorReport(stats.first_frames, list(stats.sizes), stats.lost, process_time(), frames))
        stats.reset()


async def watch_the_start(pipe, port, command, count):
    """Answers once all watch the waiting table, and again with the time at which each first saw the game."""
    stats = ClientStats()
    viewers = await run_concurrently(count, lambda n: open_viewer(port, stats, command, f"spectator{n}", record=True))
    await asyncio.to_thread(pipe.recv)
    pipe.send(stats.first_frames)
    await asyncio.to_thread(pipe.recv)
    deadline = perf_counter() + TIMEOUT
    while None in (times := [game_shown_at(viewer.recording) for viewer in viewers]):
        if perf_counter() > deadline:
            raise RuntimeError(f"{times.count(None)} spectators were not shown a waiting table and then its game.")
        await asyncio.sleep(1)
    pipe.send(times)


def game_shown_at(recording):
    """The time of the frame that replaced the waiting table, or None. Call it after the timed part: it is slow."""
    frames = tuple(frame for _, frame in recording)
    index = _first_game_frame(frames)
    return None if index is None else recording[index][0]


@cache
def _first_game_frame(frames):
    screen = pyte.Screen(80, 24)
    stream, was_waiting = pyte.ByteStream(screen), False
    for index, frame in enumerate(frames):
        stream.feed(frame)
        text = "\n".join(screen.display)
        if _WAITING in text:
            was_waiting = True
        elif was_waiting and text.strip():
            return index
    return None
