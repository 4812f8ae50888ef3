"""What a person may set. The names and values are stored with the account, so none may change its meaning."""

from typing import NamedTuple

from engine.lobby.views import SPEEDS


class Setting(NamedTuple):
    label: str
    values: tuple[str, ...]
    """The first is the default."""
    about: str


SETTINGS = {
    "bots": Setting("Opponents", ("normal", "expert", "easy"), "How well the bots play when you choose Play."),
    "speed": Setting("Speed", tuple(SPEEDS), "How fast the bots play when you are alone with them."),
    "auto_pass": Setting(
        "Auto-pass", ("on", "off"), "Last Stand asks only when a card could help. Off, it always asks."
    ),
    "animations": Setting("Animations", ("on", "off"), "Tumbling dice and other short moments. Any key skips one."),
    "bell": Setting("Bell on my turn", ("on", "off"), "The window title says so either way."),
    "notifications": Setting(
        "Notifications",
        ("off", "osc9", "osc777"),
        "On your desktop: your turn, invitations, arrivals. Pick the one that shows.",
    ),
    "mouse": Setting("Mouse", ("on", "off"), "With it off, your terminal selects text as usual."),
    "colours": Setting(
        "Colours", ("auto", "true", "256", "16", "none"), "16 and none keep your terminal's own background."
    ),
    "glyphs": Setting("Characters", ("auto", "unicode", "ascii"), "Choose ascii if lines and dice look broken."),
}
