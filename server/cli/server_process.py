"""The server process: open the server, say so, and close it on a signal."""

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


async def serve(config: ServerConfig, *, garbage_collector: bool = False) -> NoReturn:
    start_logging()
    sys.setswitchinterval(_GIL_TURN)
    stopping = asyncio.Event()
    # SIGHUP comes when the window that runs the server is closed. `nohup` asks for it to be ignored.
    hang_up = () if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else (signal.SIGHUP,)
    for ending in (signal.SIGTERM, signal.SIGINT, *hang_up):
        asyncio.get_running_loop().add_signal_handler(ending, stopping.set)
    server = Server(config)
    try:
        GcPolicy(
            server.lobby.context.clock,
            lambda: server.listener.connections + len(running_apps) + len(server.lobby.tables),
            automatic=garbage_collector,
        )
        await server.listen()
        command = server.router.ssh_command.replace(" -t", "")
        print(f"Last Call is listening on {config.host} port {server.port}. To play: {command}", flush=True)
        await server.restore(stopping)
        log("started", host_key=server.fingerprint, tables=len(server.lobby.tables))
        await stopping.wait()
        log("stopping", people=len(server.lobby.sessions))
    finally:
        await server.close()
    # Everything is sent and saved. Ending and freeing the apps one by one would take a full server seconds more.
    logging.shutdown()
    os._exit(0)
