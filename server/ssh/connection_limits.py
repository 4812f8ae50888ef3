"""How many connections there are, in all and from each address, and whether one more fits."""

from dataclasses import dataclass
from ipaddress import ip_address
from time import monotonic

from engine.game import Refused
from engine.rate_limit import TokenBucket
from server.addresses import address_group, plain_address
from server.limits import Limits

# Past this many addresses with no connection, the oldest are forgotten early and so get a fresh rate limit.
REMEMBERED_ADDRESSES = 10_000


@dataclass(slots=True)
class Origin:
    """What one address group has open, and how often it connects."""

    name: str
    exempt: bool
    arrivals: TokenBucket
    connections: int = 0
    logins: int = 0

    def arrive(self) -> None:
        if not (self.exempt or self.arrivals.take()):
            raise Refused("Your address is connecting too often. Try again in a minute.")


class ConnectionLimits:
    """Counts connections and logins, and refuses those past a limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._present: dict[str, Origin] = {}
        self._absent: dict[str, Origin] = {}
        self.connections = 0
        self.logins = 0

    def origin_of(self, address: str) -> Origin:
        """Raises `Refused` if the address has had its share."""
        name, limits = address_group(address), self._limits
        origin = self._present.get(name) or self._absent.get(name)
        if origin is None:
            exempt = ip_address(plain_address(address)).is_loopback and not limits.limit_loopback
            origin = Origin(
                name, exempt, TokenBucket(monotonic, limits.arrivals_per_minute / 60, limits.arrivals_per_minute)
            )
        if not origin.exempt:
            if origin.connections >= limits.connections_per_address:
                raise Refused("There are too many connections from your address. Close one and try again.")
            if origin.logins >= limits.logins_per_address:
                raise Refused("Too many connections from your address are logging in. Try again in a moment.")
        origin.arrive()
        return origin

    def enter(self, origin: Origin) -> None:
        """Raises `Refused` if the server is full."""
        if self.connections >= self._limits.connections:
            raise Refused("The room is full. Try again in a few minutes.")
        if self.logins >= self._limits.logins:
            raise Refused("Too many people are logging in at once. Try again in a moment.")
        self._absent.pop(origin.name, None)
        self._present[origin.name] = origin
        self.connections += 1
        self.logins += 1
        origin.connections += 1
        origin.logins += 1

    def end_login(self, origin: Origin) -> None:
        self.logins -= 1
        origin.logins -= 1

    def leave(self, origin: Origin) -> None:
        self.connections -= 1
        origin.connections -= 1
        if not origin.connections:
            self._absent[origin.name] = self._present.pop(origin.name)
        while self._absent:
            oldest = next(iter(self._absent.values()))
            if len(self._absent) <= REMEMBERED_ADDRESSES and not oldest.arrivals.is_full:
                break
            del self._absent[oldest.name]
