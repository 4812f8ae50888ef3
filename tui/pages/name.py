"""Changing one's name, which can be done from several pages."""

from typing import TYPE_CHECKING

from engine.lobby.names import MAX_WIDTH
from tui.kit.question import Field

if TYPE_CHECKING:
    from tui.usher import Usher


def is_unnamed(usher: "Usher") -> bool:
    """The name was made up from the SSH user name, and the person has yet to accept or change it."""
    return bool(usher.venue.ssh) and not usher.visit.person.settings.get("named")


def ask_for_name(usher: "Usher") -> None:
    def rename(typed: str) -> None:
        usher.visit.rename(typed)
        usher.inform(f"You are {usher.visit.person.name} from now on.")

    usher.ask(Field("Your name:", rename, 2 * MAX_WIDTH, usher.visit.person.name))
