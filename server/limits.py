"""Every limit that an operator can change, with its default. docs/limits.md explains them."""

from dataclasses import dataclass, field
from typing import Any

__all__ = ["Limits"]


def _limit(default: float, meaning: str, *, least: float = 1) -> Any:
    return field(default=default, metadata={"meaning": meaning, "least": least})


@dataclass(frozen=True, slots=True)
class Limits:
    """An address is one IPv4 address or one IPv6 /64."""

    connections: int = _limit(4000, "connections in all")
    connections_per_address: int = _limit(64, "connections from one address")
    arrivals_per_minute: int = _limit(120, "new connections and extra channels a minute from one address")
    logins: int = _limit(256, "connections that have not logged in yet")
    logins_per_address: int = _limit(16, "connections from one address that have not logged in yet")
    limit_loopback: bool = _limit(False, "apply the limits per address to this machine too")
    login_seconds: float = _limit(60.0, "seconds to log in, and to stay with no channel running", least=0.05)
    channels: int = _limit(4, "channels on one connection")
    idle_seconds: float = _limit(1800.0, "seconds that a channel may go without input", least=0.05)
    keepalive_seconds: float = _limit(30.0, "seconds of silence before a keepalive; three times this ends", least=0.05)
    input_bytes_per_second: int = _limit(65536, "bytes a second read from one connection", least=1024)
    unsent_bytes: int = _limit(262144, "bytes of output kept for a client that does not read", least=4096)

    tables_per_person: int = _limit(3, "tables that one person may sit at")
    tables_per_address: int = _limit(0, "barely begun tables of one address; 0 is as many as its connections", least=0)
    starts_per_minute: int = _limit(12, "tables a minute that one person opens and does not really play")
    grace_seconds: float = _limit(180.0, "seconds that a full room keeps the game of a dropped link", least=0.05)
    chat_length: int = _limit(200, "characters in a chat message")
    chat_per_minute: int = _limit(20, "chat messages a minute from one person")
    paste_bytes: int = _limit(4096, "bytes kept of one paste")
    window_width: int = _limit(240, "columns drawn, however wide the window", least=80)
    window_height: int = _limit(80, "rows drawn, however tall the window", least=24)
    code_guesses_per_minute: int = _limit(6, "wrong codes and secrets a minute from one address")
