"""The seed of a match, and the keys that its dice are drawn from. docs/fairness.md gives both methods."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

import msgspec

from engine.game import Seat
from engine.luck import SEED_BYTES, mix_entropy
from engine.lucky_words import folded

_HALF = SEED_BYTES // 2


def seed_for(deck: object, secret: bytes) -> bytes:
    """Half secret and half a hash of the deck, so that the seal also fixes the cards and their order."""
    return secret[:_HALF] + sha256(msgspec.json.encode(deck, order="sorted")).digest()[:_HALF]


def key_of(seed: bytes, words: Iterable[str]) -> bytes:
    """From each seat's latest words. They are sorted, since the server decides who came first and who sits where."""
    return mix_entropy(seed, "".join(sorted(f"{folded(said)}\n" for said in words if said)))


def method_1_key(seed: bytes, words: Sequence[str]) -> bytes:
    return mix_entropy(seed, "".join(f"{seat} {said}\n" for seat, said in enumerate(words)))


def method_1_entropy(seat: Seat, action: dict[str, Any], words: str) -> str:
    """What a person's move stirs into the key."""
    return f"{seat} {msgspec.json.encode(action, order='sorted').decode()} {words}"
