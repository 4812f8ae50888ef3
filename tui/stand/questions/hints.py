"""What an action would do, as a hint."""

from collections.abc import Callable

from engine.stand import CARD_TEXTS, Action, Card, Cards, preview
from tui.stand.questions.losses import changes
from tui.stand.questions.menu import PromptContext
from tui.stand.wording import HINT_WIDTH, SUMMARIES, as_many_as_fit, first_fitting

NO_CHANGE = "The dice take as many cards as before."


def effect_hint(
    context: PromptContext, action: Action, lead: str = "", unchanged: str = NO_CHANGE
) -> Callable[[int], str]:
    def hint(_: int) -> str:
        return as_many_as_fit(lead, *effects(context, action) or [unchanged])

    return hint


def effects(context: PromptContext, action: Action) -> list[str]:
    """How the action changes what this turn takes, and whether it empties one of the player's columns."""
    after = preview(context.view, action)
    emptied = after.players[context.seat].board.count(()) > context.board.count(())
    return [*changes(context.view, after, context.names), *(["More dice will miss you."] if emptied else [])]


def explained(card: Card, lead: str = "") -> str:
    return first_fitting(HINT_WIDTH, f"{lead} {CARD_TEXTS[card].does}".lstrip(), f"{lead} {SUMMARIES[card]}.")


def place_of(cards: Cards, column: int, row: int) -> str:
    depth = len(cards) - row
    return f"Column {column}, {'top' if depth == 1 else 'bottom' if row == 0 else f'card {depth}'}."
