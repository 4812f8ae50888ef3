"""The careful board of stock widgets, served by textish. `textish_server.py RECORDING`, under a Python that has it."""

import asyncio
import socket
import sys
from pathlib import Path

from textish import serve_async
from textish.config import AppConfig

from tests.bench.room.peers.board import BoardApp, Playback


async def main():
    playback = Playback(sys.argv[1])
    with socket.create_server(("127.0.0.1", 0)) as spare:  # textish takes no port 0.
        port = spare.getsockname()[1]
    key = str(Path(sys.argv[1]).with_name("host_key"))
    config = AppConfig(app_factory=lambda: BoardApp(playback, True), host="127.0.0.1", port=port, host_key_path=key)
    serving = asyncio.create_task(serve_async(config))
    while not serving.done():
        await asyncio.sleep(0.1)
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                print("port", port, flush=True)
                await asyncio.to_thread(sys.stdin.read)
                return
    serving.result()


if __name__ == "__main__":
    asyncio.run(main())
