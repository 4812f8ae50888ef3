"""Spectators in a process of their own, so that reading their frames never delays the timing of a player's key."""

import asyncio
import gc
import multiprocessing
from contextlib import asynccontextmanager
from time import process_time
from typing import NamedTuple

from server.runtime import event_loop
from server.ssh.sockets import raise_descriptor_limit
from tests.bench.room.clients import Tally, a_few_at_a_time, arrive


class Seen(NamedTuple):
    first_frames: list
    sizes: list
    lost: int
    cpu: float
    film: list
    """One spectator's frames, from the first."""


@asynccontextmanager
async def in_another_process(work, *arguments):
    """Runs `await work(pipe, *arguments)` there. Gives a function that sends it a word and awaits its answer."""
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
    """Answers each word with what has been `Seen` since the last."""
    tally = Tally()
    viewers = await a_few_at_a_time(count, lambda n: arrive(port, tally, command, f"fan{n}", filmed=n == 0))
    film = next(viewer.film for viewer in viewers if viewer.film is not None)
    while True:
        await asyncio.to_thread(pipe.recv)
        pipe.send(Seen(tally.first_frames, list(tally.sizes), tally.lost, process_time(), film))
        tally.restart()
