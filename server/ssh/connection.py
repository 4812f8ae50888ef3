"""One SSH connection: who logs in on it, which channels it may open, and how long it may stay."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from engine.game import Refused
from server.runtime.logs import log, log_failure
from server.ssh.asyncssh_patches import LONGEST_NAME, ConnectionCallbacks, PatchedChannel, PatchedConnection, asyncssh
from server.ssh.channel import ChannelSession
from server.ssh.client_keys import NO_KEY, explain
from server.ssh.connection_limits import Origin
from server.ssh.context import ListenerContext
from server.ssh.transport import ThrottledTransport

UNANSWERED_KEEPALIVES = 2
CLIENT_CLOSE_SECONDS = 0.1
_CLIENTS_THAT_PRINT_METHODS = ("SSH-2.0-OpenSSH", "SSH-2.0-PuTTY")


class ClientConnection(ConnectionCallbacks):
    """Logs one client in, opens its channels, and ends it when it is slow or silent."""

    def __init__(
        self,
        context: ListenerContext,
        registry: "ConnectionRegistry",
        transport: ThrottledTransport,
        address: str,
        origin: Origin,
    ) -> None:
        self._context = context
        self._registry = registry
        self.address = address
        self.key: str | None = None
        self.key_problem = ""
        """Why the first key that could not be used was declined."""
        self.logged_in = False
        self.connected_at = self._busy_at = self._pinged_at = monotonic()
        self._transport = transport
        self._origin = origin
        self._sessions: list[ChannelSession] = []
        self._had_session = False
        self._unanswered = 0
        self._key_refusal: tuple[str, str] | None = None
        self._registry.open[self] = self._registry.unauthenticated[self] = None
        transport.owner = self
        self._ssh = PatchedConnection(context.options, self, transport)

    @property
    def username(self) -> str:
        return self._ssh.login_name.decode(errors="replace")[:LONGEST_NAME]

    @property
    def unsent(self) -> int:
        return self._transport.unsent + self._ssh.held_bytes

    def write_together(self, writes: Callable[[], object]) -> None:
        self._transport.write_together(writes)

    def feed(self, data: bytes) -> int:
        if self in self._registry.open:
            self._ssh.data_received(data)
        input_cost, self._ssh.input_cost = self._ssh.input_cost, 0
        return input_cost

    def output_drained(self) -> None:
        for session in self._sessions:
            session.resume_writing()

    def rekeyed(self) -> None:
        self.output_drained()

    def transport_lost(self) -> None:
        self._ssh.abort()

    def end(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self._ssh.disconnect(code, reason)
        self._leave()

    def close(self, reason: str) -> None:
        """The server is stopping."""
        for session in list(self._sessions):
            session.dismiss(reason)
        if not any(session.started for session in self._sessions):
            self.end(reason)

    def sweep(self, now: float) -> None:
        limits = self._context.limits
        for session in self._sessions[:]:
            session.sweep(now)
            if session.started:
                self._busy_at = now
        if now - self._busy_at > limits.login_seconds:
            self._context.counters.timeouts += 1
            self.end("Nothing is running on this connection." if self.logged_in else "Logging in took too long.")
        elif self.logged_in and now - max(self._transport.received_at, self._pinged_at) >= limits.keepalive_seconds:
            # Counted, not timed, so that a pause of our own never looks like everybody's silence.
            self._unanswered = 0 if self._transport.received_at > self._pinged_at else self._unanswered + 1
            self._pinged_at = now
            if self._unanswered < UNANSWERED_KEEPALIVES:
                self._ssh.send_keepalive()
            else:
                self._context.counters.timeouts += 1
                self._transport.cut()

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def key_proved(self, fingerprint: str) -> bool:
        reason = self._context.refusal_reason(self.address, fingerprint)
        if reason is None:
            self.key = fingerprint
            return True
        # The client may hold another key that is allowed, so the login goes on. It may also give up without asking
        # to be a guest, so it is told why now.
        self._key_refusal = (reason, fingerprint)
        self._ssh.send_auth_banner(f"{reason} (Your key is {fingerprint}.)\r\n")
        return False

    def key_declined(self, problem: str) -> None:
        if not self.key_problem:
            self.key_problem = problem
            if not self._prints_methods:  # The others are told only if no later key gets them in.
                self._ssh.send_auth_banner(f"{explain(problem)}.\r\n")

    def method_declined(self) -> None:
        self._ssh.send_auth_banner(
            "This room takes no password. Use an SSH key, or keyboard-interactive as a guest.\r\n"
        )

    def login_hint(self) -> str:
        """A client that has no method left goes without a word, so there is no moment for a banner, and one sent
        ahead would be shown to everybody. But it prints the last list of methods, and ignores unknown ones."""
        if not self._prints_methods or self._key_refusal:
            return ""
        if self.key_problem:
            return explain(self.key_problem)
        return (self._context.refusal_reason(self.address, None) or NO_KEY).replace(",", "")

    @property
    def _prints_methods(self) -> bool:
        return str(self._ssh.get_extra_info("client_version")).startswith(_CLIENTS_THAT_PRINT_METHODS)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """True lets a guest in with no questions. Someone whose key was refused does not come in as a guest."""
        self.key = None
        if self.key_problem and self._prints_methods:
            self._ssh.send_auth_banner(f"{explain(self.key_problem)}.\r\n")
        if self._key_refusal:
            reason = self._key_refusal[0]
        elif refusal := self._context.refusal_reason(self.address, None):
            reason = refusal
            self._context.refused(reason, self.address)
            self._ssh.send_auth_banner(reason + "\r\n")  # Dropbear does not show why it was disconnected.
        else:
            return True
        self.end(reason, asyncssh.DISC_HOST_NOT_ALLOWED_TO_CONNECT)
        return False

    def auth_completed(self) -> None:
        if self in self._registry.unauthenticated:
            del self._registry.unauthenticated[self]
            self._context.connection_limits.end_login(self._origin)
            self._context.counters.logins += 1
            self.logged_in = True
            self._key_refusal = None
            self._busy_at = monotonic()

    def session_requested(self) -> tuple[PatchedChannel, ChannelSession]:
        limits = self._context.limits
        try:
            if len(self._sessions) >= limits.channels:
                raise Refused(f"This connection has as many channels as it may: {limits.channels}.")
            if self.unsent > limits.unsent_bytes:
                raise Refused("This connection has too much unread output.")
            if self._had_session:
                self._origin.arrive()
        except Refused as refusal:
            self._context.refused(str(refusal), self.address, self.key)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, str(refusal)) from None
        channel = PatchedChannel(self._ssh)
        self._had_session = True
        self._sessions.append(ChannelSession(self._context, self, channel))
        return channel, self._sessions[-1]

    def remove_session(self, session: ChannelSession) -> None:
        self._sessions.remove(session)
        if session.started:
            self._busy_at = monotonic()
        if self._context.closing and not any(other.started for other in self._sessions):
            # Most clients now close by themselves. PuTTY reports an error, in place of our status, if we are first.
            asyncio.get_running_loop().call_later(CLIENT_CLOSE_SECONDS, self._ssh.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        self._sessions.clear()
        self._transport.owner = None
        if exc and not isinstance(exc, asyncssh.ConnectionLost) and self._context.log_lines.take():
            if isinstance(exc, asyncssh.Error):
                log("ssh_error", address=self.address, problem=exc.reason)
            else:
                log_failure("ssh_error", exc, address=self.address)
        self._ssh.break_cycles(exc)

    def _leave(self) -> None:
        context = self._context
        if self in self._registry.unauthenticated:
            del self._registry.unauthenticated[self]
            context.connection_limits.end_login(self._origin)
        if self in self._registry.open:
            del self._registry.open[self]
            context.connection_limits.leave(self._origin)
            if self._key_refusal:
                context.refused(self._key_refusal[0], self.address, self._key_refusal[1])


@dataclass(slots=True)
class ConnectionRegistry:
    """One listener's connections, oldest first. Each adds and removes itself."""

    open: dict[ClientConnection, None] = field(default_factory=dict)
    unauthenticated: dict[ClientConnection, None] = field(default_factory=dict)
