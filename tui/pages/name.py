"""Changing one's name, which can be done from several pages."""

from typing import TYPE_CHECKING

from engine.lobby.accounts.names import MAX_WIDTH
from tui.question import Field

if TYPE_CHECKING:
    from tui.navigator import Navigator


def is_unnamed(navigator: "Navigator") -> bool:
    """The name was made up from the SSH user name, and the person has yet to accept or change it."""
    return bool(navigator.connection.ssh) and not navigator.session.person.settings.get("named")


def ask_for_name(navigator: "Navigator") -> None:
    def rename(typed: str) -> None:
        navigator.session.rename(typed)
        navigator.inform(f"You are {navigator.session.person.name} from now on.")

    navigator.ask(Field("Your name:", rename, 2 * MAX_WIDTH, navigator.session.person.name))
