"""Taking one's matches away, and deleting one's account."""

from functools import partial

from engine.lobby.accounts.names import MAX_WIDTH
from tui.navigator import Navigator
from tui.pages.key_help import without_terminal
from tui.pages.menu import MenuPage
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Field

DELETION_WARNING = (
    "This cannot be undone. Your name, keys, settings, follows, history, ratings and results are removed.",
    "Your opponents keep the matches that you played with them, without your name. A ban or a mute stays on your keys.",
)
DELETED = "Your account is deleted. The same key can begin a new one."
NOT_DELETED = "Your account could not be deleted, and is as it was. Please tell whoever runs this room."


def open_own_data(navigator: Navigator) -> None:
    choices = [
        Choice("Export your matches", partial(_export, navigator), hint="Every record, in one file."),
        Choice("Delete your account", partial(_warn, navigator), hint="You are asked to confirm it."),
    ]
    navigator.open(MenuPage(navigator, "settings", "Your data", lambda: choices))


def _export(navigator: Navigator) -> None:
    line = f"{without_terminal(navigator.connection.ssh or '')} export > matches.jsonl"
    lines = (
        "Run this on your own computer.",
        line,
        "Each line is a match. lastcall verify matches.jsonl checks them all.",
    )
    copy = Choice("Copy the line", partial(navigator.copy, line), "c")
    navigator.open(ReaderPage(navigator, "settings", Topic("Export your matches", lines), [copy]))


def _warn(navigator: Navigator) -> None:
    navigator.session.account.check_deletion()
    field = Field(f"To delete it, type {navigator.session.me.name}:", partial(_delete, navigator), 2 * MAX_WIDTH)
    topic = Topic("Delete your account", (*DELETION_WARNING, "To keep your matches, export them first."))
    navigator.open(ReaderPage(navigator, "settings", topic, [Choice("Delete it", partial(navigator.ask, field))]))


def _delete(navigator: Navigator, typed_name: str) -> None:
    connection = navigator.connection
    navigator.session.account.delete(
        typed_name, lambda: connection.leave(DELETED, 0), lambda: connection.leave(NOT_DELETED, 1)
    )
