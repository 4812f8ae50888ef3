"""Deck files named on the command line."""

import argparse
import os
import sys

from engine import deck_csv
from engine.game import AnyGame, DeckError
from engine.registry import GAMES


def add_deck_options(parser: argparse.ArgumentParser) -> None:
    for game in GAMES.values():
        parser.add_argument(f"--{game.name}-deck", metavar="FILE", help=f"play {game.title} with this CSV deck")


def load_decks(options: argparse.Namespace) -> dict[str, object]:
    """Each game's deck by the game's name: the file given, or else the built-in one."""
    decks = {}
    for name, game in GAMES.items():
        path = getattr(options, f"{name}_deck")
        decks[name] = game.builtin_deck() if path is None else load_deck(game, path)
    return decks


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
