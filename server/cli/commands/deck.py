"""Print a built-in deck as CSV, or check a deck file of your own."""

import argparse

from engine.deck_csv import MAX_BYTES
from engine.registry import GAMES
from server.cli.deck_files import load_deck


def configure(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(title="tasks", dest="task", metavar="{export,check}", required=True)
    export = tasks.add_parser("export", help="print the built-in deck as CSV")
    export.add_argument("game", type=str.lower, choices=list(GAMES))
    check = tasks.add_parser("check", help="validate a deck file and list its cards")
    check.add_argument("game", type=str.lower, choices=list(GAMES))
    check.add_argument("file", metavar="FILE", help=f"a CSV file of at most {MAX_BYTES // 1024} KiB")


def run(options: argparse.Namespace) -> int:
    game = GAMES[options.game]
    if options.task == "export":
        print(game.write_deck(game.builtin_deck()), end="")
    else:
        print(*game.describe_deck(load_deck(game, options.file)), sep="\n")
        print(f"This deck is ready to play {game.title}: pass the file to --{game.name}-deck.")
    return 0
