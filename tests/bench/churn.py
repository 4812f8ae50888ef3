"""What abrupt disconnects leave behind: `python -m tests.bench.churn`. It starts its own server on loopback.

Memory is compared after a first round as large as the others, since that one fills the bounded caches and Python
keeps freed memory for reuse.
"""

import argparse
import asyncio
from random import Random

from server import loop
from tests.bench.room.clients import ENTER, Tally, a_few_at_a_time, arrive, connect
from tests.bench.room.servers import last_call

COMMANDS = (None, None, "watch", "watch", "learn chance", "learn stand", "plain")


async def come_and_go(port, number):
    whim = Random(number)
    if number % 10 == 0:
        (await connect(port, f"ada{number}")).abort()
        return
    viewer = await arrive(port, Tally(), whim.choice(COMMANDS), f"ada{number}")
    for _ in range(whim.randrange(3)):
        viewer.channel.write(whim.choice((b"?", b"\x1b[B", b"t")))
    viewer.connection.abort()


async def measure(connects, rounds):
    async def settled(name):
        await asyncio.sleep(3)  # Sockets on their way out get two seconds.
        now = await server.read("rest")
        print(f"{name:<24}{now.memory / 1e6:>10.1f}{now.blocks:>12,}{now.tasks:>8}{now.descriptors:>13}", flush=True)

    async with last_call() as server:
        player = await arrive(server.port, Tally(), "play stand", "lin")  # So that there is a table to watch.
        player.channel.write(ENTER)
        print(f"{'':<24}{'MB':>10}{'allocations':>12}{'tasks':>8}{'descriptors':>13}")
        await settled("at the start")
        for done in range(rounds):
            await a_few_at_a_time(connects, lambda n, done=done: come_and_go(server.port, done * connects + n))
            await settled(f"after {(done + 1) * connects:,} connects")
        print(f"Objects left in cycles: {(await server.read('collect')).unreachable:,}")
        player.connection.abort()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connects", type=int, choices=range(1, 5001), metavar="1-5000", default=1000)
    parser.add_argument("--rounds", type=int, choices=range(1, 11), metavar="1-10", default=3)
    options = parser.parse_args()
    loop.run(asyncio.wait_for(measure(options.connects, options.rounds), 60 + options.connects * options.rounds / 5))


if __name__ == "__main__":
    main()
