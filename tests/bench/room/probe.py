"""`lastcall serve`, with three instruments attached. Everything else is as an operator runs it.

- The frame that answers a viewer's own key ends in `MARK`, so that no other frame is taken for the answer.
- Other news is timed from when a viewer's page gets it until it is painted.
- Each line on stdin is answered on stdout with the longest stall since the last. `watch` keeps the ticker that
  finds stalls going, `rest` stops it, since it would count as idle CPU, and `collect` counts what is left in cycles.

`--against` runs each build under its own copy of this file, so the mark, the commands and the answers must not change.
"""

import asyncio
import faulthandler
import gc
import json
import os
import signal
import sys
from time import perf_counter

from tests.bench.room.results import percentile

MARK = "\x1b[0n"
TICK = 0.005


_waits = []


def watch_frames():
    from server.handlers.tui import TuiHandler
    from tui.app import LastCallApp
    from tui.connection import PaintPriority

    changed, send_frame = LastCallApp.changed, TuiHandler.send_frame

    def changed_and_noted(app, priority):
        handler = app._terminal
        if priority is PaintPriority.OWN:
            handler.answering = True
        elif handler.stale_since is None and priority is not PaintPriority.TIME:
            handler.stale_since = perf_counter()
        changed(app, priority)

    def send_marked(handler, frame, **extras):
        if handler.stale_since:
            _waits.append(perf_counter() - handler.stale_since)
        send_frame(handler, frame + MARK if handler.answering else frame, **extras)
        handler.answering, handler.stale_since = False, None

    LastCallApp.changed, TuiHandler.send_frame = changed_and_noted, send_marked
    TuiHandler.answering, TuiHandler.stale_since = False, None


class StallMonitor:
    """Times how late a short timer fires, and answers the commands on stdin."""

    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._longest = self._due = 0.0
        self._timer = None
        self._loop.add_reader(0, self._answer)

    def _tick(self):
        now = perf_counter()
        self._longest = max(self._longest, now - self._due)
        self._due, self._timer = now + TICK, self._loop.call_later(TICK, self._tick)

    def _answer(self):
        command = os.read(0, 100)
        if not command:  # The benchmark has gone.
            os._exit(1)
        if self._timer:
            self._timer.cancel()
            self._longest = max(self._longest, perf_counter() - self._due)
        reading = {"stall": self._longest}
        reading["news"] = percentile(_waits, 0.99)
        _waits.clear()
        if command != b"watch\n":  # These take long enough to be a stall themselves.
            reading |= {"tasks": len(asyncio.all_tasks()), "blocks": sys.getallocatedblocks()}
        if command == b"collect\n":
            reading["unreachable"] = gc.collect()
        print(json.dumps(reading), flush=True)
        self._longest, self._due, self._timer = 0.0, perf_counter(), None
        if command == b"watch\n":
            self._tick()


def main():
    from server import cli
    from server.cli import server_process

    serve = server_process.serve

    async def serve_watched(config, **options):
        StallMonitor()
        await serve(config, **options)

    faulthandler.register(signal.SIGUSR1)
    watch_frames()
    server_process.serve = serve_watched
    return cli.main(["serve", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
