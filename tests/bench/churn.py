"""What abrupt disconnects leave behind: `python -m tests.bench.churn`. It starts its own server on loopback.

A screen with a new name on it takes a place in the caches, which are bounded. So that this is not mistaken for a leak,
the clients share a few names, unless `--names` says otherwise.
"""

import argparse
import asyncio
from random import Random

from server.runtime import event_loop
from tests.bench.room.clients import ENTER, ClientStats, connect, open_viewer, run_concurrently
from tests.bench.room.servers import last_call

COMMANDS = (None, None, "watch", "watch", "learn chance", "learn stand", "plain")


async def connect_and_drop(port, number, names):
    rng, name = Random(number), f"ada{2 + number % names}"
    if number % 10 == 0:
        (await connect(port, name)).abort()
        return
    viewer = await open_viewer(port, ClientStats(), rng.choice(COMMANDS), name)
    for _ in range(rng.randrange(3)):
        viewer.channel.write(rng.choice((b"?", b"\x1b[B", b"t")))
    viewer.connection.abort()


async def measure(connects, rounds, names):
    async def settled(name):
        await asyncio.sleep(3)  # Sockets on their way out get two seconds.
        now = await server.read("rest")
        print(f"{name:<24}{now.memory / 1e6:>10.1f}{now.blocks:>12,}{now.tasks:>8}{now.descriptors:>13}", flush=True)

    async with last_call() as server:
        player = await open_viewer(
            server.port, ClientStats(), "play stand", "lin"
        )  # So that there is a table to watch.
        player.channel.write(ENTER)
        print(f"{'':<24}{'MB':>10}{'allocations':>12}{'tasks':>8}{'descriptors':>13}")
        await settled("at the start")
        for done in range(rounds):
            await run_concurrently(
                connects, lambda n, done=done: connect_and_drop(server.port, done * connects + n, names)
            )
            await settled(f"after {(done + 1) * connects:,} connects")
        print(f"Objects left in cycles: {(await server.read('collect')).unreachable:,}")
        player.connection.abort()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connects", type=int, choices=range(1, 5001), metavar="1-5000", default=1000)
    parser.add_argument("--rounds", type=int, choices=range(1, 11), metavar="1-10", default=3)
    parser.add_argument("--names", type=int, choices=range(1, 50001), metavar="1-50000", default=7)
    options = parser.parse_args()
    run = measure(options.connects, options.rounds, options.names)
    event_loop.run(asyncio.wait_for(run, 60 + options.connects * options.rounds / 5))


if __name__ == "__main__":
    main()
