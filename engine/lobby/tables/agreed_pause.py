"""A break in a live game, which its people agree to take and to end."""

from collections.abc import Callable, Sequence

from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.tables.messages import TableMessages
from engine.lobby.tables.seat import SeatState

ANSWER_SECONDS = 60
"""Then a pause that was asked for lapses, and one that somebody has asked to end does end."""


class AgreedPause:
    """Counts who has agreed to pause, or to play on. Nobody can stop a game alone, or keep it stopped."""

    __slots__ = ("agreed", "is_on", "timer")

    def __init__(self, clock: Clock) -> None:
        self.is_on = False
        self.agreed: list[SeatState] = []
        """Those who want that to change."""
        self.timer = ResettableTimer(clock)

    def agree(
        self, voter: SeatState, voters: Sequence[SeatState], messages: TableMessages, changed: Callable[[], object]
    ) -> None:
        def settle(is_on: bool) -> None:
            if is_on != self.is_on:
                messages.note("The game is paused." if is_on else "The game goes on.")
            else:
                messages.note("Not everyone agreed to a pause.")
            self.drop_request()
            self.is_on = is_on
            changed()

        if voter not in self.agreed:
            self.agreed.append(voter)
        if all(other in self.agreed for other in voters):
            settle(not self.is_on)
            return
        if self.timer.at is None:
            wish = f"to play on. The pause ends within {ANSWER_SECONDS} seconds" if self.is_on else "a pause"
            messages.note(f"{voter.name} wants {wish}.")
            self.timer.set(ANSWER_SECONDS, lambda: settle(False))
        changed()

    def drop_request(self) -> None:
        self.agreed = []
        self.timer.clear()
