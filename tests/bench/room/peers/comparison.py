"""Measuring a peer: one viewer's key advances the recording, and everyone is repainted."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

from tests.bench.room.clients import ClientStats, drop, open_viewer, run_concurrently
from tests.bench.room.peers.recording import write_recording
from tests.bench.room.results import row_of
from tests.bench.room.servers import started

PEERS = {
    "floor": "floor",
    "widgets": "stock widgets",
    "careful": "stock widgets, careful",
    "textish": "textish, careful",
    "wish": "wish",
    "wish-prepared": "wish, prepared",
}
_HEAVY = ("widgets", "careful", "textish", "wish")
_HEAVY_VIEWERS = 20
"""More would saturate the core."""
_DEBIAN_GO = "/usr/share/gocode"
_PACKAGE = "tests.bench.room.peers"


class Unavailable(Exception):
    """A peer is not installed."""


def viewers_for(peer, spectators):
    return min(spectators, _HEAVY_VIEWERS) if peer in _HEAVY else spectators


async def measure(peer, frames, count, pace, options):
    """At `pace` updates a second, or as near as the peer can go: a key waits until all have seen the one before."""
    with tempfile.TemporaryDirectory(prefix="lastcall-bench-") as folder:
        recording, stats = Path(folder, "recording.json"), ClientStats()
        write_recording(*frames, recording)
        variables = {"GOMAXPROCS": "1", "TEXTUAL_COLOR_SYSTEM": "256"}
        async with started(*_command(peer, recording, options), variables=variables) as server:
            readings = [await server.read()]
            viewers = await run_concurrently(count, lambda n: open_viewer(server.port, stats, None, f"spectator{n}"))
            await asyncio.sleep(2)
            readings.append(await server.read())
            began, sizes, answers = process_time(), [], []
            while (pressed := perf_counter()) < readings[1].at + options.seconds:
                before = [viewer.received for viewer in viewers]
                presser = viewers[len(answers) % count]
                presser.channel.write(b"n")
                await asyncio.sleep(1 / pace)
                while perf_counter() < pressed + 10 and any(viewer.received_at < pressed for viewer in viewers):
                    await asyncio.sleep(0.01)
                if presser.received_at < pressed:
                    raise RuntimeError(f"{PEERS[peer]} painted nothing in answer to a key.")
                sizes += [viewer.received - had for viewer, had in zip(viewers, before, strict=True)]
                answers.append(presser.received_at - pressed)
            readings.append(await server.read())
            driver = process_time() - began
            drop(viewers)
    return row_of(PEERS[peer], "crowd", count, readings, stats.first_frames, sizes, answers, driver)


def _command(peer, recording, options):
    if peer == "floor":
        return sys.executable, "-m", f"{_PACKAGE}.floor", recording
    if peer in ("widgets", "careful"):
        return sys.executable, "-m", f"{_PACKAGE}.widgets", recording, "careful" if peer == "careful" else "every"
    if peer == "textish":
        if not options.textish_python:
            raise Unavailable("name a Python, 3.12 or newer, that has textish with --textish-python.")
        return options.textish_python, "-m", f"{_PACKAGE}.textish_server", recording
    if not shutil.which("go") or not Path(_DEBIAN_GO, "src/github.com/charmbracelet/wish").exists():
        raise Unavailable("it needs Debian's golang-go and golang-github-charmbracelet-wish-dev.")
    program = recording.with_name("wish")
    build = ["go", "build", "-o", program, Path(__file__).with_name("wish.go")]
    subprocess.run(build, env={**os.environ, "GO111MODULE": "off", "GOPATH": _DEBIAN_GO}, check=True)
    return program, recording, "prepared" if peer == "wish-prepared" else "styled"
