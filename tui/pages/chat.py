"""The line that people chat on, and the few commands that it takes."""

from typing import TYPE_CHECKING

from engine.game import Refused
from engine.lobby.names import name_key
from engine.lobby.visit import MAX_WORDS
from tui.kit.question import Choice, Field

if TYPE_CHECKING:
    from tui.usher import Usher


def chat_key(usher: "Usher") -> Choice:
    def open_chat() -> None:
        visit = usher.visit
        label = "To the other spectators. Say:" if visit.is_in_gallery else "Say:"
        usher.ask(Field(label, lambda text: _send(usher, text), visit.lobby.house.rules.chat_length))

    return Choice("chat", open_chat, "t")


def ask_for_words(usher: "Usher") -> None:
    usher.ask(
        Field("Any words, so that the server cannot pick the dice:", lambda words: _give(usher, words), MAX_WORDS)
    )


def _give(usher: "Usher", words: str) -> None:
    usher.visit.give_words(words)
    live = usher.visit.table is not None and usher.visit.table.is_live
    usher.inform(f"Your words go into the dice with {'your next move' if live else 'the deal'}.")


def _send(usher: "Usher", text: str) -> None:
    command, _, rest = text.strip().partition(" ")
    if command in ("/ignore", "/unignore"):
        ignored = name_key(rest) in map(name_key, usher.visit.person.ignored.values())
        if command == "/unignore" and not ignored:
            raise Refused("You are not ignoring anyone of that name.")
        usher.inform(usher.visit.ignore(rest))
    elif command == "/lucky":
        _give(usher, rest)
    elif command == "/admin" and usher.venue.admin:
        usher.inform(usher.venue.admin(rest).replace("\n", " · "))
    elif command[:1] == "/" and command[1:].isalpha():
        raise Refused("The commands are /ignore NAME and /lucky WORDS.")
    else:
        usher.visit.say(text)
