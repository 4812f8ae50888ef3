"""The keys that stand in for those that a phone's keyboard lacks."""

_ANYWHERE = {"@": "tab", "backspace": "escape"}
_IN_A_MENU = {",": "up", ".": "down", "-": "left", "+": "right", "=": "right", **_ANYWHERE}
_AMONG_BUTTONS = {",": "left", ".": "right", "-": "down", "+": "up", "=": "up", **_ANYWHERE}


def key_meant_by(key: str, *, in_menu: bool) -> str | None:
    """Comma and full stop go along the choices, and minus and plus across them."""
    return (_IN_A_MENU if in_menu else _AMONG_BUTTONS).get(key)
