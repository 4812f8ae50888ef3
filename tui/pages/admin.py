"""An admin's menu. Each choice starts one of the commands that `ssh host admin` takes."""

from functools import partial
from typing import TYPE_CHECKING

from tui.kit.presenter import Topic
from tui.kit.question import Choice, Field
from tui.pages.listpage import ListPage
from tui.pages.reader import ReaderPage

if TYPE_CHECKING:
    from tui.usher import Usher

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


def open_admin(usher: "Usher") -> None:
    def run(verb: str, rest: str = "") -> None:
        assert usher.venue.admin is not None
        outcome = usher.venue.admin(f"{verb} {rest}").splitlines()
        if rest:
            usher.inform(" ".join(outcome))
        else:
            usher.open(ReaderPage(usher, "admin", Topic(verb, tuple(outcome))))

    def begin(verb: str, usage: str) -> None:
        if usage:
            usher.ask(Field(f"{verb} {usage}:", partial(run, verb), 300))
        else:
            run(verb)

    choices = [Choice(label, partial(begin, verb, usage), detail=f"{verb} {usage}") for label, verb, usage in _COMMANDS]
    usher.open(ListPage(usher, "admin", "Every action is logged", lambda: choices, width=70))
