"""A finished match from its first move, as a spectator saw it."""

from engine.game import Seat
from engine.lobby.records.record import Record
from tui.navigator import Navigator
from tui.pages.review import ReviewPage
from tui.pages.stepping import SteppingPage


class ReplayPage(SteppingPage):
    """A replay from which the review can be opened."""

    def __init__(self, navigator: Navigator, record: Record, seat: Seat | None = None, *, alone: bool = False) -> None:
        """`seat` is the person's own. `alone` means that there is no room behind the page, so closing it quits."""
        super().__init__(navigator, record, navigator.quit if alone else navigator.back)
        self._own_seat = seat

    def _review(self) -> None:
        self._autoplay.clear()
        self.navigator.open(ReviewPage(self.navigator, self._record, self._own_seat))
