"""The door: it listens, lets callers in or turns them away, keeps the time for them all, and closes."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from time import monotonic

from engine.game import Refused
from server.handlers.channel import ChannelHandler, ClientChannel
from server.limits import Limits
from server.runtime.logs import log
from server.ssh.algorithms import VERSION, ssh_options
from server.ssh.asyncssh_patches import asyncssh, plain_disconnect
from server.ssh.connection import ClientConnection
from server.ssh.connection_limits import ConnectionLimits, plain_address
from server.ssh.context import ListenerContext
from server.ssh.counters import Counters
from server.ssh.sockets import listen, raise_descriptor_limit
from server.ssh.transport import PARTING_WIRES, ThrottledTransport

CLOSING_SECONDS = 2.0
# Sockets on their way out, the database, the log and the metrics port.
SPARE_DESCRIPTORS = PARTING_WIRES + 128


class SshListener:
    """`refusal(address, key)` gives a sentence if the caller may not come in; `key` is None or has been verified.
    It is asked at login and again for each channel. `answer` is called once for each shell or command."""

    def __init__(
        self,
        limits: Limits,
        host_keys: Sequence[asyncssh.SSHKey],
        *,
        refusal: Callable[[str, str | None], str | None],
        route: Callable[[ClientChannel], ChannelHandler],
    ) -> None:
        limits = _within_descriptors(limits)
        self._hall = ListenerContext(limits, ssh_options(host_keys), refusal, route, ConnectionLimits(limits))
        self._server: asyncio.Server | None = None
        self._sweeper: asyncio.TimerHandle | None = None

    @property
    def channels(self) -> Collection[ClientChannel]:
        """The open links, oldest first. A copy, so they can be closed in a loop over it."""
        return tuple(self._hall.channels)

    @property
    def connections(self) -> int:
        return self._hall.admission.connections

    @property
    def logging_in(self) -> int:
        return self._hall.admission.logins

    @property
    def counters(self) -> Counters:
        return self._hall.counters

    async def open(self, host: str, port: int) -> int:
        """Gives the port, which the system chooses if it is 0. Raises `Refused` if the port cannot be had."""
        self._server = await listen(lambda: ThrottledTransport(self._hall, self._welcome), host, port)
        self._sweep()
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self, reason: str) -> None:
        """Dismiss everyone, and wait a little for them to read why."""
        hall = self._hall
        deadline = monotonic() + CLOSING_SECONDS
        hall.closing = reason
        if self._server:
            self._server.close()
        if self._sweeper:
            self._sweeper.cancel()
        try:
            for visit in list(hall.visits):
                visit.close(reason)
            while hall.wires and monotonic() < deadline:
                await asyncio.sleep(0.01)
        finally:
            while hall.wires or hall.visits:  # A few turns of the loop, in which each listener is hung up.
                for wire in list(hall.wires):
                    wire.cut()
                await asyncio.sleep(0)
        await asyncio.sleep(0)

    def _welcome(self, wire: ThrottledTransport, peer: str) -> None:
        hall = self._hall
        address = plain_address(peer)
        try:
            if hall.closing:
                raise Refused(hall.closing)
            origin = hall.admission.origin_of(address)
            self._make_way()
            hall.admission.enter(origin)
        except Refused as refusal:
            hall.refused(str(refusal), address)
            # Said before any key exchange, so turning a flood away costs no cryptography.
            goodbye = plain_disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, str(refusal))
            wire.write(f"SSH-2.0-{VERSION}\r\n".encode() + goodbye)
            wire.abort()
        else:
            ClientConnection(hall, wire, address, origin)

    def _make_way(self) -> None:
        """Sockets that only sit there must not keep players out: when logins are full, a slow one gives way."""
        hall = self._hall
        if len(hall.strangers) >= hall.limits.logins:
            oldest = next(iter(hall.strangers))
            if monotonic() - oldest.arrived_at > hall.limits.login_seconds / 12:
                hall.counters.timeouts += 1
                oldest.end("Logging in took too long.")

    def _sweep(self) -> None:
        """One timer for everyone, so an idle connection costs almost nothing."""
        hall, now = self._hall, monotonic()
        limits = hall.limits
        pause = min(1.0, limits.login_seconds / 4, limits.idle_seconds / 4, limits.keepalive_seconds / 4)
        self._sweeper = asyncio.get_running_loop().call_later(pause, self._sweep)
        for visit in list(hall.visits):
            visit.sweep(now)
        for wire in [wire for wire, deadline in hall.parting.items() if deadline < now]:
            wire.cut()


def _within_descriptors(limits: Limits) -> Limits:
    """A full room must be refused in words, not by `accept` failing, and the database must still open its files."""
    descriptors = raise_descriptor_limit(limits.connections + SPARE_DESCRIPTORS)
    connections = min(limits.connections, max(descriptors - SPARE_DESCRIPTORS, descriptors // 4))
    if connections < limits.connections:
        log("connections_limited", connections=connections, descriptors=descriptors)
    return replace(limits, connections=connections)
