"""`lastcall play`"""

import asyncio
from functools import partial
from typing import Annotated

from cyclopts import App, Parameter

from engine.lobby.tables.time_control import PACES, TimeControl
from engine.registry import GAMES
from server.cli.commands.serve import Pace
from server.cli.deck_files import BUILTIN_DECKS, DeckOptions
from server.cli.parameters import Flag, one_of
from server.cli.platform import require_unix

Plain = Annotated[Flag, Parameter(help="lines of text and numbered choices, for a screen reader")]

app = App(name="play", version_flags=())


@app.default
def run(
    game: Annotated[str | None, one_of(GAMES), Parameter(help="leave it out for the lobby")] = None,
    /,
    *,
    plain: Plain = False,
    pace: Pace = "normal",
    decks: DeckOptions = BUILTIN_DECKS,
) -> int:
    require_unix()
    # Imported here, so that `--help` does not wait for Textual.
    from server.cli.local_terminal import play_here
    from server.handlers.commands import SshCommand
    from server.handlers.first_page import open_first_page

    command = SshCommand("play", game) if game else SshCommand("")
    first_page, time_control = partial(open_first_page, command), TimeControl(pace=PACES[pace])
    return asyncio.run(play_here(first_page, time_control, decks.load(), plain=plain))
