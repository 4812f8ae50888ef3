"""Bots' long thoughts, in a worker process. If it is slow, busy or dead, the normal bot answers at once instead."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from random import Random
from typing import Any

from engine.game import AnyGame, Level
from engine.lobby.clock import Alarm, Clock
from engine.registry import GAMES
from server.logs import log_failure

PATIENCE = 2.0
_BACKLOG = 32


class Worker:
    def __init__(self, clock: Clock) -> None:
        self.fallbacks = 0
        self._clock = clock
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    def __call__(
        self, game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]
    ) -> None:
        loop, patience = asyncio.get_running_loop(), Alarm(self._clock)

        def fall_back() -> None:
            self.fallbacks += 1
            done(game.choose("normal", view, legal, Random()))

        def thought(future: "Future[Any]") -> None:
            self._waiting -= 1
            error = None if future.cancelled() else future.exception()
            if error:
                log_failure("thinking_failed", error, game=game.name)
                self.close()
            if patience.at is not None:
                patience.clear()
                fall_back() if error or future.cancelled() else done(future.result())

        def from_the_pool(future: "Future[Any]") -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(thought, future)

        if self._waiting >= _BACKLOG:
            fall_back()
            return
        try:
            # Started on first need, since most rooms' bots never think long.
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
            future = self._pool.submit(_think, game.name, level, view, tuple(legal))
        except (OSError, RuntimeError) as error:
            log_failure("thinking_failed", error, game=game.name)
            self.close()
            fall_back()
        else:
            self._waiting += 1
            patience.set(PATIENCE, fall_back)
            future.add_done_callback(from_the_pool)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)


def _think(game: str, level: Level, view: Any, legal: Sequence[Any]) -> Any:
    return GAMES[game].choose(level, view, legal, Random())


def _settle_in() -> None:
    """Give way to the server, leave Ctrl+C to it, and go when it goes, even by `kill -9`."""
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
