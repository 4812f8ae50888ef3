"""Whose a board is, how it stands and what its owner holds: as one row above it, or as a plate beside it."""

from functools import lru_cache
from typing import Literal

from engine.game import Value
from engine.stand import ABILITY_TEXTS, Ability, Cards
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, gap, line_width, paragraph
from tui.render.shapes import framed, rule
from tui.render.theme import TextStyle
from tui.stand.panels.flow import Item, flowed, items_of, line_of
from tui.stand.wording import counted

Standing = Literal["waiting", "rolling", "chosen", "out", "winner", "arranging", "ready"]

FULL_BOARD = 18
_LOW = 3
_WIDE = 100


class Plate(Value, frozen=True):
    ability: Ability
    standing: Standing
    left: int
    losing: int = 0
    known: Cards = ()
    unknown: int = 0
    fresh: Cards = ()
    discards: Cards = ()
    extra_turns: int = 0


_LOOKS: dict[Standing, tuple[str, TextStyle, TextStyle]] = {
    "waiting": ("", theme.STRONG, theme.RULE),
    "rolling": ("▸ ", theme.TITLE, theme.GOLD),
    "chosen": ("◆ ", theme.GREAT, theme.GOOD),
    "out": ("", theme.FAINT, theme.RULE),
    "winner": ("★ ", theme.TITLE, theme.GOLD),
    "arranging": ("", theme.STRONG, theme.RULE),
    "ready": ("✓ ", theme.GREAT, theme.RULE),
}


@lru_cache(maxsize=2048)
def title_row(label: str, plate: Plate, width: int, *, with_hand: bool = True) -> Line:
    sign, style, edge = _LOOKS[plate.standing]
    # The sign takes the place of the rule's first cell, so that nothing else moves when the turn passes.
    head: list[Span] = [(sign, style) if sign else ("─ ", theme.RULE), (label, style), gap(1), *_count(plate), gap(1)]
    ability = plate.ability.value if width >= _WIDE else ABILITY_TEXTS[plate.ability].short
    head += ((ability, theme.FAINT if plate.standing == "out" else theme.MUTED), gap(1))
    if plate.extra_turns:
        head += ((f" +{counted(plate.extra_turns, 'turn')} ", theme.ON_GOOD), gap(1))
    room = width - line_width(head)
    tail: Line = ()
    if with_hand and plate.standing not in ("out", "arranging", "ready"):
        tail = _holding(plate, room - 4)
    return (*head, *rule(room, (), tail, edge if plate.standing == "winner" else theme.RULE))


@lru_cache(maxsize=1024)
def side_plate(label: str, plate: Plate, width: int, height: int) -> tuple[Line, ...]:
    sign, style, edge = _LOOKS[plate.standing]
    inner, rows = width - 4, height - 3
    body: list[Line] = [(*_life(plate), gap(max(inner - FULL_BOARD - line_width(_count(plate, terse=True)), 0)))]
    body[0] += _count(plate, terse=True)
    if plate.standing not in ("out", "arranging", "ready"):
        hand = flowed(
            [Item("holds", theme.FAINT, 0), *(_hand(plate) or [Item("nothing", theme.FAINT, 0)])], inner, min(rows, 3)
        )
        body += map(line_of, hand)
    does = paragraph(ABILITY_TEXTS[plate.ability].does, inner, theme.FAINT)
    if plate.standing != "out" and rows >= len(does) + 3:
        body += [*[BLANK] * (height - 2 - len(body) - len(does)), *does]
    turns: Line = ((f"+{counted(plate.extra_turns, 'turn')}", theme.GREAT),) if plate.extra_turns else ()
    ability: Line = ((ABILITY_TEXTS[plate.ability].short, theme.MUTED),)
    used: Line = ((f"{len(plate.discards)} used", theme.FAINT),) if plate.discards else ()
    return (
        (("╭", edge), *rule(width - 2, ((sign + label, style),), (), edge), ("╮", edge)),
        *framed(body, width, height, style=edge)[1:-1],
        (("╰", edge), *rule(width - 2, ability, turns or used, edge), ("╯", edge)),
    )


def _count(plate: Plate, *, terse: bool = False) -> Line:
    left, after = plate.left, plate.left - plate.losing
    match plate.standing:
        case "arranging" | "ready":
            return (("" if terse else f" {plate.standing} ", theme.GOOD if plate.standing == "ready" else theme.MUTED),)
        case "out":
            return ((" out ", theme.FAINT),)
        case "winner":
            return ((" WINS " if terse else f" WINS with {left} left ", theme.FOCUS),)
    if plate.losing and not after:
        return ((f" {left}→0! " if terse else f" {left}→0 OUT! ", theme.ON_BAD),)
    words = f"{left}→{after}" if plate.losing else f"{left} left"
    alarm = "!" if after <= _LOW else " "
    style = theme.DANGER if plate.losing or after <= _LOW else theme.TEXT
    return ((f"{words}{alarm}".rstrip() if terse else f"{words:>7}{alarm}", style),)


def _life(plate: Plate) -> Line:
    """A cell for each card on the board."""
    losing = min(plate.losing, FULL_BOARD)
    safe = min(plate.left - plate.losing, FULL_BOARD - losing)
    return (
        ("■" * safe, theme.BAD if safe <= _LOW else theme.GOOD),
        ("▼" * losing, theme.DANGER),
        ("·" * (FULL_BOARD - safe - losing), theme.RULE),
    )


def _hand(plate: Plate, style: TextStyle = theme.TEXT) -> list[Item]:
    return items_of(plate.known, style, unknown=plate.unknown, fresh=plate.fresh)


def _holding(plate: Plate, room: int) -> Line:
    size = len(plate.known) + plate.unknown
    lead = "holds "
    shown = flowed(_hand(plate, theme.MUTED), room - len(lead), 1)[0]
    if not shown or not shown[0].cards:
        hand: Line = ((f"{lead}{size or 'nothing'}", theme.MUTED if size else theme.FAINT),)
    else:
        hand = ((lead, theme.FAINT), *line_of(shown))
    used = f" · {len(plate.discards)} used"
    return (*hand, (used, theme.FAINT)) if plate.discards and line_width(hand) + len(used) <= room else hand
