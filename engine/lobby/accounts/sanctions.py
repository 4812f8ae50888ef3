"""Bans and mutes. They stick to addresses, and to keys with their whole accounts, never to names."""

from ipaddress import ip_network

from engine.game import Refused
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.context import LobbyContext
from engine.lobby.store import Done, Sanction
from engine.wording import counted


class Sanctions:
    """The bans and mutes, kept in memory and written through to the store."""

    def __init__(self, context: LobbyContext, people: PersonRegistry) -> None:
        self._people = people
        self._context = context
        self._all: dict[tuple[str, str], Sanction] = {(one.kind, one.target): one for one in context.store.sanctions()}

    def in_force(self) -> list[Sanction]:
        now = self._context.clock.date()
        return [sanction for sanction in self._all.values() if sanction.until is None or sanction.until > now]

    def against(self, kind: str, key: str | None, address: str) -> Sanction | None:
        """`address` may be a network, which then has to lie wholly within the one sanctioned."""
        if not self._all:
            return None
        now = self._context.clock.date()
        for target in (*self._keys_with(key), *_enclosing_networks(address)):
            found = self._all.get((kind, target))
            if found and (found.until is None or found.until > now):
                return found
        return None

    def impose(self, sanction: Sanction, done: Done) -> None:
        self._all[sanction.kind, sanction.target] = sanction
        self._context.store.save_sanction(sanction, done)

    def lift(self, sanction: Sanction, done: Done) -> None:
        del self._all[sanction.kind, sanction.target]
        self._context.store.lift_sanction(sanction.kind, sanction.target, done)

    def _keys_with(self, key: str | None) -> list[str]:
        """This key and the others of its account."""
        if key is None:
            return []
        try:
            return [key, *self._context.store.keys_of(self._people.id_of_key(key))]
        except Refused:
            return [key]


def _enclosing_networks(address: str) -> list[str]:
    try:
        network = ip_network(address, strict=False)
    except ValueError:
        return []
    return [str(network.supernet(new_prefix=length)) for length in range(network.prefixlen, -1, -1)]


def describe_term(sanction: Sanction, now: float) -> str:
    if sanction.until is None:
        return "for good"
    minutes = max(round((sanction.until - now) / 60), 1)
    amount, unit = (minutes, "minute") if minutes < 120 else (round(minutes / 60), "hour")
    if minutes >= 48 * 60:
        amount, unit = round(minutes / (24 * 60)), "day"
    return f"for {counted(amount, f'more {unit}')}"


def because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""
