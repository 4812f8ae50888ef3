"""`lastcall play`"""

import argparse
import asyncio
from functools import partial

from engine.lobby.tables.time_control import PACES, TimeControl
from engine.registry import GAMES
from server.cli.commands.serve import add_pace_option
from server.cli.deck_files import add_deck_options, load_decks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, help="leave it out for the lobby")
    add_plain_option(parser)
    add_pace_option(parser)
    add_deck_options(parser)


def add_plain_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="lines of text and numbered choices, for a screen reader")


def run(options: argparse.Namespace) -> int:
    # Imported here, so that `--help` does not wait for Textual.
    from server.cli.local_terminal import play_here
    from server.handlers.commands import SshCommand
    from server.handlers.first_page import open_first_page

    request = SshCommand("play", options.game) if options.game else SshCommand("")
    errand, time_control = partial(open_first_page, request), TimeControl(pace=PACES[options.pace])
    return asyncio.run(play_here(errand, time_control, load_decks(options), plain=options.plain))
