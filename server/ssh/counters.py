"""What the listener has done since it opened."""

from dataclasses import dataclass


@dataclass(slots=True)
class Counters:
    connections: int = 0
    """Sockets accepted, whatever became of them."""
    logins: int = 0
    refusals: int = 0
    """Connections and channels turned away: a limit, a ban or a private room."""
    timeouts: int = 0
    """Connections and channels ended for a slow login, idleness or silence."""
    overflows: int = 0
    """Channels ended because the client read too little."""
    failures: int = 0
    """Exceptions in our own code."""
    bytes_received: int = 0
    bytes_sent: int = 0
