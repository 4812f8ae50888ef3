"""The log: one line an event on stderr, written by a thread so that a stuck reader never stalls the games."""

import json
import logging
import os
import queue
import re
import select
import sys
import threading
import time
import traceback
from collections.abc import Mapping

__all__ = ["log", "log_failure", "start_logging"]

_LONGEST_VALUE = 500
_DEEPEST_TRACEBACK = 20
_WAITING_LINES = 2000
_BARE = re.compile(r"[A-Za-z0-9_.:/+@,-]+")

_logger = logging.getLogger("lastcall")


def start_logging() -> None:
    """Send our events, and other libraries' warnings and errors, to stderr. A second call changes nothing."""
    root = logging.getLogger()
    if any(isinstance(handler, _Stderr) for handler in root.handlers):
        return
    root.addHandler(_Stderr())
    _logger.setLevel(logging.INFO)
    logging.getLogger("asyncssh").setLevel(logging.CRITICAL + 1)
    logging.captureWarnings(True)


def log(event: str, /, **fields: object) -> None:
    """Fields that are None are left out."""
    _logger.info(_line(event, fields))


def log_failure(event: str, error: BaseException, /, **fields: object) -> None:
    _logger.error(f"{_line(event, fields)} {_failure(error)}")


def _line(event: str, fields: Mapping[str, object]) -> str:
    return " ".join(
        [_value(event), *(f"{name}={_value(value)}" for name, value in fields.items() if value is not None)]
    )


def _value(value: object, longest: int = _LONGEST_VALUE) -> str:
    text = str(value)
    if len(text) > longest:
        text = text[:longest] + "..."
    if _BARE.fullmatch(text):
        return text
    # JSON leaves C1 controls, line separators and direction marks alone unless it escapes every accent too.
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(character if character.isprintable() else json.dumps(character)[1:-1] for character in quoted)


def _failure(error: BaseException) -> str:
    """Places only: no local variables, which may hold a seed, and no source lines, which would be read from disk."""
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and len(causes) < 4:
        causes.append(cause)
        cause = cause.__cause__ or (None if cause.__suppress_context__ else cause.__context__)
    trace = "; after ".join([_places(error), *(f"{_summary(cause)} at {_places(cause)}" for cause in causes[1:])])
    return f"error={_value(_summary(error))} traceback={_value(trace, 8000)}"


def _summary(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:_LONGEST_VALUE]
    except Exception:
        return type(error).__name__


def _places(error: BaseException) -> str:
    frames = list(traceback.walk_tb(error.__traceback__))[-_DEEPEST_TRACEBACK:]
    return " > ".join(f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames)


class _Stderr(logging.Handler):
    """Queues log lines for a thread to write, and drops them when the queue is full."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[bytes] = queue.Queue(_WAITING_LINES)
        self._lost = 0
        try:
            # Our own copy: whoever redirects or closes stderr later cannot send the log into another file.
            self._descriptor = os.dup(sys.stderr.fileno())
        except (AttributeError, OSError, ValueError):
            self._descriptor = -1
        threading.Thread(target=self._write_lines, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        line = record.getMessage()
        if record.name != _logger.name:
            line = _line("library", {"name": record.name, "message": line})
            if record.exc_info and record.exc_info[1]:
                line += " " + _failure(record.exc_info[1])
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        gap = f"{stamp} log_lines_lost count={self._lost}\n" if self._lost else ""
        try:
            self._lines.put_nowait(f"{gap}{stamp} {line}\n".encode())
            self._lost = 0
        except queue.Full:
            self._lost += 1

    def flush(self) -> None:
        """`logging` calls this at exit. A reader that is stuck gets one second."""
        with self._lines.all_tasks_done:
            self._lines.all_tasks_done.wait_for(lambda: not self._lines.unfinished_tasks, timeout=1)

    def _write_lines(self) -> None:
        while True:
            rest = self._lines.get()
            while rest:
                try:
                    rest = rest[os.write(self._descriptor, rest) :]
                except BlockingIOError:
                    select.select([], [self._descriptor], [])
                except OSError:
                    break
            self._lines.task_done()
