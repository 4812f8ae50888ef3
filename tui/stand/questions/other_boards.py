"""Turning a card that works on any board towards another."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import Seat
from tui.stand.click_targets import Glance, OnBoard
from tui.stand.questions.menu import Ask, Menu, Option


def other_boards(ask: Ask, shown: Seat, owners: Sequence[Seat], menu_for: Callable[[Seat], Menu]) -> list[Option]:
    """The next one down has the hot key, so that pressing it again and again goes round the table."""
    at = owners.index(shown)
    return [
        Option(
            "Your board" if seat == ask.seat else f"{ask.names[seat]}'s board",
            partial(menu_for, seat),
            "" if place else "b",
            f"Play the card on {ask.whose(seat)} board instead.",
            Glance(cursor=OnBoard(seat)),
        )
        for place, seat in enumerate([*owners[at + 1 :], *owners[:at]])
    ]
