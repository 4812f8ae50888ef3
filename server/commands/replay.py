"""`lastcall replay`"""

import argparse
import asyncio
import os
import sys

from engine.lobby.clock import Timing
from engine.lobby.verify import verify
from engine.registry import GAMES
from server.commands.play import add_plain_option
from server.records import load_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="what `ssh host record ID` printed")
    add_plain_option(parser)


def run(options: argparse.Namespace) -> int:
    record = load_record(options.file)
    verify(GAMES, record)
    if (
        options.file == "-" and sys.stdout.isatty()
    ):  # The record came down the pipe, and the keys come from the terminal.
        os.dup2(os.open(os.ttyname(sys.stdout.fileno()), os.O_RDWR), sys.stdin.fileno())
    # Imported here, so that `--help` and a bad file do not wait for Textual.
    from server.local import play_here
    from tui.pages.replay import ReplayPage

    return asyncio.run(
        play_here(lambda usher: usher.open(ReplayPage(usher, record, alone=True)), Timing(), {}, plain=options.plain)
    )
