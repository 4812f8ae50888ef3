"""Desktop notifications, as the escape sequences that terminals take for them."""

from engine.lobby.sanitize import sanitize

_TITLE = "Last Call"
_LONGEST = 200
_STRING_TERMINATOR = 0x9C


def notification(style: str, text: str, *, term: str, ascii_only: bool) -> bytes:
    """`style` is osc9 or osc777. The title comes first, since OSC 9 takes a leading number for a command."""
    body = "".join(_harmless(character, ascii_only) for character in sanitize(text)[:_LONGEST])
    sequence = f"\x1b]9;{_TITLE}: {body}\x07" if style == "osc9" else f"\x1b]777;notify;{_TITLE};{body}\x07"
    if term.startswith("tmux"):
        sequence = f"\x1bPtmux;\x1b{sequence}\x1b\\"
    return sequence.encode()


def _harmless(character: str, ascii_only: bool) -> str:
    """A semicolon would begin another field. A parser that goes by bytes ends at 0x9C, even within a character."""
    if character == ";":
        return ","
    return "?" if not character.isascii() and (ascii_only or _STRING_TERMINATOR in character.encode()) else character
