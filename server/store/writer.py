"""The one thread that writes. It commits whatever has queued up, and wakes the event loop once for all of it."""

import asyncio
import sqlite3
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from engine.game import Refused
from server.runtime.logs import log
from server.store.batch import Write, commit, may_pass, nothing
from server.store.data_dir import DataDir

CLOSING_SECONDS = 2.0
_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 0.5
_LARGEST_BATCH = 2000
_REPORTS_A_TURN = 32
"""After a slow commit hundreds of moves are ready at once, and showing them all would stall the loop."""


class Writer:
    """Commits queued writes in batches on its own thread, and retries them while the disk fails."""

    def __init__(self, folder: DataDir) -> None:
        self.failing = False
        self.watchers: list[Callable[[bool], object]] = []
        self._data_dir = folder
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Write] = SimpleQueue()
        self._pending = 0
        self._reports: deque[Callable[[], object]] = deque()
        self._stopping = threading.Event()
        self._stopped: asyncio.Future[None] = self._loop.create_future()
        # A daemon, so that a disk that never answers cannot keep the process alive.
        threading.Thread(target=self._run, name="store", daemon=True).start()

    # On the event loop.

    def submit(self, write: Write) -> None:
        if self._stopping.is_set():
            log("store_write_after_close", write=write.change.__name__)
            return
        self._pending += 1
        self._queue.put(write)

    async def flush(self) -> None:
        if not self._pending:
            return
        reached: asyncio.Future[None] = self._loop.create_future()
        if not self._stopping.is_set():
            self.submit(Write(nothing, (), lambda: reached.set_result(None)))
        await asyncio.wait((reached, self._stopped), return_when=asyncio.FIRST_COMPLETED)
        if not reached.done():
            raise Refused("The store was closed before everything was written.")

    async def close(self) -> None:
        if self._stopping.is_set():
            return
        deadline = self._loop.time() + CLOSING_SECONDS
        try:
            async with asyncio.timeout_at(deadline):
                while self._pending:  # A callback may queue another write.
                    await self.flush()
        except (TimeoutError, Refused):
            log("store_closed_with_writes_unsaved")
        finally:
            self._stopping.set()
            self._queue.put(Write(nothing, (), None))
        await asyncio.wait((self._stopped,), timeout=max(deadline - self._loop.time(), _LONGEST_PAUSE))

    def _take_reports(self, reports: Sequence[Callable[[], object]]) -> None:
        is_idle = not self._reports
        self._reports += reports
        if is_idle:
            self._run_reports()

    def _run_reports(self) -> None:
        for _ in range(min(len(self._reports), _REPORTS_A_TURN)):
            self._reports.popleft()()
        if self._reports:
            self._loop.call_soon(self._run_reports)

    def _committed(self, write: Write, result: Any) -> None:
        self._pending -= 1
        if self.failing and write.change is not nothing:
            self._announce(None)
        if write.done is not None:
            _call(write.done, *(() if result is None else (result,)))

    def _rejected(self, write: Write, cause: str) -> None:
        """Its `done` is never called: that would show somebody a thing that is not on disk."""
        self._pending -= 1
        if self.failing:
            self._announce(None)
        log("store_write_rejected", write=write.change.__name__, cause=cause)
        if write.lost is not None:
            _call(write.lost)

    def _announce(self, trouble: str | None) -> None:
        if self.failing != (trouble is not None):
            self.failing = trouble is not None
            for watcher in self.watchers:
                _call(watcher, self.failing)
            if self.failing:
                log("store_failing", cause=trouble)
            else:
                log("store_recovered")

    # On the thread.

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                self._write(self._next_batch())  # Held by no name here, so its callbacks' tables can be freed.
        finally:
            self._data_dir.close()
            self._tell(partial(self._stopped.set_result, None))

    def _next_batch(self) -> list[Write]:
        first = self._queue.get()
        return [first, *(self._queue.get() for _ in range(min(self._queue.qsize(), _LARGEST_BATCH - 1)))]

    def _write(self, batch: Sequence[Write]) -> None:
        pause = _FIRST_PAUSE
        while not self._stopping.is_set():
            try:
                results = commit(self._data_dir.writing, batch)
            except Exception as error:
                if may_pass(error):
                    self._tell(partial(self._announce, _describe(error)))
                    self._stopping.wait(pause)
                    pause = min(2 * pause, _LONGEST_PAUSE)
                    continue
                if len(batch) == 1:
                    self._tell(partial(self._rejected, batch[0], _describe(error)))
                else:  # Halving finds the write at fault in few commits.
                    self._write(batch[: len(batch) // 2])
                    self._write(batch[len(batch) // 2 :])
            else:
                self._tell(*[partial(self._committed, *one) for one in zip(batch, results, strict=True)])
            return

    def _tell(self, *reports: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has closed, and nobody is left to tell.
            self._loop.call_soon_threadsafe(self._take_reports, reports)


def _call(callback: Callable[..., object], *arguments: object) -> None:
    try:
        callback(*arguments)
    except Exception as error:
        log("store_callback_failed", cause=_describe(error))


def _describe(error: Exception) -> str:
    """Only SQLite's messages are quoted. Any other might hold a record, and so a live seed."""
    if isinstance(error, sqlite3.Error):
        return f"{getattr(error, 'sqlite_errorname', type(error).__name__)}: {error}"
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    places = (f"{Path(frame.f_code.co_filename).name}:{line} {frame.f_code.co_name}" for frame, line in frames)
    return f"{type(error).__name__} at {' < '.join(places)}"
