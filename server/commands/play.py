"""`lastcall play`"""

import argparse
import asyncio
from functools import partial

from engine.lobby.clock import PACES, Timing
from engine.registry import GAMES
from server.commands.serve import add_pace_option
from server.decks import add_deck_options, load_decks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, help="leave it out for the lobby")
    add_plain_option(parser)
    add_pace_option(parser)
    add_deck_options(parser)


def add_plain_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="lines of text and numbered choices, for a screen reader")


def run(options: argparse.Namespace) -> int:
    # Imported here, so that `--help` does not wait for Textual.
    from server.errands import run_errand
    from server.local import play_here
    from server.request import Request

    request = Request("play", options.game) if options.game else Request("")
    errand, timing = partial(run_errand, request), Timing(pace=PACES[options.pace])
    return asyncio.run(play_here(errand, timing, load_decks(options), plain=options.plain))
