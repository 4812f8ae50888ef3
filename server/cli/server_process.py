"""The server process: open the room, say so, and close it on a signal."""

import asyncio
import logging
import os
import signal
import sys
from typing import NoReturn

from server.app import Server, ServerConfig
from server.handlers.tui import running_apps
from server.runtime.gc_policy import GcPolicy
from server.runtime.logs import log, start_logging

_GIL_TURN = 0.0001
"""Every move waits for the store's writer, which needs the interpreter between its steps. A thread claims it only
after this long without a switch, and each frame sent counts as one, so this has to be shorter than a frame takes."""


async def serve(plan: ServerConfig) -> NoReturn:
    start_logging()
    sys.setswitchinterval(_GIL_TURN)
    stopping = asyncio.Event()
    for ending in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(ending, stopping.set)
    room = Server(plan)
    try:
        GcPolicy(
            room.lobby.context.clock, lambda: room.listener.connections + len(running_apps) + len(room.lobby.tables)
        )
        await room.open()
        command = room.router.ssh_command.replace(" -t", "")
        print(f"Last Call is listening on {plan.host} port {room.port}. To play: {command}", flush=True)
        log("started", host_key=room.fingerprint, tables=len(room.lobby.tables))
        await stopping.wait()
        log("stopping", people=len(room.lobby.sessions))
    finally:
        await room.close()
    # All is said and saved. Ending the apps one by one, and then freeing them, would take a full room seconds more.
    logging.shutdown()
    os._exit(0)
