"""The SSH listener."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_address
from time import monotonic

from engine.game import Refused
from server.addresses import plain_address
from server.handlers.channel import ChannelHandler, ClientChannel
from server.limits import Limits
from server.runtime.logs import log
from server.runtime.sockets import listen, raise_descriptor_limit
from server.ssh.algorithms import VERSION, ssh_options
from server.ssh.asyncssh_patches import asyncssh, plain_disconnect
from server.ssh.connection import ClientConnection, ConnectionRegistry
from server.ssh.connection_limits import ConnectionLimits
from server.ssh.context import ListenerContext
from server.ssh.counters import Counters
from server.ssh.proxy_protocol import ProxyHeader, ProxyHeaderReader
from server.ssh.transport import LINGERING_SOCKETS, ThrottledTransport, TransportPool

CLOSING_SECONDS = 2.0
# Sockets on their way out, the database, the log and the metrics port.
SPARE_DESCRIPTORS = LINGERING_SOCKETS + 128


class SshListener:
    """Accepts or refuses connections on one port, and enforces their timeouts."""

    def __init__(
        self,
        limits: Limits,
        host_keys: Sequence[asyncssh.SSHKey],
        *,
        refusal: Callable[[str, str | None], str | None],
        route: Callable[[ClientChannel], ChannelHandler],
        proxies: Sequence[IPv4Network | IPv6Network] = (),
    ) -> None:
        """`refusal(address, key)` gives a sentence if the client may not come in; `key` is None or has been verified.
        It is asked at login and again for each channel. `route` is called once for each shell or command.
        Connections from `proxies`, and no others, begin with a PROXY header."""
        limits = _within_descriptors(limits)
        self._context = ListenerContext(limits, ssh_options(host_keys), refusal, route, ConnectionLimits(limits))
        self._transports = TransportPool(limits, self._context.counters)
        self._registry = ConnectionRegistry()
        self._proxies = proxies
        self._awaiting_header: dict[ThrottledTransport, float] = {}
        """Each with the time at which it connected, oldest first."""
        self._server: asyncio.Server | None = None
        self._sweeper: asyncio.TimerHandle | None = None

    @property
    def channels(self) -> Collection[ClientChannel]:
        """The open channels, oldest first. A copy, so they can be closed in a loop over it."""
        return tuple(self._context.channels)

    @property
    def connections(self) -> int:
        return self._context.connection_limits.connections

    @property
    def logging_in(self) -> int:
        return self._context.connection_limits.logins

    @property
    def counters(self) -> Counters:
        return self._context.counters

    async def open(self, host: str, port: int, *, accept: bool = True) -> int:
        """Gives the port, which the system chooses if it is 0. Raises `Refused` if the port cannot be had."""
        self._server = await listen(
            lambda: ThrottledTransport(self._transports, self._accept), host, port, accept=accept
        )
        self._sweep()
        return int(self._server.sockets[0].getsockname()[1])

    async def start_accepting(self) -> None:
        """Let in those who have been waiting since `open` without `accept`."""
        assert self._server is not None
        await self._server.start_serving()

    async def close(self, reason: str) -> None:
        """Dismiss everyone, and wait a little for them to read why."""
        context = self._context
        deadline = monotonic() + CLOSING_SECONDS
        context.closing = reason
        if self._server:
            self._server.close()
        if self._sweeper:
            self._sweeper.cancel()
        try:
            for connection in list(self._registry.open):
                connection.close(reason)
            while self._transports.open and monotonic() < deadline:
                await asyncio.sleep(0.01)
        finally:
            # A few turns of the loop, in which each handler is closed.
            while self._transports.open or self._registry.open:
                self._transports.cut_all()
                await asyncio.sleep(0)
        await asyncio.sleep(0)

    def _accept(self, transport: ThrottledTransport, peer: str) -> None:
        address = plain_address(peer)
        if not any(ip_address(address) in network for network in self._proxies):
            self._admit(transport, address)
            return
        if len(self._awaiting_header) >= self._context.limits.logins:
            self._awaiting_header.pop(oldest := next(iter(self._awaiting_header)))
            oldest.cut()
        self._awaiting_header[transport] = monotonic()
        done, failed = partial(self._header_read, transport, address), partial(self._header_failed, transport, address)
        transport.owner = ProxyHeaderReader(done, failed)

    def _header_read(self, transport: ThrottledTransport, proxy: str, header: ProxyHeader, rest: bytes) -> int:
        self._awaiting_header.pop(transport, None)
        self._admit(transport, plain_address(header.client or proxy))
        return transport.owner.feed(rest) if rest and transport.owner else 0

    def _header_failed(self, transport: ThrottledTransport, proxy: str, reason: str | None) -> None:
        self._awaiting_header.pop(transport, None)
        if reason:
            self._refuse(transport, proxy, reason)

    def _admit(self, transport: ThrottledTransport, address: str) -> None:
        context = self._context
        try:
            if context.closing:
                raise Refused(context.closing)
            origin = context.connection_limits.origin_of(address)
            self._evict_slow_login()
            context.connection_limits.enter(origin)
        except Refused as refusal:
            self._refuse(transport, address, str(refusal))
        else:
            ClientConnection(context, self._registry, transport, address, origin)

    def _refuse(self, transport: ThrottledTransport, address: str, reason: str) -> None:
        """Said before any key exchange, so turning a flood away costs no cryptography."""
        self._context.refused(reason, address)
        transport.write(
            f"SSH-2.0-{VERSION}\r\n".encode() + plain_disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        )
        transport.abort()

    def _evict_slow_login(self) -> None:
        """Sockets that only sit there must not keep players out: when logins are full, a slow one gives way."""
        context = self._context
        if len(self._registry.unauthenticated) >= context.limits.logins:
            oldest = next(iter(self._registry.unauthenticated))
            if monotonic() - oldest.connected_at > context.limits.login_seconds / 12:
                context.counters.timeouts += 1
                oldest.end("Logging in took too long.")

    def _sweep(self) -> None:
        """One timer for everyone, so an idle connection costs almost nothing."""
        limits, now = self._context.limits, monotonic()
        pause = min(1.0, limits.login_seconds / 4, limits.idle_seconds / 4, limits.keepalive_seconds / 4)
        self._sweeper = asyncio.get_running_loop().call_later(pause, self._sweep)
        for connection in list(self._registry.open):
            connection.sweep(now)
        for transport, connected_at in list(self._awaiting_header.items()):
            if now - connected_at > limits.login_seconds / 12:
                transport.cut()
        self._transports.sweep(now)


def _within_descriptors(limits: Limits) -> Limits:
    """A client past the limit is refused in words, not by `accept` failing, and the database can still open files."""
    descriptors = raise_descriptor_limit(limits.connections + SPARE_DESCRIPTORS)
    connections = min(limits.connections, max(descriptors - SPARE_DESCRIPTORS, descriptors // 4))
    if connections < limits.connections:
        log("connections_limited", connections=connections, descriptors=descriptors)
    return replace(limits, connections=connections)
