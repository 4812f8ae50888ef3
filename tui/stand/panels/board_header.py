"""Whose a board is, how it stands and what its owner holds: as one row above it, or as a box beside it."""

from functools import lru_cache
from typing import Literal

from engine.game import Value
from engine.stand import Ability, Cards, Text
from engine.wording import counted
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, gap, line_width, paragraph
from tui.render.shapes import framed, rule
from tui.render.theme import TextStyle
from tui.stand.panels.title_list import ListedTitle, items_of, line_of, wrap_titles

BoardStatus = Literal["waiting", "rolling", "chosen", "out", "winner", "arranging", "ready"]

FULL_BOARD = 18
_LOW = 3
_WIDE = 100


class BoardHeader(Value, frozen=True):
    """What is shown of a board's owner: ability, cards left, hand and discards."""

    ability: Ability | None
    ability_text: Text
    status: BoardStatus
    left: int
    losing: int = 0
    known: Cards = ()
    unknown: int = 0
    just_picked_up: Cards = ()
    discards: Cards = ()
    extra_turns: int = 0


_STATUS_STYLES: dict[BoardStatus, tuple[str, TextStyle, TextStyle]] = {
    "waiting": ("", theme.STRONG, theme.RULE),
    "rolling": ("▸ ", theme.TITLE, theme.GOLD),
    "chosen": ("◆ ", theme.GREAT, theme.GOOD),
    "out": ("", theme.FAINT, theme.RULE),
    "winner": ("★ ", theme.TITLE, theme.GOLD),
    "arranging": ("", theme.STRONG, theme.RULE),
    "ready": ("✓ ", theme.GREAT, theme.RULE),
}


@lru_cache(maxsize=2048)
def header_row(label: str, header: BoardHeader, width: int, *, with_hand: bool = True) -> Line:
    sign, style, edge = _STATUS_STYLES[header.status]
    # The sign takes the place of the rule's first cell, so that nothing else moves when the turn passes.
    head: list[Span] = [(sign, style) if sign else ("─ ", theme.RULE), (label, style), gap(1), *_count(header), gap(1)]
    if header.ability:
        ability = header.ability.value if width >= _WIDE else header.ability_text.short
        head += ((ability, theme.FAINT if header.status == "out" else theme.MUTED), gap(1))
    if header.extra_turns:
        head += ((f" +{counted(header.extra_turns, 'turn')} ", theme.ON_GOOD), gap(1))
    room = width - line_width(head)
    tail: Line = ()
    if with_hand and header.status not in ("out", "arranging", "ready"):
        tail = _holding(header, room - 4)
    return (*head, *rule(room, (), tail, edge if header.status == "winner" else theme.RULE))


@lru_cache(maxsize=1024)
def header_box(label: str, header: BoardHeader, width: int, height: int) -> tuple[Line, ...]:
    sign, style, edge = _STATUS_STYLES[header.status]
    inner, rows = width - 4, height - 3
    body: list[Line] = [
        (*_card_meter(header), gap(max(inner - FULL_BOARD - line_width(_count(header, terse=True)), 0)))
    ]
    body[0] += _count(header, terse=True)
    if header.status not in ("out", "arranging", "ready"):
        hand = wrap_titles(
            [ListedTitle("holds", theme.FAINT, 0), *(_hand(header) or [ListedTitle("nothing", theme.FAINT, 0)])],
            inner,
            min(rows, 3),
        )
        body += map(line_of, hand)
    does = paragraph(header.ability_text.does, inner, theme.FAINT) if header.ability else []
    if header.status != "out" and rows >= len(does) + 3:
        body += [*[BLANK] * (height - 2 - len(body) - len(does)), *does]
    turns: Line = ((f"+{counted(header.extra_turns, 'turn')}", theme.GREAT),) if header.extra_turns else ()
    ability: Line = ((header.ability_text.short, theme.MUTED),) if header.ability else ()
    used: Line = ((f"{len(header.discards)} used", theme.FAINT),) if header.discards else ()
    return (
        (("╭", edge), *rule(width - 2, ((sign + label, style),), (), edge), ("╮", edge)),
        *framed(body, width, height, style=edge)[1:-1],
        (("╰", edge), *rule(width - 2, ability, turns or used, edge), ("╯", edge)),
    )


def _count(header: BoardHeader, *, terse: bool = False) -> Line:
    left, after = header.left, header.left - header.losing
    match header.status:
        case "arranging" | "ready":
            return (("" if terse else f" {header.status} ", theme.GOOD if header.status == "ready" else theme.MUTED),)
        case "out":
            return ((" out ", theme.FAINT),)
        case "winner":
            return ((" WINS " if terse else f" WINS with {left} left ", theme.FOCUS),)
    if header.losing and not after:
        return ((f" {left}→0! " if terse else f" {left}→0 OUT! ", theme.ON_BAD),)
    words = f"{left}→{after}" if header.losing else f"{left} left"
    alarm = "!" if after <= _LOW else " "
    style = theme.DANGER if header.losing or after <= _LOW else theme.TEXT
    return ((f"{words}{alarm}".rstrip() if terse else f"{words:>7}{alarm}", style),)


def _card_meter(header: BoardHeader) -> Line:
    """A cell for each card on the board."""
    losing = min(header.losing, FULL_BOARD)
    safe = min(header.left - header.losing, FULL_BOARD - losing)
    return (
        ("■" * safe, theme.BAD if safe <= _LOW else theme.GOOD),
        ("▼" * losing, theme.DANGER),
        ("·" * (FULL_BOARD - safe - losing), theme.RULE),
    )


def _hand(header: BoardHeader, style: TextStyle = theme.TEXT) -> list[ListedTitle]:
    return items_of(header.known, style, unknown=header.unknown, just_picked_up=header.just_picked_up)


def _holding(header: BoardHeader, room: int) -> Line:
    size = len(header.known) + header.unknown
    lead = "holds "
    shown = wrap_titles(_hand(header, theme.MUTED), room - len(lead), 1)[0]
    if not shown or not shown[0].cards:
        hand: Line = ((f"{lead}{size or 'nothing'}", theme.MUTED if size else theme.FAINT),)
    else:
        hand = ((lead, theme.FAINT), *line_of(shown))
    used = f" · {len(header.discards)} used"
    return (*hand, (used, theme.FAINT)) if header.discards and line_width(hand) + len(used) <= room else hand
