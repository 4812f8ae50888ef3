"""Stored JSON that shows when it has been damaged."""

from typing import Any
from zlib import crc32

import msgspec

from engine.game import Refused


def pack(value: object, place: str) -> str:
    """JSON behind a checksum that also covers where it belongs. SQLite does not notice changed bytes in a value."""
    body = msgspec.json.encode(value)
    return (_checksum(body, place) + body).decode()


def unpack(packed: bytes | None, place: str, what: str, shape: type) -> Any:
    checksum, space, body = (packed or b"").partition(b" ")
    if checksum + space != _checksum(body, place):
        raise Refused(f"{what} is damaged.")
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.DecodeError:
        raise Refused(f"{what} cannot be read.") from None


def _checksum(body: bytes, place: str) -> bytes:
    return b"%08x " % crc32(body, crc32(place.encode()))
