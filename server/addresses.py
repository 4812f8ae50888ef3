"""Clients' IP addresses, as limits and bans compare them."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address


def plain_address(peer: str) -> str:
    """Without an IPv6 zone, and an IPv4-mapped address as IPv4."""
    address = ip_address(peer.partition("%")[0])
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)


def address_group(address: str) -> str:
    """What counts as one address: one subscriber has a whole IPv6 /64."""
    parsed = ip_address(plain_address(address))
    return str(parsed if isinstance(parsed, IPv4Address) else IPv6Network((parsed, 64), strict=False))
