"""Print a built-in deck as CSV, or check a deck file of your own."""

from typing import Annotated

from cyclopts import App, Parameter

from engine.deck_csv import MAX_BYTES
from engine.registry import GAMES
from server.cli.deck_files import load_deck
from server.cli.parameters import FileName, one_of

GameName = Annotated[str, one_of(GAMES, ignore_case=True)]

app = App(name="deck", version_flags=())


@app.command
def export(game: GameName, /) -> int:
    """Print the built-in deck as CSV."""
    rules = GAMES[game]
    print(rules.write_deck(rules.builtin_deck()), end="")
    return 0


@app.command
def check(
    game: GameName, file: Annotated[FileName, Parameter(help=f"a CSV file of at most {MAX_BYTES // 1024} KiB")], /
) -> int:
    """Validate a deck file and list its cards."""
    rules = GAMES[game]
    print(*rules.describe_deck(load_deck(rules, str(file))), sep="\n")
    print(f"This deck is ready to play {rules.title}: pass the file to --{game}-deck.")
    return 0
