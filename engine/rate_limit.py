"""Rate limiting, by token bucket."""

from collections.abc import Callable

_ROUNDING = 1e-6
"""A caller who waits exactly as long as they were told must not be refused for a float's last digit."""


class TokenBucket:
    """Allows `per_second` on average, and up to `burst` at once. `now` gives monotonic seconds."""

    __slots__ = ("_burst", "_now", "_rate", "_refilled_at", "_tokens")

    def __init__(self, now: Callable[[], float], per_second: float, burst: float) -> None:
        self._now = now
        self._rate = per_second
        self._burst = self._tokens = burst
        self._refilled_at = now()

    @property
    def is_full(self) -> bool:
        return self._refill() >= self._burst

    def allows(self) -> bool:
        return self._refill() >= 1 - _ROUNDING

    def take(self) -> bool:
        """Take one token if there is one."""
        if not self.allows():
            return False
        self._tokens -= 1
        return True

    def spend(self, amount: float) -> float:
        """Take tokens, on credit if need be. Returns the seconds until the debt is paid."""
        self._tokens = self._refill() - amount
        return max(0.0, -self._tokens / self._rate)

    def give_back(self) -> None:
        self._tokens = min(self._burst, self._refill() + 1)

    def seconds_until(self, tokens: float) -> float:
        return max(0.0, (tokens - self._refill()) / self._rate)

    def _refill(self) -> float:
        now = self._now()
        self._tokens = min(self._burst, self._tokens + (now - self._refilled_at) * self._rate)
        self._refilled_at = now
        return self._tokens


class KeyedRateLimiter:
    """A token bucket for each key, such as a person or an address. Buckets that have refilled are forgotten."""

    def __init__(self, now: Callable[[], float], per_minute: int, burst: int) -> None:
        self._now = now
        self._rate = per_minute / 60
        self._burst = min(burst, per_minute)
        self._buckets: dict[str, TokenBucket] = {}
        self._sweep_at = 64

    def allows(self, key: str) -> bool:
        return key not in self._buckets or self._buckets[key].allows()

    def give_back(self, key: str) -> None:
        if key in self._buckets:
            self._buckets[key].give_back()

    def take(self, key: str) -> bool:
        """Take one of this key's tokens if there is one."""
        if key not in self._buckets:
            if len(self._buckets) >= self._sweep_at:
                self._buckets = {other: bucket for other, bucket in self._buckets.items() if not bucket.is_full}
                self._sweep_at = 64 + 2 * len(self._buckets)
            self._buckets[key] = TokenBucket(self._now, self._rate, self._burst)
        return self._buckets[key].take()
