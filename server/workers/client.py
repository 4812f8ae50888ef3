"""Worker processes: one for bots' searches and one for longer jobs, so that no move waits behind a job."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from engine.game import AnyGame, Level, Refused
from engine.lobby.clock import Clock, ResettableTimer, Timer
from engine.match import choose_move
from server.runtime.logs import log_failure
from server.workers.process import LENGTH, framed

MOVE_TIMEOUT = 2.0
"""Seconds that a table waits for a move."""
JOB_TIMEOUT = 60.0
"""Seconds that anyone waits for a job, its time in the queue included."""
STUCK_SECONDS = 30.0
"""Seconds on one request after which the process is replaced, if nobody would still be waiting for it."""
BACKLOG = 32

BUSY = "The server is too busy to work that out. Try again in a moment."
BROKEN = "Sorry, that could not be worked out."


@dataclass(slots=True, eq=False)
class _Request:
    job: Callable[[], Any]
    log_fields: Mapping[str, str]
    timeout: ResettableTimer
    pending: "dict[_Request, _Callbacks]"

    def cancel(self) -> None:
        self.timeout.clear()
        self.pending.pop(self, None)


_Callbacks = tuple[Callable[[Any], object], Callable[[str], object]]


class _Worker:
    """Runs pure functions in a process of its own, one at a time, within a limit on the queue and on the wait.

    The standard pool will not do: it cannot end a stuck process, and waits for one when the server exits.
    """

    def __init__(self, clock: Clock, timeout: float, failure_event: str) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        """Started on first need, since on many servers there is none."""
        self._clock = clock
        self._timeout = timeout
        self._failure_event = failure_event
        self._pending: dict[_Request, _Callbacks] = {}
        """Oldest first."""
        self._has_requests = asyncio.Event()
        self._stuck = ResettableTimer(clock)
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def close(self) -> None:
        """For good. Pending requests are never answered."""
        self._closed = True
        for request in list(self._pending):
            request.cancel()
        if self._task:
            self._task.cancel()
        self._end_process()

    def _submit(self, job: Callable[[], Any], callbacks: _Callbacks, **log_fields: str) -> Timer | None:
        if self._closed:
            return None
        request = _Request(job, log_fields, ResettableTimer(self._clock), self._pending)
        self._pending[request] = callbacks
        if len(self._pending) > BACKLOG:
            self._answer(request, Refused(BUSY))
            return None
        request.timeout.set(self._timeout, partial(self._answer, request, Refused(BUSY)))
        self._has_requests.set()
        self._task = self._task or asyncio.create_task(self._run())
        return request

    async def _run(self) -> None:
        try:
            ours, theirs = socket.socketpair()
            with ours:
                with theirs:
                    self.process = _start_process(theirs)
                ours.setblocking(False)
                while True:
                    await self._send_next(self.process, ours)
        except Exception as error:
            log_failure(self._failure_event, error)
        self._end_process()
        self._task = None
        for request in self._pending:
            asyncio.get_running_loop().call_soon(self._answer, request, Refused(BROKEN))

    async def _send_next(self, process: "subprocess.Popen[bytes]", worker_socket: socket.socket) -> None:
        """One at a time, so that a request which has timed out is never begun."""
        while not self._pending:
            self._has_requests.clear()
            await self._has_requests.wait()
        request = next(iter(self._pending))
        self._stuck.set(max(STUCK_SECONDS, self._timeout), process.kill)
        await asyncio.get_running_loop().sock_sendall(worker_socket, framed(request.job))
        (length,) = LENGTH.unpack(await _receive(worker_socket, LENGTH.size))
        answer = pickle.loads(await _receive(worker_socket, length))
        self._stuck.clear()
        if isinstance(answer, RuntimeError):
            log_failure(self._failure_event, answer, **request.log_fields)
            answer = Refused(BROKEN)
        self._answer(request, answer)

    def _answer(self, request: _Request, answer: object) -> None:
        if request not in self._pending:
            return
        done, failed = self._pending[request]
        request.cancel()
        if isinstance(answer, Refused):
            failed(str(answer))
        else:
            done(answer)

    def _end_process(self) -> None:
        process, self.process = self.process, None
        self._stuck.clear()
        if process:
            process.kill()
            process.wait()


class BotWorker(_Worker):
    """Finds bots' moves. If its process is slow, busy or dead, the normal bot answers at once instead."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, MOVE_TIMEOUT, "thinking_failed")
        self.fallbacks = 0

    def __call__(
        self, game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]
    ) -> None:
        def fall_back(reason: str) -> None:
            self.fallbacks += 1
            done(game.choose("normal", view, legal, Random()))

        self._submit(partial(choose_move, game, level, view, legal), (done, fall_back), game=game.name)


class JobWorker(_Worker):
    """Implements `JobRunner`."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, JOB_TIMEOUT, "job_failed")

    def __call__(
        self, job: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[str], object]
    ) -> Timer | None:
        return self._submit(job, (done, failed))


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
