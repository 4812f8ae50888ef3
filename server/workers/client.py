"""Bots' long thoughts, in a worker process. If it is slow, busy or dead, the normal bot answers at once instead."""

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

PATIENCE = 2.0
"""Seconds that a table waits for a thought."""
STUCK = 30.0
"""Seconds on one thought after which the process is replaced."""
BACKLOG = 32


@dataclass(slots=True, eq=False)
class _MoveRequest:
    game: AnyGame
    level: Level
    view: Any
    legal: Sequence[Any]
    done: Callable[[Any], object]
    patience: ResettableTimer


class BotWorker:
    """The standard pool will not do: it cannot end a stuck process, and waits for one when the server exits."""

    def __init__(self, clock: Clock) -> None:
        self.fallbacks = 0
        self.process: subprocess.Popen[bytes] | None = None
        """Started on first need, since most rooms' bots never think long."""
        self._clock = clock
        self._open: dict[_MoveRequest, None] = {}
        """Oldest first."""
        self._asked = asyncio.Event()
        self._stuck = ResettableTimer(clock)
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def __call__(
        self, game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]
    ) -> None:
        if self._closed:
            return
        thought = _MoveRequest(game, level, view, legal, done, ResettableTimer(self._clock))
        self._open[thought] = None
        if len(self._open) > BACKLOG:
            self._fall_back(thought)
            return
        thought.patience.set(PATIENCE, partial(self._fall_back, thought))
        self._asked.set()
        self._task = self._task or asyncio.create_task(self._run())

    def close(self) -> None:
        """For good. Open thoughts are never answered."""
        self._closed = True
        for thought in self._open:
            thought.patience.clear()
        self._open.clear()
        if self._task:
            self._task.cancel()
        self._end_process()

    async def _run(self) -> None:
        try:
            ours, theirs = socket.socketpair()
            with ours:
                with theirs:
                    self.process = _start_process(theirs)
                await self._converse(self.process, ours)
        except Exception as error:
            log_failure("thinking_failed", error)
        self._end_process()
        self._task = None
        for thought in self._open:
            asyncio.get_running_loop().call_soon(self._fall_back, thought)

    async def _converse(self, process: "subprocess.Popen[bytes]", link: socket.socket) -> None:
        """One question at a time, so that a thought which has run out of patience is never begun."""
        link.setblocking(False)
        loop = asyncio.get_running_loop()
        while True:
            while not self._open:
                self._asked.clear()
                await self._asked.wait()
            thought = next(iter(self._open))
            self._stuck.set(STUCK, process.kill)
            await loop.sock_sendall(link, framed((thought.game.name, thought.level, thought.view, thought.legal)))
            (length,) = LENGTH.unpack(await _receive(link, LENGTH.size))
            answer = pickle.loads(await _receive(link, length))
            self._stuck.clear()
            if isinstance(answer, Exception):
                log_failure("thinking_failed", answer, game=thought.game.name)
                self._fall_back(thought)
            else:
                self._settle(thought, answer)

    def _fall_back(self, thought: _MoveRequest) -> None:
        if thought in self._open:
            self.fallbacks += 1
            self._settle(thought, thought.game.choose("normal", thought.view, thought.legal, Random()))

    def _settle(self, thought: _MoveRequest, action: object) -> None:
        if thought in self._open:
            del self._open[thought]
            thought.patience.clear()
            thought.done(action)

    def _end_process(self) -> None:
        process, self.process = self.process, None
        self._stuck.clear()
        if process:
            process.kill()
            process.wait()


def _start_process(link: socket.socket) -> "subprocess.Popen[bytes]":
    """It imports from where we do and not from the current folder. A session of its own keeps Ctrl+C from it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "server.workers.process"],
        stdin=link.fileno(),
        stdout=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )


async def _receive(link: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := await asyncio.get_running_loop().sock_recv(link, size - len(data))):
            raise EOFError("The worker process has stopped.")
        data += more
    return data
