"""`lastcall replay`"""

import argparse
import asyncio
import os
import sys

from engine.lobby.records.verify import verify
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.cli.commands.play import add_plain_option
from server.cli.record_files import load_record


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
    from server.cli.local_terminal import play_here
    from tui.pages.replay import ReplayPage

    return asyncio.run(
        play_here(
            lambda navigator: navigator.open(ReplayPage(navigator, record, alone=True)),
            TimeControl(),
            {},
            plain=options.plain,
        )
    )
