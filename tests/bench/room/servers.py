"""A server that the benchmark starts on loopback, weighs, and ends."""

import asyncio
import json
import os
import re
import signal
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[3]
MOST_MEMORY = 6 << 30


class Reading(NamedTuple):
    at: float
    cpu: float
    """Seconds, of all its threads."""
    memory: int
    descriptors: int
    stall: float | None = None
    """The longest since the reading before."""
    news: float | None = None
    """p99 of the wait to paint what someone else did, since the reading before."""
    tasks: int | None = None
    blocks: int | None = None
    """Python's live small allocations."""
    unreachable: int | None = None


class Server:
    def __init__(self, process, port, probed):
        self.port = port
        self._process = process
        self._probed = probed
        self._usage = psutil.Process(process.pid)

    async def read(self, order="watch"):
        probed = {}
        if self._probed:
            self._process.stdin.write(f"{order}\n".encode())
            probed = json.loads(await asyncio.wait_for(self._process.stdout.readline(), 30))
        times, usage = self._usage.cpu_times(), self._usage
        return Reading(perf_counter(), times.user + times.system, usage.memory_info().rss, usage.num_fds(), **probed)

    async def guard_memory(self):
        while self._usage.memory_info().rss < MOST_MEMORY:
            await asyncio.sleep(1)
        print(f"The server passed {MOST_MEMORY >> 30} GiB, and is stopped.", file=sys.stderr)
        self._process.kill()


@asynccontextmanager
async def started(*command, probed=False, variables=None):
    """The command must print a line with `port N` once it listens."""
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            cwd=ROOT,
            env={**os.environ, **(variables or {})},
        )
        guard = None
        try:
            line = await asyncio.wait_for(process.stdout.readline(), 60)
            if not (port := re.search(rb"port (\d+)", line)):
                raise RuntimeError("The server did not start.")
            server = Server(process, int(port[1]), probed)
            guard = asyncio.create_task(server.guard_memory())
            yield server
            log.seek(0)
            if failures := [line for line in log.read().decode().splitlines() if "_failed " in line]:
                raise RuntimeError(f"The server logged {len(failures)} failures. The first: {failures[0]}")
        except BaseException:
            if probed and process.returncode is None:
                process.send_signal(signal.SIGUSR1)  # It logs where it is, in case it is stuck.
                await asyncio.sleep(1)
            log.seek(0)
            print("The end of the server's log:", log.read().decode()[-6000:], sep="\n", file=sys.stderr)
            raise
        finally:
            if guard:
                guard.cancel()
            if process.returncode is None:
                process.kill()
            await process.wait()


@asynccontextmanager
async def last_call(*flags):
    with tempfile.TemporaryDirectory(prefix="lastcall-bench-") as folder:
        places = ("--port", "0", "--data-dir", f"{folder}/data", "--keys-dir", f"{folder}/keys")
        async with started(sys.executable, "-m", "tests.bench.room.probe", *places, *flags, probed=True) as server:
            yield server
