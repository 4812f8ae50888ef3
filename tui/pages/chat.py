"""The line that people chat on, and the few commands that it takes."""

from engine.game import Refused
from engine.lobby.accounts.names import name_key
from engine.lobby.views import TableView
from engine.lucky_words import MAX_WORDS, read_words
from tui.navigator import Navigator
from tui.pages.game import GamePage
from tui.pages.people_commands import PEOPLE_COMMANDS, run_people_command
from tui.question import Choice, Field


def chat_key(navigator: Navigator) -> Choice:
    def open_chat() -> None:
        session = navigator.session
        label = "To the other spectators. Say:" if session.is_spectating else "Say:"
        navigator.ask(Field(label, lambda text: _send(navigator, text), session.chat_length))

    return Choice("chat", open_chat, "t")


def ask_for_words(navigator: Navigator, table: TableView) -> None:
    """Shows the seal of each game that may follow, since words prove something only if they are chosen after it."""
    seals = " or ".join(seal[:16] for _, seal in table.next_seals) or table.seal[:16]
    label = f"Seal {seals}. Lucky words:"
    navigator.ask(Field(label, lambda words: _give(navigator, words), MAX_WORDS))


def _give(navigator: Navigator, typed: str) -> None:
    navigator.session.give_words(typed)
    page, when = navigator.base, "the deal"
    if isinstance(page, GamePage):
        when = "the next game" if page.table.result else "the next move"
    navigator.inform(f'Your words go into the dice with {when}: "{read_words(typed)}"')


def _send(navigator: Navigator, text: str) -> None:
    command, _, rest = text.strip().partition(" ")
    if command in ("/ignore", "/unignore"):
        ignored = name_key(rest) in map(name_key, navigator.session.me.ignored)
        if command == "/unignore" and not ignored:
            raise Refused("You are not ignoring anyone of that name.")
        navigator.inform(navigator.session.account.ignore(rest))
    elif command in PEOPLE_COMMANDS:
        run_people_command(navigator, command, rest)
    elif command == "/lucky":
        _give(navigator, rest)
    elif command == "/admin" and navigator.connection.admin:
        navigator.inform(navigator.connection.admin(rest).replace("\n", " · "))
    elif command[:1] == "/" and command[1:].isalpha():
        raise Refused(f"The commands are {', '.join(PEOPLE_COMMANDS)}, /ignore NAME and /lucky WORDS.")
    else:
        navigator.session.say(text)
