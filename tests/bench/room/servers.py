"""A server that the benchmark starts on loopback, measures, and ends."""

import asyncio
import json
import os
import re
import signal
import socket
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[3]
MAX_MEMORY = 6 << 30


class Reading(NamedTuple):
    at: float
    cpu: float
    """Seconds, of all its threads."""
    memory: int
    descriptors: int
    stolen: float
    """Seconds for which the host ran something else on this machine's cores, averaged over them."""
    stall: float | None = None
    """The longest since the reading before."""
    news: float | None = None
    """p99 of the wait to paint what someone else did, since the reading before."""
    tasks: int | None = None
    blocks: int | None = None
    """Python's live small allocations."""
    unreachable: int | None = None
    moves: int | None = None
    """Made at all tables since the server started."""


class ServerProcess:
    """Takes readings of a running server."""

    def __init__(self, process, port, probed):
        self.port = port
        self.metrics_port = None
        self._process = process
        self._probed = probed
        self._usage = psutil.Process(process.pid)

    async def read(self, command="watch"):
        probed = {}
        if self._probed:
            self._process.stdin.write(f"{command}\n".encode())
            probed = json.loads(await asyncio.wait_for(self._process.stdout.readline(), 30))
        if self.metrics_port:
            probed["moves"] = await self._moves()
        times, usage = self._usage.cpu_times(), self._usage
        cpu, stolen = times.user + times.system, getattr(psutil.cpu_times(), "steal", 0.0) / psutil.cpu_count()
        return Reading(perf_counter(), cpu, usage.memory_info().rss, usage.num_fds(), stolen, **probed)

    async def _moves(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.metrics_port)
        writer.write(b"GET /metrics HTTP/1.1\r\n\r\n")
        page = await reader.read()
        writer.close()
        return int(float(re.search(rb"^lastcall_moves_total (\S+)", page, re.MULTILINE)[1]))

    async def guard_memory(self):
        while self._usage.memory_info().rss < MAX_MEMORY:
            await asyncio.sleep(1)
        print(f"The server passed {MAX_MEMORY >> 30} GiB, and is stopped.", file=sys.stderr)
        self._process.kill()


@asynccontextmanager
async def started(*command, probed=False, variables=None, root=ROOT):
    """The command must print a line with `port N` once it listens."""
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            cwd=root,
            env={**os.environ, **(variables or {})},
        )
        guard = None
        try:
            line = await asyncio.wait_for(process.stdout.readline(), 60)
            if not (port := re.search(rb"port (\d+)", line)):
                raise RuntimeError("The server did not start.")
            server = ServerProcess(process, int(port[1]), probed)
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
async def last_call(*flags, root=ROOT):
    """The build in the folder `root`, under its own probe."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        metrics_port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="lastcall-bench-") as folder:
        places = ("--port", "0", "--data-dir", f"{folder}/data", "--keys-dir", f"{folder}/keys")
        command = (sys.executable, "-m", "tests.bench.room.probe", *places, "--metrics-port", metrics_port, *flags)
        async with started(*command, probed=True, variables={"PYTHONPATH": str(root)}, root=root) as server:
            server.metrics_port = metrics_port
            yield server
