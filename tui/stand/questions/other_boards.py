"""Turning a card that works on any board towards another."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import Seat
from tui.stand.questions.click_targets import Highlight, OnBoard
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext


def other_boards(
    context: PromptContext, shown: Seat, owners: Sequence[Seat], menu_for: Callable[[Seat], MoveMenu]
) -> list[MenuOption]:
    """The next one down has the hot key, so that pressing it again and again goes round the table."""
    at = owners.index(shown)
    return [
        MenuOption(
            "Your board" if seat == context.seat else f"{context.names[seat]}'s board",
            partial(menu_for, seat),
            "" if place else "b",
            f"Play the card on {context.whose(seat)} board instead.",
            Highlight(cursor=OnBoard(seat)),
        )
        for place, seat in enumerate([*owners[at + 1 :], *owners[:at]])
    ]
