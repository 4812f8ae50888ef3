"""Print the exact chance of finishing a fresh Last Chance card under best play."""

from typing import Annotated

from cyclopts import App, Parameter

from engine.chance import fresh_odds
from server.cli.parameters import WholeNumber, unescape_dash

app = App(name="odds", version_flags=())


@app.default
def run(
    pattern: Annotated[list[str], Parameter(help="five symbols, each 1 to 6 or J for a joker, such as 11JJJ")],
    /,
    *,
    rolls: Annotated[WholeNumber, Parameter(help="the card's roll limit, 2 to 5")] = 3,
) -> int:
    print(f"{fresh_odds(unescape_dash(' '.join(pattern)), rolls):.2%}")
    return 0
