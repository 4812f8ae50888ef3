"""One card, at each of the sizes that it is drawn in."""

from enum import Enum, auto
from functools import lru_cache

from engine.stand import Card
from tui.render import theme
from tui.render.lines import Line, pad, width_of, wrap
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.wording import SUMMARIES, title


class CardMark(Enum):
    """What is happening to a card, shown by a sign and a colour."""

    NONE = auto()
    THREATENED = auto()
    """The dice will take it."""
    TAKEN = auto()
    """The dice are taking it now."""
    UNCOVERED = auto()
    """The dice have just taken what lay on it."""
    SPARED = auto()
    """A die is on it, and misses."""
    MOVED = auto()
    PICKED = auto()
    DROPPED = auto()
    IDLE = auto()
    """It cannot be played now."""


_SUMMARY_WIDTH = 11

_SIGNS = {
    CardMark.THREATENED: "▼",
    CardMark.TAKEN: "↑",
    CardMark.UNCOVERED: "↑",
    CardMark.SPARED: "✗",
    CardMark.MOVED: "»",
    CardMark.PICKED: "◆",
    CardMark.DROPPED: "✗",
}
_FILLS = {
    CardMark.THREATENED: theme.ON_BAD,
    CardMark.TAKEN: styles.TAKEN,
    CardMark.MOVED: theme.ON_GOOD,
    CardMark.PICKED: theme.ON_GOOD,
    CardMark.DROPPED: theme.ON_BAD,
}
_BORDERS = {
    CardMark.THREATENED: theme.DANGER,
    CardMark.TAKEN: theme.STRONG,
    CardMark.MOVED: theme.GREAT,
    CardMark.PICKED: theme.GREAT,
    CardMark.DROPPED: theme.DANGER,
    CardMark.IDLE: theme.FAINT,
}


@lru_cache(maxsize=4096)
def one_row_card(
    card: Card, width: int, mark: CardMark, *, top: bool, focused: bool, tail: str = "", key: str = ""
) -> Line:
    """One row. A hot key takes the place of the coloured edge, and a tail goes at the right end."""
    family, sign = styles.FAMILIES[card], _SIGNS.get(mark, "")
    key = key and f"{key})"  # A bare digit would run into a title such as "1 REMOVES 2".
    lead = key + (sign or " ") if key else sign or " "
    room = width - len(lead) - len(tail)
    words = pad(title(card, room - bool(tail)), room)
    if fill := theme.FOCUS if focused and mark is not CardMark.THREATENED else _FILLS.get(mark):
        return ((lead + words + tail, fill),)
    if mark is CardMark.IDLE:
        return ((lead + words + tail, styles.IDLE),)
    if key:
        return (key, family.band), (f" {words}{tail}", styles.TOP)
    if top:
        return (sign, styles.TOP_SIGN) if sign else ("▌", family.edge), (words + tail, styles.TOP)
    return (sign or "▏", family.dim_line), (words, theme.MUTED), (tail, theme.STRONG)


@lru_cache(maxsize=2048)
def outlined_card(
    card: Card, width: int, height: int, mark: CardMark, *, focused: bool, tail: str = ""
) -> tuple[Line, ...]:
    """Three rows hold the title, and six hold what the card does too."""
    style = theme.TITLE if focused else _BORDERS.get(mark) or styles.FAMILIES[card].line
    fill = (
        theme.FOCUS
        if focused and mark is not CardMark.THREATENED
        else _FILLS.get(mark, theme.FAINT if mark is CardMark.IDLE else theme.STRONG)
    )
    corners, bar, side = ("╔╗╚╝", "═", "║") if focused else ("╭╮╰╯", "─", "│")
    inner = width - 2
    sign = " ".join(filter(None, (_SIGNS.get(mark, ""), tail)))
    summary = [*wrap(SUMMARIES[card], max(inner - 2, _SUMMARY_WIDTH)), "", ""][: height - 3]
    return (
        ((corners[0] + (f" {sign} " if sign else "").center(inner, bar) + corners[1], style),),
        ((side, style), (pad(title(card, inner), inner, "^"), fill), (side, style)),
        *[((side, style), (pad(words, inner, "^"), theme.MUTED), (side, style)) for words in summary],
        ((corners[2] + bar * inner + corners[3], style),),
    )


@lru_cache(maxsize=4096)
def covered_card(card: Card, width: int, mark: CardMark, *, focused: bool) -> Line:
    """The foot of a card that lies under another."""
    style = theme.TITLE if focused else _BORDERS.get(mark) or styles.FAMILIES[card].dim_line
    fill = theme.FOCUS if focused and mark is not CardMark.THREATENED else _FILLS.get(mark, theme.MUTED)
    room = width - 2
    words = title(card, room)
    words = words.center(min(len(words) + 2, room))
    spare = room - len(words)
    return (_SIGNS.get(mark, "╰") + "─" * (spare // 2), style), (words, fill), ("─" * (spare - spare // 2) + "╯", style)


@lru_cache(maxsize=1024)
def solid_card(card: Card, width: int, mark: CardMark, *, focused: bool, foot: str = "") -> tuple[Line, ...]:
    """A solid card of six rows, as it looks when held. `foot` is let into its lower edge."""
    family, idle = styles.FAMILIES[card], mark in (CardMark.IDLE, CardMark.DROPPED)
    band: TextStyle = (
        theme.FOCUS if focused else styles.SPENT_DIE if mark is CardMark.IDLE else _FILLS.get(mark, family.band)
    )
    rim = theme.GOLD if focused else styles.SPENT_EDGE if mark is CardMark.IDLE else _BORDERS.get(mark, family.line)
    body, edge = (styles.BLANK_DIE, styles.BLANK_EDGE) if idle else (theme.DIE, theme.DIE_EDGE)
    words = title(card, width - 2)
    foot = f" {foot} " if foot else ""
    left = (width - width_of(foot)) // 2
    return (
        (("▄" * width, rim),),
        ((f"▸{words.center(width - 2)}◂" if focused else words.center(width), band),),
        *[((line.center(width), body),) for line in [*wrap(SUMMARIES[card], width - 2), "", ""][:3]],
        (("▀" * left, edge), (foot, theme.TITLE), ("▀" * (width - left - width_of(foot)), edge)),
    )
