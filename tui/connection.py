"""What a connection's pages are told of the world outside the lobby."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from tui.render.terminal_caps import TerminalCaps


class PaintPriority(IntEnum):
    """How urgent a frame is. The lowest goes first."""

    OWN = 0
    """The answer to this viewer's own key."""
    PLAYER = 1
    SPECTATOR = 2
    TIME = 3
    """The next frame of an animation or a countdown, which a busy server can best afford to drop."""


class Frontend(Protocol):
    """The screens, or plain mode."""

    def changed(self, priority: PaintPriority) -> None: ...

    def copy(self, text: str) -> None:
        """Put text on the client's clipboard, if its terminal allows that."""


@dataclass(slots=True)
class ConnectionInfo:
    """The client's terminal, how the room is reached, and how to end the connection."""

    leave: Callable[[str, int], object]
    """Ends the connection with this message and this exit status."""
    caps: TerminalCaps = field(default_factory=TerminalCaps)
    ssh: str | None = None
    """How to reach this room, such as `ssh -t play.example.org`. None when playing with no server."""
    rejoin_secret: str | None = None
    admin: Callable[[str], str] | None = None
    """Runs an admin's command and says what came of it."""
    plain: bool = False
    use_plain_mode: Callable[[], object] | None = None
    """Leaves the screens for plain mode, in the same session."""
    notify: Callable[[str, str], object] | None = None
    """Sends a desktop notification, given its style and its text."""
    key: str | None = None
    """The fingerprint of the SSH key that was used."""
    key_problem: str = ""
    """Why a guest's key could not be used, if they showed one."""
    taken_name: str = ""
    """The SSH user name, if that is another account's name."""

    @property
    def rejoin_line(self) -> str | None:
        if not self.rejoin_secret:
            return None
        return f"{self.ssh}{' plain' if self.plain else ''} rejoin {self.rejoin_secret}"
