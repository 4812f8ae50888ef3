"""A token bucket."""

from time import monotonic


class TokenBucket:
    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate = per_second
        self._burst = self._left = burst
        self._at = monotonic()

    @property
    def untouched(self) -> bool:
        return self._refill() >= self._burst

    def take(self) -> bool:
        """Take one if there is one."""
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    def spend(self, amount: float) -> float:
        """Spend, on credit if need be. Gives the seconds until the debt is paid."""
        self._left = self._refill() - amount
        return max(0.0, -self._left / self._rate)

    def _refill(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left
