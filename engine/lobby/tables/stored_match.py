"""A live match that has not been loaded since the server started."""

from collections.abc import Callable
from functools import partial

from engine.game import Seat
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.records.record import EndReason
from engine.lobby.store import MatchSummary


class StoredMatch:
    """Answers for a match from what is stored beside its table, and asks for it to be loaded once it is wanted."""

    def __init__(
        self, clock: Clock, summary: MatchSummary, deadlines: dict[Seat, float], load: Callable[[bool], object]
    ) -> None:
        """`load` is told whether somebody is waiting for the match."""
        self.id = summary.id
        self.moves_by_people = summary.moves_by_people
        self.deadlines = deadlines
        """In a slow game, when each awaited seat's time runs out."""
        self.expiry = ResettableTimer(clock)
        self.abort_reason: EndReason | None = None
        self.is_paused = False
        """By the players' agreement."""
        self.load = load
        self._wake = ResettableTimer(clock)

    @property
    def is_ending(self) -> bool:
        return self.abort_reason is not None

    @property
    def is_deserted(self) -> bool:
        return self.expiry.at is not None and not self.is_ending

    def expire_in(self, seconds: float) -> None:
        self.expiry.set(seconds, partial(self.abort, "abandoned"))

    def load_in(self, seconds: float) -> None:
        self._wake.set(seconds, partial(self.load, False))

    def abort(self, manner: EndReason) -> None:
        """A result needs the match, so it ends once it is loaded."""
        self.abort_reason = self.abort_reason or manner
        self.load(False)

    def stop(self) -> None:
        self.expiry.clear()
        self._wake.clear()
