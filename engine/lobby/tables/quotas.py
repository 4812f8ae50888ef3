"""Each caller's share of the room: how many tables they open, how fast, and whose give way when it is full."""

from collections import Counter
from collections.abc import Iterable
from ipaddress import ip_network

from engine.game import Refused
from engine.lobby.context import LobbyContext
from engine.lobby.records.outcome import REAL_PLAY
from engine.lobby.store import Opener
from engine.lobby.tables.table import Table
from engine.rate_limit import KeyedRateLimiter

MOST_RESERVED = 10
"""Tables that one person may have made in advance and not yet started."""


class TableQuotas:
    """Limits the tables of one person and one address, and picks the deserted table that must make room."""

    def __init__(self, context: LobbyContext) -> None:
        now, limits = context.clock.now, context.limits
        self._context = context
        self._by_origin: dict[str, dict[Table, None]] = {}
        self._person_starts = KeyedRateLimiter(now, limits.starts_per_minute, limits.starts_per_minute)
        # Everyone in a club may start at once.
        shared = max(limits.tables_per_address, limits.starts_per_minute)
        self._address_starts = KeyedRateLimiter(now, shared, shared)

    def check(self, opener: Opener, *, is_slow: bool) -> Table | None:
        """`Refused` if they may not open a table. Otherwise the one of their address's that must go first, if any."""
        is_limited = self._is_limited(opener.origin)
        if not self._person_starts.allows(opener.person):
            raise Refused("You are starting games faster than you finish them. Wait a few seconds.")
        if not is_limited:
            return None
        if not self._address_starts.allows(opener.origin):
            raise Refused("Too many games are being started from your address. Wait a few seconds.")
        held = [
            table
            for table in self._by_origin.get(opener.origin, ())
            if table.time_control.is_slow == is_slow and _counts_for_its_address(table)
        ]
        if len(held) < self._context.limits.tables_per_address:
            return None
        if not is_slow and (table := self.to_evict([table for table in held if _is_untouched(table)])):
            return table
        raise Refused("Too many tables are open from your address. Join one, or finish or leave one.")

    def charge(self, opener: Opener) -> None:
        self._person_starts.take(opener.person)
        self._address_starts.take(opener.origin)

    def refund(self, opener: Opener) -> None:
        """For a game that was played, so that no honest player is ever slowed."""
        self._person_starts.give_back(opener.person)
        self._address_starts.give_back(opener.origin)

    def add(self, table: Table) -> None:
        if table.opener:
            self._by_origin.setdefault(table.opener.origin, {})[table] = None

    def remove(self, table: Table) -> None:
        if table.opener:
            del self._by_origin[table.opener.origin][table]
            if not self._by_origin[table.opener.origin]:
                del self._by_origin[table.opener.origin]

    def to_evict(self, tables: Iterable[Table]) -> Table | None:
        """Untouched tables go first, the heaviest user's before others, and never one within its grace period.

        A game that somebody has played in goes only if no other deserted table has more reason to, even one that is
        still within its grace period. Or a flood of new tables would push out every paused match.
        """
        deserted = [table for table in tables if table.current_match and table.current_match.is_deserted]
        of_person = Counter(table.opener for table in deserted)
        of_origin = Counter(table.opener.origin for table in deserted if table.opener)

        def reason_to_go(table: Table) -> tuple[bool, int, int]:
            if table.opener is None:
                return _is_untouched(table), 1, 1
            return _is_untouched(table), of_origin[table.opener.origin], of_person[table.opener]

        def expiry(table: Table) -> float:
            return (table.current_match.expiry.at or 0) if table.current_match else 0

        reasons = {table: reason_to_go(table) for table in deserted}
        most = max(reasons.values(), default=None)
        since = self._context.clock.now() - self._context.limits.grace_seconds
        ready = [
            table
            for table, reason in reasons.items()
            if (reason == most or _is_untouched(table))
            and all(seat.dropped_at is None or seat.dropped_at <= since or seat.left for seat in table.seats)
        ]
        return max(ready, key=lambda table: (reasons[table], -expiry(table)), default=None)

    def reserved_to_evict(self) -> Table | None:
        """The newest empty table of the address with the most made in advance, if that is over one maker's share."""
        reserved = (list(filter(_is_unused_reservation, tables)) for tables in self._by_origin.values())
        most = max(reserved, key=len, default=[])
        return most[-1] if len(most) > MOST_RESERVED else None

    def _is_limited(self, origin: str) -> bool:
        if not origin or self._context.limits.limit_loopback:
            return bool(origin)
        try:
            return not (ip_network(origin).is_loopback or origin == "::/64")
        except ValueError:
            return True


def _is_unused_reservation(table: Table) -> bool:
    return bool(table.group.reserved_until) and table.is_empty and not table.time_control.is_slow


def _is_untouched(table: Table) -> bool:
    return table.current_match is None or table.current_match.moves_by_people == 0


def _counts_for_its_address(table: Table) -> bool:
    """A game that is well under way does not, so a club's paused games never keep it from new ones."""
    match = table.current_match
    return match is None or (not match.is_ending and match.moves_by_people < REAL_PLAY)
