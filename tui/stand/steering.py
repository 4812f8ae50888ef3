"""Up and down among cards that lie in columns. Left and right already go along the rows."""

from collections.abc import Sequence

from tui.kit.question import Choice
from tui.stand.spots import InPile, OnBoard, Spot


def vertically(choices: Sequence[Choice], spot: Spot | None, step: int) -> int:
    """The place of the choice below `spot`, or with a step of -1 above it. Lists lie under every column."""
    column = spot.column if isinstance(spot, OnBoard) else None
    stops: dict[object, int] = {}
    for place, choice in enumerate(choices):
        if isinstance(choice.spot, OnBoard):
            column = column or choice.spot.column
            if choice.spot.column == column:
                stops[choice.spot] = place
        else:
            stops.setdefault(_line_of(choice.spot), place)
    lines = list(stops)
    here = spot if isinstance(spot, OnBoard) else _line_of(spot)
    return stops[lines[(lines.index(here) + step) % len(lines)]] if here in stops else 0


def _line_of(spot: object) -> str | None:
    return spot.pile if isinstance(spot, InPile) else None
