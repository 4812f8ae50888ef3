"""The PROXY protocol, versions 1 and 2: the header in which a TCP proxy passes on its client's address."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

from engine.game import Refused

_TEXT_START = b"PROXY "
_LONGEST_TEXT = 107
_BINARY_START = b"\r\n\r\n\x00\r\nQUIT\n"
_BINARY_FIXED = 16
_LOCAL, _PROXIED = 0x20, 0x21
_TEXT_FAMILIES: dict[bytes, type[IPv4Address | IPv6Address]] = {b"TCP4": IPv4Address, b"TCP6": IPv6Address}
_BINARY_FAMILIES: dict[int, tuple[type[IPv4Address | IPv6Address], int]] = {1: (IPv4Address, 4), 2: (IPv6Address, 16)}
_DAMAGED = "The PROXY header is damaged."


class ProxyHeader(NamedTuple):
    client: str | None
    """None if the proxy speaks for itself, as in a health check, or does not know."""
    length: int


def parse_header(data: bytes) -> ProxyHeader | None:
    """None until all of it has come. Raises `Refused` as soon as it cannot be one."""
    if data.startswith(_TEXT_START):
        return _parse_text(data)
    if data.startswith(_BINARY_START):
        return _parse_binary(data)
    if _TEXT_START.startswith(data) or _BINARY_START.startswith(data):
        return None
    raise Refused("This address is listed as a proxy's, so its connections must begin with a PROXY header.")


def _parse_text(data: bytes) -> ProxyHeader | None:
    line, end, _ = data[:_LONGEST_TEXT].partition(b"\r\n")
    if not end and len(data) < _LONGEST_TEXT:
        return None
    match line.split(b" ") if end else None:
        case [_, b"UNKNOWN", *_]:
            return ProxyHeader(None, len(line) + 2)
        case [_, family, client, _, _, _] if family in _TEXT_FAMILIES:
            try:
                return ProxyHeader(str(_TEXT_FAMILIES[family](client.decode("ascii"))), len(line) + 2)
            except ValueError:
                pass
    raise Refused(_DAMAGED)


def _parse_binary(data: bytes) -> ProxyHeader | None:
    if len(data) < _BINARY_FIXED:
        return None
    command, family, size = data[12], data[13] >> 4, int.from_bytes(data[14:16], "big")
    if command not in (_LOCAL, _PROXIED):
        raise Refused(_DAMAGED)
    if len(data) < _BINARY_FIXED + size:
        return None
    if command == _LOCAL or family not in _BINARY_FAMILIES:
        return ProxyHeader(None, _BINARY_FIXED + size)
    address, width = _BINARY_FAMILIES[family]
    if size < 2 * width + 4:
        raise Refused(_DAMAGED)
    return ProxyHeader(str(address(data[_BINARY_FIXED : _BINARY_FIXED + width])), _BINARY_FIXED + size)


class ProxyHeaderReader:
    """Owns a proxy's transport until its header has come."""

    logged_in = False

    def __init__(self, done: Callable[[ProxyHeader, bytes], int], failed: Callable[[str | None], None]) -> None:
        """`done` gets the header and what followed it. `failed` gets the reason, or None if the proxy has gone."""
        self._done = done
        self._failed = failed
        self._data = b""

    def feed(self, data: bytes) -> int:
        self._data += data
        try:
            header = parse_header(self._data)
        except Refused as refusal:
            self._failed(str(refusal))
            return 0
        return 0 if header is None else self._done(header, self._data[header.length :])

    def output_drained(self) -> None:
        pass

    def transport_lost(self) -> None:
        self._failed(None)
