"""An admin's menu. Each choice starts one of the commands that `ssh host admin` takes."""

from functools import partial

from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Field

_COMMANDS = (
    ("Who is here", "who", ""),
    ("Announce", "announce", "TEXT"),
    ("Mute", "mute", "NAME 30m [REASON]"),
    ("Kick", "kick", "NAME [REASON]"),
    ("Ban", "ban", "NAME|KEY|ADDRESS 7d [REASON]"),
    ("Bans and mutes", "bans", ""),
    ("Lift a ban", "unban", "NAME|KEY|ADDRESS"),
    ("Lift a mute", "unmute", "NAME|KEY|ADDRESS"),
    ("Close a table", "close", "CODE"),
)


def open_admin(navigator: Navigator) -> None:
    def run(verb: str, rest: str = "") -> None:
        assert navigator.connection.admin is not None
        outcome = navigator.connection.admin(f"{verb} {rest}").splitlines()
        if rest:
            navigator.inform(" ".join(outcome))
        else:
            navigator.open(ReaderPage(navigator, "admin", Topic(verb, tuple(outcome))))

    def begin(verb: str, usage: str) -> None:
        if usage:
            navigator.ask(Field(f"{verb} {usage}:", partial(run, verb), 300))
        else:
            run(verb)

    choices = [Choice(label, partial(begin, verb, usage), detail=f"{verb} {usage}") for label, verb, usage in _COMMANDS]
    navigator.open(MenuPage(navigator, "admin", "Every action is logged", lambda: choices))
