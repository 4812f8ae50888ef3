"""How long a table lets things take."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.game import Refused, Value, Wait
from engine.lobby.sanitize import quoted

PACES = {"normal": 1.0, "fast": 0.4, "instant": 0.0}

DAY = 24 * 3600

CLOCKS: Mapping[str, Mapping[str, object]] = {
    "brisk": {},
    "relaxed": {"decision": 90, "auction": 20, "window": 20, "arranging": 180, "bank": 60, "away": 90},
    "none": {"timed": False, "away": 90},
    "slow": {
        **dict.fromkeys(("decision", "auction", "window", "arranging"), DAY),
        "seat_held": 7 * DAY,
        "paused_for_guests": 7 * DAY,
        "timed_alone": True,
        "is_slow": True,
    },
}
"""The clocks that can be chosen by name, each as what it changes in the room's own time control."""


class TimeControl(Value, frozen=True):
    """A table's clocks and waits, in seconds."""

    decision: float = 30
    auction: float = 8
    window: float = 8
    arranging: float = 60
    bank: float = 30
    """Each seat's reserve, drawn on when a clock runs out while its person is doing something."""
    bank_refill: float = 2
    """What each answer of their own puts back."""
    lag: float = 2
    """The most of a link's round trip that is given back on each clock."""
    listening: float = 30
    """The most that is added to each clock for someone who hears the table read out."""
    away: float = 30
    """From a disconnection until a bot stands in."""
    reconnect_wait: float = 90
    """How long the first one back at an empty table, as after a restart, waits for the others."""
    seat_held: float = 180
    """How long a seat at a waiting table is kept for someone who has dropped."""
    countdown: float = 15
    """Before a quick match or a rematch starts with whoever is there."""
    paused: float = 7 * 24 * 3600
    """How long a game with nobody at it is kept."""
    paused_for_guests: float = 3600
    """The same, for a guest alone with bots."""
    pace: float = 1.0
    """Scales the bots' pauses and the animations, and never a person's clock."""
    timed: bool = True
    """Whether the clocks run at all."""
    timed_alone: bool = False
    """Whether they also run for someone with only bots for company, as when other tables wait for this one."""
    is_slow: bool = False
    """Being away is normal: the match goes on with nobody there, and its deadlines are stored."""

    def of(self, wait: Wait) -> float:
        seconds: float = getattr(self, wait)
        return seconds


def named_clock(name: str, room: TimeControl) -> TimeControl:
    if name not in CLOCKS:
        raise Refused(f"There is no clock called {quoted(name)}. Choose from {', '.join(CLOCKS)}.")
    return replace(room, **CLOCKS[name])


def clock_name(time_control: TimeControl, room: TimeControl) -> str:
    return next((name for name in CLOCKS if named_clock(name, room) == time_control), "custom")
