"""People at terminals, over real SSH. They read no screen, which would saturate the driver: the window title
tells a player that it is their turn."""

import asyncio
import re
from array import array
from random import Random
from time import perf_counter

from server.ssh.asyncssh_patches import asyncssh
from tests.bench.room.probe import MARK

ENTER, DOWN, RIGHT, REMATCH = b"\r", b"\x1b[B", b"\x1b[C", b"r"
TIMEOUT = 20
AT_ONCE = 4
"""People logging in."""

_MARK = MARK.encode()
_TITLE = re.compile(rb"\x1b\]2;([^\x07]*)\x07")
_OVER_AFTER = 10
"""Seconds of silence, which mean that the game has ended."""


class ClientStats:
    """What a group of viewers has seen."""

    def __init__(self):
        self.first_frames = []
        self.sizes = array("I")
        self.answers = []
        self.lost = 0

    def reset(self):
        self.sizes, self.answers = array("I"), []


class Viewer(asyncssh.SSHClientSession):
    """One terminal, which counts the frames that it gets and times the answers to its keys."""

    def __init__(self, stats):
        self.stats = stats
        self.connection = self.channel = None
        self.recording = None
        """Set to a list to keep each frame, as `(time, bytes)`."""
        self.received = 0
        self.received_at = perf_counter()
        self.awaited = asyncio.Event()
        self.painted = asyncio.Event()
        self._answered = None

    def data_received(self, data, datatype):
        self.received_at = perf_counter()
        if data.find(_MARK) >= 0:
            data = data.replace(_MARK, b"")
            if self._answered and not self._answered.done():
                self._answered.set_result(self.received_at)
        if not data:
            return
        self.received += len(data)
        self.stats.sizes.append(len(data))
        if self.recording is not None:
            self.recording.append((self.received_at, data))
        if title := _TITLE.search(data):
            self.awaited.set() if b"Your turn" in title[1] else self.awaited.clear()
        if b"Rematch:" in data:  # Another has asked, and the countdown will leave no silence.
            self.channel.write(REMATCH)
        if self.received > 200:  # More than a terminal's set-up.
            self.painted.set()

    def connection_lost(self, exc):
        self.stats.lost += 1

    async def press(self, key):
        """A key that is never answered counts as `TIMEOUT`."""
        self._answered = asyncio.get_running_loop().create_future()
        pressed = perf_counter()
        self.channel.write(key)
        await asyncio.wait([self._answered], timeout=TIMEOUT)
        self.stats.answers.append(self._answered.result() - pressed if self._answered.done() else TIMEOUT)

    async def play(self, seed, think):
        """Mostly take the highlighted choice, and sometimes move to another first."""
        rng = Random(seed)
        while True:
            try:
                async with asyncio.timeout(_OVER_AFTER):
                    await self.awaited.wait()
            except TimeoutError:
                if perf_counter() - self.received_at > _OVER_AFTER:
                    self.channel.write(REMATCH)
                continue
            await asyncio.sleep(think * rng.uniform(0.4, 1.6))
            if self.awaited.is_set():
                await self.press(ENTER if rng.random() < 0.75 else RIGHT)


async def connect(port, name, **options):
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        known_hosts=None,
        agent_path=None,
        config=None,
        kex_algs=["curve25519-sha256", "curve25519-sha256@libssh.org"],
        encryption_algs=["aes128-gcm@openssh.com"],
        compression_algs=None,
        **options,
    )


async def open_viewer(port, stats, command, name, *, record=False):
    began, viewer = perf_counter(), Viewer(stats)
    viewer.recording = [] if record else None
    viewer.connection = await connect(port, name)
    viewer.channel, _ = await viewer.connection.create_session(
        lambda: viewer, command, term_type="xterm-256color", term_size=(80, 24), encoding=None
    )
    await asyncio.wait_for(viewer.painted.wait(), TIMEOUT)
    stats.first_frames.append(perf_counter() - began)
    return viewer


async def run_concurrently(count, arrival):
    """`arrival(0)` to `arrival(count - 1)`, and what they gave."""
    numbers, results = iter(range(count)), []

    async def take_turns():
        for number in numbers:
            results.append(await arrival(number))

    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
    return results


def drop(viewers):
    for viewer in viewers:
        viewer.connection.abort()
