"""One socket. Input is paced here, before anything decrypts or parses it, and none is ever dropped: a client that
sends too much is read later, and TCP makes it wait."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol, cast

from engine.rate_limit import TokenBucket
from server.limits import Limits
from server.ssh.counters import Counters
from server.ssh.input_queue import CostlyInputQueue

READ_BYTES = 2048  # At most 64 packets.
LIGHT_BYTES = 256  # A few key presses, which never queue.
LEAST_BURST = 32768  # A login fits, however low the rate is set.
KERNEL_BUFFER = 65536  # Left alone, Linux would keep megabytes of stale frames for a client that stalls.
LINGER_SECONDS = 2.0
LINGERING_SOCKETS = 256

# Shared by every transport, since each read is copied out at once.
_read_buffer = memoryview(bytearray(READ_BYTES))


class TransportOwner(Protocol):
    """The SSH connection that a transport carries."""

    @property
    def logged_in(self) -> bool: ...

    def feed(self, data: bytes) -> int:
        """Gives what the input cost beyond its size, in bytes."""

    def output_drained(self) -> None: ...

    def transport_lost(self) -> None: ...


class ThrottledTransport(asyncio.BufferedProtocol):
    """One TCP socket, whose input is read no faster than its rate limit."""

    __slots__ = (
        "_accept",
        "_backed_up",
        "_gathered",
        "_pool",
        "_rate_limit",
        "_timer",
        "_transport",
        "_unread",
        "owner",
        "received_at",
    )

    def __init__(self, pool: "TransportPool", accept: Callable[["ThrottledTransport", str], None]) -> None:
        rate = pool.limits.input_bytes_per_second
        self._pool = pool
        self._accept = accept
        self._rate_limit = TokenBucket(monotonic, rate, max(rate, LEAST_BURST))
        self._transport: asyncio.Transport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._unread = b""
        self._backed_up = False
        self._gathered: bytes | None = None
        self.owner: TransportOwner | None = None
        self.received_at = monotonic()

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport else 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport = cast(asyncio.Transport, transport)
        self._pool.open[self] = None
        self._pool.counters.connections += 1
        try:
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, KERNEL_BUFFER)
            peer = tcp.getpeername()[0]
        except OSError:  # Gone already, as port scanners are.
            self.cut()
            return
        high_water = self._pool.limits.unsent_bytes // 16
        transport.set_write_buffer_limits(high_water, high_water)
        self._accept(self, peer)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        assert self._transport
        self.received_at = monotonic()
        self._pool.counters.bytes_received += nbytes
        self._unread += _read_buffer[:nbytes]
        if nbytes <= LIGHT_BYTES and self.owner and self.owner.logged_in:
            self._deliver()
        else:
            self._transport.pause_reading()
            self._pool.queue.add(self._deliver)

    def _deliver(self) -> None:
        data, self._unread = self._unread, b""
        cost = self.owner.feed(data) if self.owner else 0
        if not self._transport or self._transport.is_closing():
            return
        if wait := self._rate_limit.spend(len(data) + cost):
            self._transport.pause_reading()
            self._timer = asyncio.get_running_loop().call_later(wait, self._resume_reading)
        else:
            self._resume_reading()

    def _resume_reading(self) -> None:
        self._timer = None
        if not self._transport or self._transport.is_closing():
            return
        # Requests breed replies, so a client that reads nothing is not read either.
        self._backed_up = self._transport.get_write_buffer_size() > 2 * self._pool.limits.unsent_bytes
        if self._backed_up:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def resume_writing(self) -> None:
        if self._backed_up:
            self._resume_reading()
        if self.owner:
            self.owner.output_drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self._pool.open.pop(self, None)
        self._pool.lingering.pop(self, None)
        if self._timer:
            self._timer.cancel()
            self._timer = None
        owner, self.owner = self.owner, None
        if owner:
            self._pool.queue.add(owner.transport_lost)  # When a network fails, thousands go at once.

    def eof_received(self) -> None:
        """Left alone, the transport would wait for ever to send the rest to a client that does not read."""
        self.cut()

    def write(self, data: bytes) -> None:
        if self._gathered is not None:
            self._gathered += data
        elif self._transport and not self._transport.is_closing():
            self._pool.counters.bytes_sent += len(data)
            self._transport.write(data)

    def write_together(self, writes: Callable[[], object]) -> None:
        """All that the call writes goes out in one piece, since a write costs more than the packets in it."""
        self._gathered = b""
        try:
            writes()
        finally:
            self._write_gathered()

    def _write_gathered(self) -> None:
        data, self._gathered = self._gathered, None
        if data:
            self.write(data)

    def abort(self) -> None:
        """Linger, since closing a socket with input unread resets it and the client would lose our last line."""
        self._write_gathered()
        self.owner = None
        lingering = self._pool.lingering
        if not self._transport or self._transport.is_closing() or self in lingering:
            return
        with suppress(OSError):
            self._transport.write_eof()
        lingering[self] = monotonic() + LINGER_SECONDS
        if len(lingering) > LINGERING_SOCKETS:
            next(iter(lingering)).cut()

    def cut(self) -> None:
        self._pool.lingering.pop(self, None)
        if self._transport:
            self._transport.abort()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        """asyncssh needs to know nothing of the socket."""
        return default


class TransportPool:
    """Every socket of one listener, and the queue that their costly input shares."""

    def __init__(self, limits: Limits, counters: Counters) -> None:
        self.limits = limits
        self.counters = counters
        self.queue = CostlyInputQueue()
        self.open: dict[ThrottledTransport, None] = {}
        self.lingering: dict[ThrottledTransport, float] = {}
        """Those that have nothing more to send, oldest first, and when to stop waiting for the client to close."""

    def sweep(self, now: float) -> None:
        for transport in [transport for transport, deadline in self.lingering.items() if deadline < now]:
            transport.cut()

    def cut_all(self) -> None:
        for transport in list(self.open):
            transport.cut()
