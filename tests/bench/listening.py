"""How many words plain mode says for each answer, to a scripted player against three bots.

Every second game has the coach on.

    python -m tests.bench.listening [--games 6] [--build FOLDER]

It goes over SSH to a server of its own, so FOLDER may be a checkout of any commit.
"""

import argparse
import asyncio
import re
import socket
import sys
import tempfile
from random import Random
from subprocess import DEVNULL

from tests.support.listening import answer, setup_lines, word_counts
from tests.support.ssh_client import connect, new_key

_QUIET = 0.25
"""The player answers once this long has passed with nothing more said."""


async def _hear_question(process):
    heard = ""
    while True:
        is_asked = re.search(r"Your choice\?|Your name:|nothing was played|played nothing|not a choice", heard)
        try:
            text = await asyncio.wait_for(process.stdout.read(65536), _QUIET if is_asked else 60)
        except TimeoutError:
            if is_asked:
                return heard
            raise TimeoutError(f"No question came after: {heard}") from None
        assert text, heard
        heard += text


async def _play(port, game, seed):
    rng, stretches = Random(seed), []
    async with await connect(port, new_key(), f"ada{seed}") as connection:
        process = await connection.create_process("plain")
        for line in setup_lines(game, coach=seed % 2):
            await _hear_question(process)
            process.stdin.write(f"{line}\n")
        heard = await _hear_question(process)
        assert heard.count("(bot)") == 3 or heard.count(" has the ability ") == 4, heard
        while "Game over" not in heard:
            process.stdin.write(answer(heard, rng) + "\n")
            if "Your choice?" in (reply := await _hear_question(process)):
                stretches.append(heard := reply)
            else:  # It came too soon after a rival's move.
                await asyncio.sleep(1)
    return stretches[:-1]


async def main(games, build):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        flags = f"serve --port {port} --pace instant --data-dir {folder}/data --keys-dir {folder}/keys".split()
        server = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "server", *flags, cwd=build, stdout=DEVNULL, stderr=DEVNULL, env={"PYTHONPATH": build}
        )
        try:
            await _until_listening(port)
            for game in ("chance", "stand"):
                played = await asyncio.gather(*(_play(port, game, seed) for seed in range(games)))
                print(game, word_counts([heard for stretches in played for heard in stretches]), flush=True)
        finally:
            server.terminate()
            await server.wait()


async def _until_listening(port):
    async with asyncio.timeout(60):
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            await asyncio.sleep(0.2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--build", default=".")
    options = parser.parse_args()
    asyncio.run(main(options.games, options.build))
