"""Bots' searches, in a worker process. If it is slow, busy or dead, the normal bot answers at once instead."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from engine.game import AnyGame, Level
from engine.lobby.clock import Clock, ResettableTimer
from server.runtime.logs import log_failure
from server.workers.process import LENGTH, framed

MOVE_TIMEOUT = 2.0
"""Seconds that a table waits for a move."""
STUCK_SECONDS = 30.0
"""Seconds on one request after which the process is replaced."""
BACKLOG = 32


@dataclass(slots=True, eq=False)
class _MoveRequest:
    game: AnyGame
    level: Level
    view: Any
    legal: Sequence[Any]
    done: Callable[[Any], object]
    timeout: ResettableTimer


class BotWorker:
    """Asks a worker process for bots' moves.

    The standard pool will not do: it cannot end a stuck process, and waits for one when the server exits.
    """

    def __init__(self, clock: Clock) -> None:
        self.fallbacks = 0
        self.process: subprocess.Popen[bytes] | None = None
        """Started on first need, since on most servers no bot ever searches."""
        self._clock = clock
        self._pending: dict[_MoveRequest, None] = {}
        """Oldest first."""
        self._has_requests = asyncio.Event()
        self._stuck = ResettableTimer(clock)
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def __call__(
        self, game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]
    ) -> None:
        if self._closed:
            return
        request = _MoveRequest(game, level, view, legal, done, ResettableTimer(self._clock))
        self._pending[request] = None
        if len(self._pending) > BACKLOG:
            self._fall_back(request)
            return
        request.timeout.set(MOVE_TIMEOUT, partial(self._fall_back, request))
        self._has_requests.set()
        self._task = self._task or asyncio.create_task(self._run())

    def close(self) -> None:
        """For good. Pending requests are never answered."""
        self._closed = True
        for request in self._pending:
            request.timeout.clear()
        self._pending.clear()
        if self._task:
            self._task.cancel()
        self._end_process()

    async def _run(self) -> None:
        try:
            ours, theirs = socket.socketpair()
            with ours:
                with theirs:
                    self.process = _start_process(theirs)
                await self._send_requests(self.process, ours)
        except Exception as error:
            log_failure("thinking_failed", error)
        self._end_process()
        self._task = None
        for request in self._pending:
            asyncio.get_running_loop().call_soon(self._fall_back, request)

    async def _send_requests(self, process: "subprocess.Popen[bytes]", worker_socket: socket.socket) -> None:
        """One at a time, so that a request which has timed out is never begun."""
        worker_socket.setblocking(False)
        loop = asyncio.get_running_loop()
        while True:
            while not self._pending:
                self._has_requests.clear()
                await self._has_requests.wait()
            request = next(iter(self._pending))
            self._stuck.set(STUCK_SECONDS, process.kill)
            await loop.sock_sendall(
                worker_socket, framed((request.game.name, request.level, request.view, request.legal))
            )
            (length,) = LENGTH.unpack(await _receive(worker_socket, LENGTH.size))
            answer = pickle.loads(await _receive(worker_socket, length))
            self._stuck.clear()
            if isinstance(answer, Exception):
                log_failure("thinking_failed", answer, game=request.game.name)
                self._fall_back(request)
            else:
                self._complete(request, answer)

    def _fall_back(self, request: _MoveRequest) -> None:
        if request in self._pending:
            self.fallbacks += 1
            self._complete(request, request.game.choose("normal", request.view, request.legal, Random()))

    def _complete(self, request: _MoveRequest, action: object) -> None:
        if request in self._pending:
            del self._pending[request]
            request.timeout.clear()
            request.done(action)

    def _end_process(self) -> None:
        process, self.process = self.process, None
        self._stuck.clear()
        if process:
            process.kill()
            process.wait()


def _start_process(worker_socket: socket.socket) -> "subprocess.Popen[bytes]":
    """It imports from where we do and not from the current folder. A session of its own keeps Ctrl+C from it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "server.workers.process"],
        stdin=worker_socket.fileno(),
        stdout=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )


async def _receive(worker_socket: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := await asyncio.get_running_loop().sock_recv(worker_socket, size - len(data))):
            raise EOFError("The worker process has stopped.")
        data += more
    return data
