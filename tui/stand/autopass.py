"""Passing in advance, for a player who does not mean to use the cards in hand."""

from engine.stand import Card, CombineTwo, MoveOneCard, NopeWindow, Reorder, View, if_unanswered
from tui.stand.stakes import loss


class AutoPass:
    """Stays on until the hand gains a title that its owner has not yet declined."""

    __slots__ = ("_declined",)

    def __init__(self) -> None:
        self._declined: frozenset[Card] | None = None

    @property
    def on(self) -> bool:
        return self._declined is not None

    def switch(self, view: View, *, on: bool) -> None:
        self._declined = frozenset(view.hand) if on else None

    def notice(self, view: View) -> None:
        if self._declined is not None:
            self._declined = frozenset(view.hand) if self._declined.issuperset(view.hand) else None

    def passes(self, view: View) -> bool:
        return self.on and not concerns_viewer(view)


def concerns_viewer(view: View) -> bool:
    seat, phase = view.seat, view.phase
    if seat is None:
        return False
    if seat == view.active or loss(view, seat):
        return True
    if isinstance(phase, NopeWindow):
        on_my_board = isinstance(phase.play, MoveOneCard | CombineTwo | Reorder) and phase.play.owner == seat
        if on_my_board or seat in (phase.seat, *phase.nopes):
            return True
        view = if_unanswered(view)
    could_fall = view.step == 1 and view.players[seat].cards_left <= view.dice_due
    return could_fall or loss(view, seat) > 0
