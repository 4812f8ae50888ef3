"""Telling those who play alone with bots that a person waits for a game."""

from collections.abc import Mapping
from itertools import islice

from engine.lobby.accounts.person import Person
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.context import LobbyContext
from engine.lobby.people.offers import Offers
from engine.lobby.tables.table import Table
from engine.rate_limit import KeyedRateLimiter

_MOST_ASKED = 8


class CompanyOffers:
    """Offers a waiting table to a few lone players, and to none of them more than once a minute."""

    def __init__(
        self, context: LobbyContext, tables: Mapping[str, Table], offers: Offers, sanctions: Sanctions
    ) -> None:
        self._tables = tables
        self._offers = offers
        self._sanctions = sanctions
        self._asked = KeyedRateLimiter(context.clock.now, 1, 1)

    def offer(self, table: Table, waiter: Person) -> None:
        def stands() -> bool:
            is_open = table.guard.active and table.free_seats > 0
            return is_open and waiter.session is not None and waiter.session.table_code == table.code

        if table.private or len(table.seats) > 1 or self._sanctions.against("mute", waiter.key, waiter.origin):
            return
        alone = filter(None, map(_alone_with_bots, self._tables.values()))
        willing = (person for person in alone if waiter.id not in person.ignored and person.id not in waiter.ignored)
        for person in islice((person for person in willing if self._asked.take(person.id)), _MOST_ASKED):
            self._offers.make(
                person,
                f"{waiter.name} is waiting to play {table.game.title}.",
                f"Join {waiter.name}",
                lambda session: session.join(table.code),
                topic="company",
                stands=stands,
            )


def _alone_with_bots(table: Table) -> Person | None:
    if not table.is_live or table.private or not table.has_group or table.time_control.is_slow:
        return None
    people = [seat_state for seat_state in table.seats if seat_state.person and not seat_state.left]
    return people[0].person if len(people) == 1 and people[0].present and people[0].is_human else None
