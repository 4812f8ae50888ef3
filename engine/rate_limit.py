"""How often something may be done."""

from engine.lobby.clock import Clock


class RateLimiter:
    """So many a minute for each spender, of which `burst` may come at once."""

    def __init__(self, clock: Clock, per_minute: int, burst: int) -> None:
        self._clock = clock
        self._interval = 60 / per_minute
        self._credit = self._interval * (min(burst, per_minute) - 1)
        self._paid_off_at: dict[str, float] = {}
        self._sweep_at = 64

    def allows(self, spender: str) -> bool:
        return self._paid_off_at.get(spender, float("-inf")) - self._clock.now() <= self._credit + 1e-6

    def spend(self, spender: str) -> bool:
        """Take one if there is one to take."""
        if not self.allows(spender):
            return False
        now = self._clock.now()
        self._paid_off_at[spender] = max(self._paid_off_at.get(spender, now), now) + self._interval
        if len(self._paid_off_at) > self._sweep_at:
            self._paid_off_at = {who: at for who, at in self._paid_off_at.items() if at > now}
            self._sweep_at = 64 + 2 * len(self._paid_off_at)
        return True
