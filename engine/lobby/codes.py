"""Codes that people read out or paste: for tables, for linking keys and for rejoining."""

import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Without 0, 1, I, L and O, which are misread. 4.95 bits each.

PUBLIC_TABLE = 4
PRIVATE_TABLE = 10
LINK = 10
REJOIN = 16


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    return "".join(letter for letter in typed[:64].upper() if letter.isascii() and letter.isalnum())
