"""What all of a door's connections share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from server.door.admission import Admission
from server.door.allowance import Allowance
from server.door.counters import Counters
from server.door.turnstile import Turnstile
from server.internals import asyncssh
from server.limits import Limits
from server.link import Link, Listener
from server.logs import log, log_failure

if TYPE_CHECKING:
    from server.door.visit import Visit
    from server.door.wire import Wire

APOLOGY = "Something went wrong on our side. Please connect again."


@dataclass(slots=True)
class Hall:
    limits: Limits
    options: asyncssh.SSHServerConnectionOptions
    refusal: Callable[[str, str | None], str | None]
    answer: Callable[[Link], Listener]
    admission: Admission
    closing: str | None = None
    """Why the door is closing, once it is."""
    counters: Counters = field(default_factory=Counters)
    turnstile: Turnstile = field(default_factory=Turnstile)
    # Dictionaries, for their order: the oldest comes first.
    wires: dict["Wire", None] = field(default_factory=dict)
    parting: dict["Wire", float] = field(default_factory=dict)
    """Wires that have said their last, and when to stop waiting for the client to close."""
    visits: dict["Visit", None] = field(default_factory=dict)
    strangers: dict["Visit", None] = field(default_factory=dict)
    links: dict[Link, None] = field(default_factory=dict)
    log_lines: Allowance = field(default_factory=lambda: Allowance(per_second=1, burst=30))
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
