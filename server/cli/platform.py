"""What the commands need of the operating system."""

import sys

from engine.game import Refused


def require_unix() -> None:
    """For the commands that use Unix terminals, signals or resource limits. Call it before importing those."""
    if sys.platform == "win32":
        raise Refused(
            "This command does not run on Windows itself. Run it in WSL (`wsl --install` sets that up). "
            "To play in somebody's room, Windows' own `ssh` is all you need."
        )
