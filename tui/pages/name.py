"""Changing one's name, which can be done from several pages."""

from engine.lobby.accounts.names import MAX_WIDTH
from tui.navigator import Navigator
from tui.question import Field


def is_unnamed(navigator: Navigator) -> bool:
    """The name was made up from the SSH user name, and the person has yet to accept or change it."""
    return bool(navigator.connection.ssh) and not navigator.session.setting("named")


def ask_for_name(navigator: Navigator) -> None:
    def rename(typed: str) -> None:
        navigator.session.rename(typed)
        navigator.inform(f"You are {navigator.session.me.name} from now on.")

    navigator.ask(Field("Your name:", rename, 2 * MAX_WIDTH, navigator.session.me.name))
