"""Numbered pieces of work, spread over processes that never outlive the caller's interest in them."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from engine.game import Refused

T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fan_out(work: Callable[[int], T], count: int, jobs: int) -> Generator[T, None, None]:
    """`work(0)` to `work(count - 1)`, in the order that they finish. Closing the generator ends the processes.

    The standard pools will not do: one waits for ever on a killed worker, the other cannot stop a busy one.
    """
    jobs = min(jobs, count)
    if jobs <= 1:
        yield from map(work, range(count))
        return
    context = multiprocessing.get_context("spawn")
    workers = []
    owed: dict[Connection, int] = {}
    try:
        # Workers inherit the ignored signal, so Ctrl+C, which goes to them all, is handled here alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for job in range(jobs):
                numbers = range(job, count, jobs)
                inbox, outbox = context.Pipe(duplex=False)
                worker = context.Process(target=_work_through, args=(work, numbers, outbox), daemon=True)
                worker.start()
                workers.append(worker)
                outbox.close()
                owed[inbox] = len(numbers)
        except OSError as error:
            raise Refused(f"{jobs} processes cannot be started: {error.strerror}. Ask for fewer jobs.") from None
        finally:
            signal.signal(signal.SIGINT, handler)
        while busy := [inbox for inbox in owed if owed[inbox]]:
            ready = wait(busy)
            for inbox in (inbox for inbox in busy if inbox in ready):
                try:
                    result = inbox.recv()
                except (EOFError, OSError):
                    raise Refused("A worker process stopped before it had finished.") from None
                owed[inbox] -= 1
                yield result
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
        for inbox in owed:
            inbox.close()


def _work_through(work: Callable[[int], object], numbers: range, outbox: Connection) -> None:
    with suppress(BrokenPipeError):  # The parent was killed, and nobody wants the rest.
        for number in numbers:
            outbox.send(work(number))
