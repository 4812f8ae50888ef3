"""Deck files named on the command line."""

import os
import sys
from typing import Annotated

from cyclopts import Parameter

from engine import deck_csv
from engine.game import AnyGame, DeckError, has_deck
from engine.registry import GAMES
from server.cli.parameters import FileName, option_group


def _option(game: AnyGame) -> tuple[str, object, object]:
    about = Parameter(help=f"play {game.title} with this CSV deck", group="Decks")
    return f"{game.name}_deck", Annotated[FileName, about], None


@option_group(map(_option, filter(has_deck, GAMES.values())))
class DeckOptions:
    """A `--GAME-deck` option for each game that has a deck."""

    def load(self) -> dict[str, object]:
        """Each game's deck by the game's name: the file given, or else the built-in one."""
        decks = {}
        for name, game in GAMES.items():
            path = getattr(self, f"{name}_deck", None)
            decks[name] = game.builtin_deck() if path is None else load_deck(game, path)
        return decks


BUILTIN_DECKS = DeckOptions()


def load_deck(game: AnyGame, path: str) -> object:
    """The deck in a file, or a `DeckError` that names the file."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(path)) or '""'
    try:
        with open(os.path.expanduser(path), "rb", opener=_open_without_waiting) as file:
            # One byte past the limit is enough to refuse a file, even one that never ends.
            return game.read_deck(file.read(deck_csv.MAX_BYTES + 1))
    except OSError as error:
        raise DeckError(f"{shown}: The file cannot be read: {error.strerror}.") from None
    except DeckError as error:
        raise DeckError(f"{shown}: {error}") from None


def _open_without_waiting(path: str, flags: int) -> int:
    """A named pipe that nobody writes to would hold a plain `open` for ever. This way it reads as empty."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor
