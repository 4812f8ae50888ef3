"""Changing one's name, which can be done from several pages."""

from collections.abc import Callable

from engine.lobby.accounts.names import MAX_WIDTH
from engine.lobby.session import NameTaken
from tui.navigator import Navigator
from tui.pages.key_help import NAME_TAKEN, name_taken_topic
from tui.pages.reader import ReaderPage
from tui.question import Field


def is_unnamed(navigator: Navigator) -> bool:
    """The name was made up from the SSH user name, and the person has yet to accept or change it."""
    return bool(navigator.connection.ssh) and not navigator.session.setting("named")


def ask_for_name(navigator: Navigator) -> None:
    navigator.ask(name_field(navigator, lambda: navigator.inform(f"You are {navigator.session.me.name} from now on.")))


def name_field(navigator: Navigator, renamed: Callable[[], object]) -> Field:
    """If the name is another account's, the field stays open under a page on how that may have come about."""

    def is_explained() -> bool:
        return isinstance(navigator.page, ReaderPage) and navigator.page.topic.title == NAME_TAKEN

    def rename(typed: str) -> None:
        try:
            navigator.session.account.rename(typed)
        except NameTaken:
            if navigator.connection.ssh and not is_explained():
                navigator.field = navigator.field or navigator.page.question().field
                topic = name_taken_topic(navigator.connection, navigator.connection.ssh)
                navigator.open(ReaderPage(navigator, "your name", topic))
            raise
        if is_explained():
            navigator.back()
        renamed()

    return Field("Your name:", rename, 2 * MAX_WIDTH, navigator.session.me.name)
