"""Looking through one seat's board, hand and discards, a card at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.game import Seat
from engine.stand import View, ability_text
from tui.question import Choice
from tui.stand.questions.click_targets import NO_HIGHLIGHT, ClickTarget, Highlight, InPile
from tui.stand.questions.hints import explained
from tui.stand.questions.places import place_hint, places
from tui.stand.wording import ranked


class Browsing(NamedTuple):
    seat: Seat
    start: ClickTarget | None = None
    """What was clicked."""


def browse(view: View, seat: Seat, done: Callable[[], object]) -> Sequence[Choice]:
    player = view.players[seat]
    targets: list[tuple[ClickTarget, str, str | Callable[[int], str]]] = [
        (place, card, place_hint(player.board, place)) for place, card in places(seat, player.board)
    ]
    for card in dict.fromkeys(ranked(view.hand if seat == view.seat else player.known)):
        targets.append((InPile(seat, "hand", card), card, explained(card, "In hand.")))
    for card in dict.fromkeys(ranked(player.discards)):
        targets.append((InPile(seat, "discards", card), card, explained(card, "Discarded.")))
    ability = f"On doubles: {ability_text(player).does}" if player.ability else ""
    return [
        Choice("Back", done, hint=ability, value=NO_HIGHLIGHT),
        *[
            Choice(str(label), done, hint=hint, click_target=click_target, value=Highlight(cursor=click_target))
            for click_target, label, hint in targets
        ],
    ]


def browsing_order(view: View) -> list[Seat]:
    """The viewer's own board first."""
    seats, first = len(view.players), view.seat or 0
    return [(first + step) % seats for step in range(seats)]
