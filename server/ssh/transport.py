"""One socket. Input is paced here, before anything decrypts or parses it, and none is ever dropped: a client that
sends too much is read later, and TCP makes it wait."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol, cast

from engine.rate_limit import TokenBucket
from server.ssh.context import ListenerContext

READ_BYTES = 2048  # At most 64 packets.
LIGHT_BYTES = 256  # A few key presses, which never queue.
LEAST_BURST = 32768  # A login fits, however low the rate is set.
KERNEL_BUFFER = 65536  # Left alone, Linux would keep megabytes of stale frames for a client that stalls.
PARTING_SECONDS = 2.0
PARTING_WIRES = 256

# Shared by every wire, since each read is copied out at once.
_inbox = memoryview(bytearray(READ_BYTES))


class TransportOwner(Protocol):
    """What a wire carries."""

    @property
    def logged_in(self) -> bool: ...

    def feed(self, data: bytes) -> int:
        """Gives what the input cost beyond its size, in bytes."""

    def caught_up(self) -> None: ...

    def cut_off(self) -> None: ...


class ThrottledTransport(asyncio.BufferedProtocol):
    __slots__ = (
        "_allowance",
        "_backed_up",
        "_hall",
        "_timer",
        "_transport",
        "_unread",
        "_welcome",
        "heard_at",
        "rider",
    )

    def __init__(self, hall: ListenerContext, welcome: Callable[["ThrottledTransport", str], None]) -> None:
        rate = hall.limits.input_bytes_per_second
        self._hall = hall
        self._welcome = welcome
        self._allowance = TokenBucket(monotonic, rate, max(rate, LEAST_BURST))
        self._transport: asyncio.Transport | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._unread = b""
        self._backed_up = False
        self.rider: TransportOwner | None = None
        self.heard_at = monotonic()

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport else 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport = cast(asyncio.Transport, transport)
        self._hall.wires[self] = None
        self._hall.counters.connections += 1
        try:
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, KERNEL_BUFFER)
            peer = tcp.getpeername()[0]
        except OSError:  # Gone already, as port scanners are.
            self.cut()
            return
        little = self._hall.limits.unsent_bytes // 16
        transport.set_write_buffer_limits(little, little)
        self._welcome(self, peer)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _inbox

    def buffer_updated(self, nbytes: int) -> None:
        assert self._transport
        self.heard_at = monotonic()
        self._hall.counters.bytes_received += nbytes
        self._unread += _inbox[:nbytes]
        if nbytes <= LIGHT_BYTES and self.rider and self.rider.logged_in:
            self._pass_on()
        else:
            self._transport.pause_reading()
            self._hall.turnstile.join(self._pass_on)

    def _pass_on(self) -> None:
        data, self._unread = self._unread, b""
        toll = self.rider.feed(data) if self.rider else 0
        if not self._transport or self._transport.is_closing():
            return
        if wait := self._allowance.spend(len(data) + toll):
            self._transport.pause_reading()
            self._timer = asyncio.get_running_loop().call_later(wait, self._read_on)
        else:
            self._read_on()

    def _read_on(self) -> None:
        self._timer = None
        if not self._transport or self._transport.is_closing():
            return
        # Requests breed replies, so a client that reads nothing is not read either.
        self._backed_up = self._transport.get_write_buffer_size() > 2 * self._hall.limits.unsent_bytes
        if self._backed_up:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def resume_writing(self) -> None:
        if self._backed_up:
            self._read_on()
        if self.rider:
            self.rider.caught_up()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self._hall.wires.pop(self, None)
        self._hall.parting.pop(self, None)
        if self._timer:
            self._timer.cancel()
            self._timer = None
        rider, self.rider = self.rider, None
        if rider:
            self._hall.turnstile.join(rider.cut_off)  # When a network fails, thousands go at once.

    def eof_received(self) -> None:
        """Left alone, the transport would wait for ever to send the rest to a client that does not read."""
        self.cut()

    def write(self, data: bytes) -> None:
        if self._transport and not self._transport.is_closing():
            self._hall.counters.bytes_sent += len(data)
            self._transport.write(data)

    def abort(self) -> None:
        """Part gently: closing a socket with input unread resets it, and the client would lose our last line."""
        self.rider = None
        parting = self._hall.parting
        if not self._transport or self._transport.is_closing() or self in parting:
            return
        with suppress(OSError):
            self._transport.write_eof()
        parting[self] = monotonic() + PARTING_SECONDS
        if len(parting) > PARTING_WIRES:
            next(iter(parting)).cut()

    def cut(self) -> None:
        self._hall.parting.pop(self, None)
        if self._transport:
            self._transport.abort()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        """asyncssh needs to know nothing of the socket."""
        return default
