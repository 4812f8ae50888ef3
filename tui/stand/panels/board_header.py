"""The words on a board's edges: whose it is and how it stands, and what its owner holds."""

from functools import lru_cache
from typing import Literal

from engine.game import Value
from engine.stand import Ability, Cards
from engine.wording import counted
from tui.render import theme
from tui.render.lines import BLANK, Line, clip, gap, line_width
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.panels.fan import fan, fan_line, grouped
from tui.stand.panels.mat import first_that_fits

BoardStatus = Literal["waiting", "rolling", "chosen", "out", "winner", "arranging", "ready"]

FULL_BOARD = 18
_LOW = 3
_LEAST_FAN = 11


class BoardHeader(Value, frozen=True):
    """What is shown of a board's owner: ability, cards left, hand and discards."""

    ability: Ability | None
    status: BoardStatus
    left: int
    losing: int = 0
    known: Cards = ()
    unknown: int = 0
    just_picked_up: Cards = ()
    discards: Cards = ()
    extra_turns: int = 0


class Owner(Value, frozen=True):
    name: str
    label: str
    """The name, with its tag if it has one."""


_STATUS_STYLES: dict[BoardStatus, tuple[str, TextStyle]] = {
    "waiting": ("", theme.STRONG),
    "rolling": ("▸ ", theme.FOCUS),
    "chosen": ("◆ ", theme.ON_GOOD),
    "out": ("", theme.FAINT),
    "winner": ("★ ", theme.FOCUS),
    "arranging": ("", theme.STRONG),
    "ready": ("✓ ", theme.GREAT),
}


@lru_cache(maxsize=1024)
def title_of(owner: Owner, header: BoardHeader, room: int) -> Line:
    """The ability gives way first, then the tag, and last the end of the name. The count always shows."""
    sign, style = _STATUS_STYLES[header.status]
    count, terse = _counts(header)
    turns: Line = (gap(1), (f"+{counted(header.extra_turns, 'turn')}", theme.GREAT)) if header.extra_turns else ()
    ability: Line = (gap(2), (header.ability.value, theme.MUTED)) if header.ability else ()
    label, tight = (sign + owner.label, style), sign.strip()
    return first_that_fits(
        room,
        (label, gap(2), *count, *turns, *ability),
        (label, gap(2), *count, *turns),
        ((tight + owner.label, style), gap(1), *terse),
    ) or ((clip(tight + owner.name, room - line_width(terse) - 1), style), gap(1), *terse)


def holding(header: BoardHeader, room: int) -> Line:
    if header.status in ("out", "arranging", "ready"):
        return BLANK
    return _holding(header.known, header.unknown, header.just_picked_up, len(header.discards), room)


@lru_cache(maxsize=1024)
def _holding(known: Cards, unknown: int, arrived: Cards, used: int, room: int) -> Line:
    size = len(known) + unknown
    if not size or room < len("holds") + _LEAST_FAN:
        return first_that_fits(room, ((f"holds {size or 'nothing'}", theme.MUTED),))
    cards = grouped(known, unknown=unknown, arrived=arrived)
    hand = (("holds", theme.MUTED), *fan_line(fan(cards, room - len("holds"))[0]))
    return first_that_fits(room, (*hand, (f" {used} used", theme.MUTED)) if used else hand, hand)


def _counts(header: BoardHeader) -> tuple[Line, Line]:
    """In full, and as short as can be."""
    left, after = header.left, header.left - header.losing
    style = theme.DANGER if after <= _LOW else theme.STRONG
    if header.status in ("arranging", "ready"):
        words, terse, style = str(header.status), "", theme.MUTED
    elif header.status == "out":
        words, terse, style = "out", "out", theme.MUTED
    elif header.losing:
        words, terse, style = f"{left}→{after} {'cards' if after else 'OUT!'}", f"{left}→{after}", styles.HIT
    else:
        words, terse = counted(left, "card"), str(left)
    return ((words, style),), ((terse, style),)
