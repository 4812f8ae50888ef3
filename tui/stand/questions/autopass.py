"""Passing without asking: when no card in hand could help, or for a player who has said so in advance.

An answer that comes unasked is quicker than a person's, so only what the whole table knows may decide on one.
"""

from engine.game import Seat
from engine.stand import (
    Card,
    CombineTwo,
    MoveOneCard,
    NopeWindow,
    Reorder,
    View,
    if_unanswered,
    obstacle,
    pickups,
)
from tui.stand.questions.losses import hits_by_column, loss


class AutoPass:
    """Decides which windows to pass in for one player."""

    __slots__ = ("_offered", "on")

    def __init__(self) -> None:
        self.on = False
        self._offered: frozenset[Card] = frozenset()
        """A title that is new to the hand is still offered once."""

    def switch(self, view: View, *, on: bool) -> None:
        self.on = on
        self._offered = frozenset(() if view.seat is None else view.players[view.seat].might_hold)

    def answers(self, view: View, seat: Seat) -> bool:
        """Whether to pass in this window. Ask once for each."""
        held = frozenset(view.players[seat].might_hold)
        if isinstance(view.phase, NopeWindow):
            usable = held & {Card.NOPE}
        else:
            usable = frozenset(
                [card for card in held if not (obstacle(view, seat, card) or _changes_nothing(view, card))]
            )
        nothing_new = usable <= self._offered
        self._offered = self._offered & held | usable
        return not usable or (self.on and nothing_new and not concerns(view, seat))


def concerns(view: View, seat: Seat) -> bool:
    phase = view.phase
    if seat == view.active or loss(view, seat):
        return True
    if isinstance(phase, NopeWindow):
        on_my_board = isinstance(phase.play, MoveOneCard | CombineTwo | Reorder) and phase.play.owner == seat
        if on_my_board or seat in (phase.seat, *phase.nopes):
            return True
        view = if_unanswered(view)
    could_fall = view.step == 1 and view.players[seat].cards_left <= view.dice_due
    return could_fall or loss(view, seat) > 0


def _changes_nothing(view: View, card: Card) -> bool:
    """The rules allow the card, and it would change nothing. If a later card alters that, the window opens again."""
    if card in (Card.NO_ODDS, Card.NO_EVENS):
        return not any(pickup.column % 2 == (card is Card.NO_ODDS) for pickup in pickups(view))
    if card is Card.ONE_REMOVES_TWO:
        return not any(
            len(view.players[die.target].board[die.face - 1]) > hits_by_column(view, die.target)[die.face - 1]
            for die in view.dice
            if die.target is not None and view.counts(die.face) and not die.doubled
        )
    return card in (Card.LOSE_ONE_DIE, Card.LOSE_TWO_DICE) and not view.dice_due
