"""Print the exact chance of finishing a fresh Last Chance card under best play."""

import argparse

from engine.chance import fresh_odds


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", nargs="+", metavar="PATTERN", help="five symbols, each 1 to 6 or J for a joker, such as 11JJJ"
    )
    parser.add_argument("--rolls", type=int, default=3, metavar="N", help="the card's roll limit, 2 to 5 (default: 3)")


def run(options: argparse.Namespace) -> int:
    print(f"{fresh_odds(' '.join(options.pattern), options.rolls):.2%}")
    return 0
