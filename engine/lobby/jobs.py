"""Work that is too long for the event loop. Everyone who asks for the same work shares one run of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from engine.lobby.clock import Timer
from engine.lobby.context import LobbyContext

T = TypeVar("T")

RESULTS_KEPT = 64


@dataclass(slots=True, eq=False)
class _Run:
    waiters: "dict[Waiter, None]" = field(default_factory=dict)
    queued: Timer | None = None


@dataclass(slots=True, eq=False)
class Waiter:
    """One caller's `done` and `failed`, of which at most one is called, and neither once it is cancelled."""

    callbacks: tuple[Callable[[Any], object], Callable[[str], object]] | None
    withdraw: "Callable[[Waiter], None] | None" = None

    def cancel(self) -> None:
        withdraw, self.withdraw, self.callbacks = self.withdraw, None, None
        if withdraw:
            withdraw(self)

    def call(self, context: LobbyContext, result: object, reason: str | None) -> None:
        """One caller's fault does not keep the result from the others."""
        if self.callbacks is None:
            return
        (done, failed), self.callbacks = self.callbacks, None
        try:
            if reason is None:
                done(result)
            else:
                failed(reason)
        except Exception as error:
            context.report("viewer_failed", error)


class SharedJobs:
    """Runs jobs through the context's runner, once for each key, and keeps the latest results."""

    def __init__(self, context: LobbyContext) -> None:
        self._context = context
        self._runs: dict[Hashable, _Run] = {}
        self._results: dict[Hashable, object] = {}
        """The least recently asked for first."""

    def run(
        self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object], key: Hashable = None
    ) -> Timer:
        """See `Session.run_job`."""
        waiter = Waiter((done, failed))
        if key in self._results:
            self._results[key] = result = self._results.pop(key)
            waiter.call(self._context, result, None)
            return waiter
        name = object() if key is None else key
        is_first = name not in self._runs
        run = self._runs.setdefault(name, _Run())
        run.waiters[waiter], waiter.withdraw = None, partial(self._withdraw, name)
        if is_first:
            finished = partial(self._finish, name, key)
            queued = self._context.run_job(job, partial(finished, None), partial(finished, result=None))
            run.queued = queued if name in self._runs else None
        return waiter

    def _withdraw(self, name: Hashable, waiter: Waiter) -> None:
        run = self._runs[name]
        del run.waiters[waiter]
        if not run.waiters:
            del self._runs[name]
            if run.queued:
                run.queued.cancel()

    def _finish(self, name: Hashable, key: Hashable, reason: str | None, result: object) -> None:
        waiters = self._runs.pop(name).waiters
        if key is not None and reason is None:
            self._results[key] = result
            if len(self._results) > RESULTS_KEPT:
                del self._results[next(iter(self._results))]
        for waiter in waiters:
            waiter.withdraw = None
        for waiter in waiters:
            waiter.call(self._context, result, reason)
