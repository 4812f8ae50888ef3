"""Up and down among cards that lie in columns. Left and right already go along the rows."""

from collections.abc import Sequence

from tui.question import Choice
from tui.stand.questions.click_targets import ClickTarget, InPile, OnBoard


def choice_above_or_below(choices: Sequence[Choice], click_target: ClickTarget | None, step: int) -> int:
    """The place of the choice below `click_target`, or with a step of -1 above it. Lists lie under every column."""
    column = click_target.column if isinstance(click_target, OnBoard) else None
    stops: dict[object, int] = {}
    for place, choice in enumerate(choices):
        if isinstance(choice.click_target, OnBoard):
            column = column or choice.click_target.column
            if choice.click_target.column == column:
                stops[choice.click_target] = place
        else:
            stops.setdefault(_line_of(choice.click_target), place)
    lines = list(stops)
    here = click_target if isinstance(click_target, OnBoard) else _line_of(click_target)
    return stops[lines[(lines.index(here) + step) % len(lines)]] if here in stops else 0


def _line_of(click_target: object) -> str | None:
    return click_target.pile if isinstance(click_target, InPile) else None
