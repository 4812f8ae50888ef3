"""What all of a listener's connections and channels share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from engine.rate_limit import TokenBucket
from server.handlers.channel import INTERNAL_ERROR, ChannelHandler, ClientChannel
from server.limits import Limits
from server.runtime.logs import log, log_failure
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.connection_limits import ConnectionLimits
from server.ssh.counters import Counters


@dataclass(slots=True)
class ListenerContext:
    """A listener's settings and counters, and its check of who may come in."""

    limits: Limits
    options: asyncssh.SSHServerConnectionOptions
    refusal: Callable[[str, str | None], str | None]
    route: Callable[[ClientChannel], ChannelHandler]
    connection_limits: ConnectionLimits
    closing: str | None = None
    """Why the server is closing, once it is."""
    counters: Counters = field(default_factory=Counters)
    channels: dict[ClientChannel, None] = field(default_factory=dict)
    """A dictionary for its order: the oldest comes first."""
    log_lines: TokenBucket = field(default_factory=lambda: TokenBucket(monotonic, per_second=1, burst=30))
    """For what any client can cause at will, so that nobody can fill the disk. The counters miss nothing."""

    def refusal_reason(self, address: str, key: str | None) -> str | None:
        """Why this client may not come in. If that cannot be told, they may not."""
        try:
            return self.closing or self.refusal(address, key)
        except Exception as error:
            self.failed(error, address, key)
            return INTERNAL_ERROR

    def refused(self, reason: str, address: str, key: str | None = None) -> None:
        self.counters.refusals += 1
        if self.log_lines.take():
            log("refused", address=address, key=key, reason=reason)

    def failed(self, error: Exception, address: str, key: str | None) -> None:
        self.counters.failures += 1
        log_failure("link_failed", error, address=address, key=key)
