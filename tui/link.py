"""What is known of the way to one client: when what was sent arrived, and how long a round trip takes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median_low

from engine.lobby.session import Session

_SAMPLES = 5
_MOST_OUTSTANDING = 64
_SLOW = 0.05
_ASSUMED_ROUND_TRIP = 1.0
"""For a client that has never sent a receipt."""


@dataclass(slots=True, eq=False)
class Receipt:
    """The client's word that it has all the output up to some point. It comes in order with the client's keys."""

    number: int
    asked_at: float
    came_at: float | None = None


class Link:
    """Asks a client for receipts, and tells the lobby the round trip that they measure."""

    def __init__(self, session: Session) -> None:
        self.is_measured = False
        self.is_slow = False
        """Slow enough for a person's next key to be on its way before the last one's effect is back."""
        self.is_fast = False
        """No recent round trip was slow. A link that varies is neither."""
        self._session = session
        self._ask: Callable[[], object] | None = None
        self._asked = 0
        self._outstanding: deque[Receipt] = deque(maxlen=_MOST_OUTSTANDING)
        self._samples: deque[float] = deque(maxlen=_SAMPLES)

    def connect(self, ask: Callable[[], object] | None) -> None:
        """`ask` requests one receipt. With none, as in play with no server, output is seen as soon as it is sent."""
        self._ask = ask

    def request_receipt(self) -> Receipt:
        now = self._session.clock.now()
        if self._ask is None:
            return Receipt(0, now, now)
        self._asked += 1
        self._outstanding.append(receipt := Receipt(self._asked, now))
        self._ask()
        return receipt

    def confirm(self, count: int) -> None:
        """The first `count` receipts have come."""
        now, receipt = self._session.clock.now(), None
        while self._outstanding and self._outstanding[0].number <= count:
            receipt = self._outstanding.popleft()
            receipt.came_at = now
        if receipt:
            self._samples.append(now - receipt.asked_at)
            self.is_measured = True
            self.is_slow, self.is_fast = min(self._samples) >= _SLOW, max(self._samples) < _SLOW
            self._session.report.round_trip(median_low(self._samples))

    def seen_for(self, receipt: Receipt | None) -> float | None:
        """How long that output had been before the player when a key that arrives now was pressed. None if not yet."""
        if receipt is None or (receipt.came_at is None and self.is_measured):
            return None
        came_at = receipt.asked_at + _ASSUMED_ROUND_TRIP if receipt.came_at is None else receipt.came_at
        seconds = self._session.clock.now() - came_at
        return seconds if seconds >= 0 else None
