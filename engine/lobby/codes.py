"""Codes that people read out or paste: for tables, for linking keys and for rejoining."""

import secrets

from engine.game import Refused
from engine.lobby.clock import Clock
from engine.rate_limit import KeyedRateLimiter

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Without 0, 1, I, L and O, which are misread. 4.95 bits each.

PUBLIC_TABLE = 4
PRIVATE_TABLE = 10
PUBLIC_TOURNAMENT = 5
PRIVATE_TOURNAMENT = 11
"""No table's code has either length, so `join` can take both kinds."""
LINK = 10
REJOIN = 16


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    return "".join(letter for letter in typed[:64].upper() if letter.isascii() and letter.isalnum())


class CodeAttempts:
    """Limits the wrong secret codes that each address may try."""

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._wrong = KeyedRateLimiter(clock.now, per_minute, per_minute)

    def check(self, origin: str, *, right: bool) -> None:
        """Count one attempt. Past the limit a right code is refused too, or it would stand out."""
        if not (self._wrong.allows(origin) if right else self._wrong.take(origin)):
            raise Refused("Too many wrong codes from your address. Wait a minute, then try again.")
