"""What one client's terminal can show."""

from collections.abc import Mapping
from typing import Literal

from engine.game import Value

Depth = Literal["true", "256", "16", "none"]

_TRUE_COLOUR = ("direct", "truecolor", "24bit", "kitty", "alacritty", "wezterm", "ghostty", "foot", "contour")
_BASIC = ("xterm", "linux", "ansi", "screen", "tmux", "putty", "rxvt", "cygwin", "cons25", "pcansi", "konsole")

PLAIN_GLYPHS = {
    glyph: plain
    for glyphs, plain in (
        ("─–—┄‐−", "-"),
        ("━═≡", "="),
        ("│┃║▏▕▌▐┆", "|"),
        ("╭╮╰╯┌┐└┘├┤┬┴┼╔╗╚╝┏┓┗┛╠╣", "+"),
        ("●◉◎", "O"),
        ("○◦", "o"),
        ("•★☆◆◇♦✦", "*"),
        ("·…╌░▁", "."),
        ("█▓■▮▇▆", "#"),
        ("▒▅▃▂", ":"),
        ("▄", "_"),
        ("▀“”", '"'),
        ("‘’", "'"),
        ("▸►▶→›»", ">"),
        ("◂◄◀←‹«", "<"),
        ("▲▴↑", "^"),
        ("▼▾↓", "v"),
        ("✓", "+"),
        ("✗×", "x"),
        ("╱", "/"),
        ("╲", "\\"),
    )
    for glyph in glyphs
}


class TerminalCaps(Value, frozen=True):
    """The colour depth and the characters that a terminal can show."""

    depth: Depth = "256"
    ascii: bool = False
    wide_ambiguous: bool = False
    """Box lines, Greek, Cyrillic and the like take two cells. Only our own glyphs are then drawn in ASCII."""


def detect_caps(term: str, variables: Mapping[str, str]) -> TerminalCaps:
    """From what the client said of itself. The server's own environment never counts."""
    term = term.lower()
    locale = next((variables[name] for name in ("LC_ALL", "LC_CTYPE", "LANG") if variables.get(name)), "")
    is_legacy = term.startswith(("vt", "linux", "ansi", "cons", "pcansi"))
    if locale:
        plain_glyphs = is_legacy or "utf8" not in locale.lower().replace("-", "")
    else:
        plain_glyphs = is_legacy or term in ("xterm", "putty")  # PuTTY says xterm, and sends no locale.
    return TerminalCaps(_depth(term, variables), plain_glyphs)


def _depth(term: str, variables: Mapping[str, str]) -> Depth:
    if variables.get("NO_COLOR") or term.startswith("vt") or term.endswith(("-m", "-mono")):
        return "none"
    if variables.get("COLORTERM", "").lower() in ("truecolor", "24bit") or any(word in term for word in _TRUE_COLOUR):
        return "true"
    return "16" if "256" not in term and (term.startswith(_BASIC) or "16color" in term) else "256"
