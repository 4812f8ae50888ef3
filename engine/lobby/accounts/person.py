"""Somebody who is here, or has a seat to come back to."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engine.lobby.records.record import Kind

if TYPE_CHECKING:
    from engine.lobby.player_session import PlayerSession
    from engine.lobby.tables.table import Table


@dataclass(slots=True, eq=False)
class Person:
    id: str
    name: str
    kind: Kind
    settings: dict[str, Any] = field(default_factory=dict)
    ignored: dict[str, str] = field(default_factory=dict)
    saved: bool = False
    """Whether the store has been given the account. A key that only looks in leaves nothing behind."""
    unwritten: int = 0
    """Writes still on their way, until which the store would answer with old facts."""
    key: str | None = None
    """The one they last came with."""
    origin: str = ""
    """The address or network that they last came from."""
    session: "PlayerSession | None" = None
    tables: "list[Table]" = field(default_factory=list)
    """Where they hold a seat."""
