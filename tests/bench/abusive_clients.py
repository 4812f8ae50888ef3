"""Whether abusive clients slow a good player: `python -m tests.bench.abusive_clients`, on its own loopback server."""

import argparse
import asyncio
import gc
from contextlib import suppress
from random import Random

from server.runtime import event_loop
from server.ssh.asyncssh_patches import asyncssh
from tests.bench.room.clients import ClientStats, open_viewer
from tests.bench.room.results import percentile
from tests.bench.room.servers import last_call
from tests.bench.room.shapes import WARM_UP, playing
from tests.bench.room.spectators import in_another_process

PLAYERS = 8
THINK = 0.15
ROUNDS = 3
_SEND_INTERVAL = 0.02
_UNSENT = 1 << 20


async def keep_sending(viewer, make):
    """As fast as the server will take it."""
    while not viewer.channel.is_closing():
        if viewer.channel.get_write_buffer_size() < _UNSENT:
            viewer.channel.write(make())
        await asyncio.sleep(_SEND_INTERVAL)


async def flood_keys(viewer, rng):
    await keep_sending(viewer, lambda: b"\x1b[B\t" * 2000)


async def flood_pastes(viewer, rng):
    await keep_sending(viewer, lambda: b"\x1b[200~" + b"spam " * 200_000 + b"\x1b[201~\r")


async def send_garbage(viewer, rng):
    await keep_sending(viewer, lambda: rng.randbytes(8192).translate(None, b"\x03qQ"))  # Those would quit.


async def storm_resizes(viewer, rng):
    while not viewer.channel.is_closing():
        viewer.channel.change_terminal_size(rng.choice((0, 80, 100, 200, 65535)), rng.randrange(24, 200))
        await asyncio.sleep(_SEND_INTERVAL / 4)


async def stall(viewer, rng):
    viewer.channel.pause_reading()
    await keep_sending(viewer, lambda: b"\x0c")  # Asks for a full repaint.


async def speak_no_ssh(port, rng):
    while True:
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(rng.choice((b"", b"SSH-2.0-x\r\n")) + rng.randbytes(4096))
            try:
                await asyncio.sleep(0.5)
            finally:
                writer.transport.abort()


ABUSES = (flood_keys, flood_pastes, send_garbage, storm_resizes, stall)


async def run_abusers(pipe, port, each):
    """Answers one request, once all have arrived, and goes on until the process is ended."""

    async def repeat(abuse, viewer, rng):
        while True:
            with suppress(OSError, asyncssh.Error):
                await abuse(viewer, rng)
            viewer = await open_viewer(port, ClientStats(), "watch", "abuser")

    abusers = [speak_no_ssh(port, Random(number)) for number in range(each)]
    for number, abuse in enumerate(ABUSES * each):
        abusers.append(repeat(abuse, await open_viewer(port, ClientStats(), "watch", "abuser"), Random(number)))
    running = asyncio.gather(*abusers)
    while not running.done():
        await asyncio.to_thread(pipe.recv)
        pipe.send(None)


async def measure(seconds, each):
    stats, answers, cpu = ClientStats(), {"quiet": [], "abusive": []}, {"quiet": 0.0, "abusive": 0.0}

    async def sample(condition):
        await asyncio.sleep(WARM_UP)
        before = await server.read("rest")
        stats.reset()
        await asyncio.sleep(seconds / ROUNDS)
        answers[condition] += stats.answers
        cpu[condition] += (await server.read("rest")).cpu - before.cpu

    async with last_call() as server, playing(server.port, stats, PLAYERS, THINK):
        for _ in range(ROUNDS):  # In turns, so that both meet the same stages of a game and load on the disk.
            await sample("quiet")
            async with in_another_process(run_abusers, server.port, each) as abusers:
                await abusers()
                await sample("abusive")
                await abusers()
        await asyncio.sleep(WARM_UP)
        print(f"Objects left in cycles: {(await server.read('collect')).unreachable:,}")
    for condition, times in answers.items():
        median, p99 = (1000 * percentile(times, share) for share in (0.5, 0.99))
        load = cpu[condition] / seconds
        print(f"{condition}: {len(times):,} keys, median {median:.2f} ms, p99 {p99:.2f} ms, server CPU {load:.0%}")
    ratio = percentile(answers["abusive"], 0.99) / percentile(answers["quiet"], 0.99)
    print(f"With {each * (len(ABUSES) + 1)} abusive clients, p99 is {ratio:.2f} times its quiet value.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, choices=range(3, 301), metavar="3-300", default=45, help="of each")
    parser.add_argument(
        "--each", type=int, choices=range(1, 51), metavar="1-50", default=3, help="of each abusive kind"
    )
    options = parser.parse_args()
    gc.disable()
    event_loop.run(asyncio.wait_for(measure(options.seconds, options.each), 2 * options.seconds + 240))


if __name__ == "__main__":
    main()
