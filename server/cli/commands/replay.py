"""`lastcall replay`"""

import asyncio
import os
import sys
from typing import Annotated

from cyclopts import App, Parameter

from engine.lobby.records.verify import verify
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.cli.commands.play import Plain
from server.cli.parameters import FileName
from server.cli.platform import require_unix
from server.cli.record_files import load_record

app = App(name="replay", version_flags=())


@app.default
def run(
    file: Annotated[FileName, Parameter(help="what `ssh HOST record ID` printed, or - for standard input")],
    /,
    *,
    plain: Plain = False,
) -> int:
    require_unix()
    record = load_record(str(file))
    verify(GAMES, record)
    if file == "-" and sys.stdout.isatty():  # The record came down the pipe, and the keys come from the terminal.
        os.dup2(os.open(os.ttyname(sys.stdout.fileno()), os.O_RDWR), sys.stdin.fileno())
    # Imported here, so that `--help` and a bad file do not wait for Textual.
    from server.cli.local_terminal import play_here
    from tui.pages.replay import ReplayPage

    return asyncio.run(
        play_here(
            lambda navigator: navigator.open(ReplayPage(navigator, record, alone=True)),
            TimeControl(),
            {},
            plain=plain,
        )
    )
