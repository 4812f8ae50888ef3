"""What all of a door's connections share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING

from engine.rate_limit import TokenBucket
from server.handlers.channel import ChannelHandler, ClientChannel
from server.limits import Limits
from server.runtime.logs import log, log_failure
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.connection_limits import ConnectionLimits
from server.ssh.counters import Counters
from server.ssh.input_queue import CostlyInputQueue

if TYPE_CHECKING:
    from server.ssh.connection import ClientConnection
    from server.ssh.transport import ThrottledTransport

APOLOGY = "Something went wrong on our side. Please connect again."


@dataclass(slots=True)
class ListenerContext:
    limits: Limits
    options: asyncssh.SSHServerConnectionOptions
    refusal: Callable[[str, str | None], str | None]
    route: Callable[[ClientChannel], ChannelHandler]
    admission: ConnectionLimits
    closing: str | None = None
    """Why the door is closing, once it is."""
    counters: Counters = field(default_factory=Counters)
    turnstile: CostlyInputQueue = field(default_factory=CostlyInputQueue)
    # Dictionaries, for their order: the oldest comes first.
    wires: dict["ThrottledTransport", None] = field(default_factory=dict)
    parting: dict["ThrottledTransport", float] = field(default_factory=dict)
    """Wires that have said their last, and when to stop waiting for the client to close."""
    visits: dict["ClientConnection", None] = field(default_factory=dict)
    strangers: dict["ClientConnection", None] = field(default_factory=dict)
    channels: dict[ClientChannel, None] = field(default_factory=dict)
    log_lines: TokenBucket = field(default_factory=lambda: TokenBucket(monotonic, per_second=1, burst=30))
    """For what a stranger can cause at will, so that nobody can fill the disk. The counters miss nothing."""

    def objection(self, address: str, key: str | None) -> str | None:
        """Why this caller may not come in. If that cannot be told, they may not."""
        try:
            return self.closing or self.refusal(address, key)
        except Exception as error:
            self.failed(error, address, key)
            return APOLOGY

    def refused(self, reason: str, address: str, key: str | None = None) -> None:
        self.counters.refusals += 1
        if self.log_lines.take():
            log("refused", address=address, key=key, reason=reason)

    def failed(self, error: Exception, address: str, key: str | None) -> None:
        self.counters.failures += 1
        log_failure("link_failed", error, address=address, key=key)
