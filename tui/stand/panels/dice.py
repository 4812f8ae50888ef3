"""The dice panel, while it holds dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from textual.geometry import Size

from engine.game import Value
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, cut, gap, pad, width_of
from tui.render.shapes import pips, rule
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.questions.click_targets import InTray
from tui.stand.wording import STEPS
from tui.widgets.panel import Panel

COMPACT_DICE_HEIGHT = 3
"""The height of the dice and hand panels in a small window."""

DieStatus = Literal["live", "blank", "marked", "spared", "landed"]


class TrayDie(NamedTuple):
    face: int
    state: DieStatus = "live"
    doubled: bool = False
    key: str = ""
    caption: str = ""


DiceOverlay = tuple[Callable[[Any, int, int], Sequence[Line]], Any]
"""How the dice panel is drawn, and from what."""


class TrayProps(Value, frozen=True):
    dice: tuple[TrayDie, ...]
    step: int
    notes: tuple[tuple[str, ...], ...] = ()
    """What to say beside the dice. Each note is a list of wordings, the longest first."""
    cursor: int | None = None


_STYLES: dict[DieStatus, tuple[TextStyle, TextStyle]] = {
    "live": (theme.DIE, theme.DIE_EDGE),
    "blank": (styles.BLANK_DIE, styles.BLANK_EDGE),
    "marked": (styles.MARKED_DIE, theme.GOOD),
    "spared": (styles.SPENT_DIE, styles.SPENT_EDGE),
    "landed": (styles.SPENT_DIE, styles.SPENT_EDGE),
}
_SIGNS: dict[DieStatus, str] = {"marked": "?", "spared": "✗"}


def draw_tray(tray: TrayProps, width: int, height: int) -> list[Line]:
    slot = _slot(tray, width, height)
    room = width - slot * len(tray.dice) - 3
    notes = [words for note in tray.notes if (words := next((one for one in note if width_of(one) <= room), ""))]
    note_lines: list[Line] = [
        (gap(2), (words, theme.MUTED if y else theme.STRONG)) for y, words in enumerate(notes[:3])
    ]
    note_lines += [BLANK] * (3 - len(note_lines))
    large = height > COMPACT_DICE_HEIGHT
    dice = [(_large if large else _small)(die, slot, index == tray.cursor) for index, die in enumerate(tray.dice)]
    lines = [
        sum(row, ()) for row in zip(*dice, [BLANK, *note_lines, BLANK, BLANK] if large else note_lines, strict=True)
    ]
    return [steps_rule(tray.step, width), *lines] if large else lines


def die_at(tray: TrayProps, width: int, height: int, x: int, y: int) -> InTray | None:
    index = x // _slot(tray, width, height)
    return InTray(index) if index < len(tray.dice) else None


def steps_rule(step: int, width: int) -> Line:
    spans: list[Span] = []
    for number, name in enumerate(STEPS, 1):
        spans += ((" › ", theme.RULE), (name.upper(), theme.TITLE) if number == step else (name, theme.FAINT))
    return (gap(1), *rule(width - 2, spans[1:]))


def _slot(tray: TrayProps, width: int, height: int) -> int:
    if height > COMPACT_DICE_HEIGHT:
        return max(8, min(14, (width - 18) // max(len(tray.dice), 1)))
    blank = bool(tray.dice) and tray.dice[0].state == "blank"
    return 8 if width >= 8 * len(tray.dice) + (16 if blank else 0) else 6


def _small(die: TrayDie, slot: int, focused: bool) -> list[Line]:
    return [(("▸" if focused and y == 1 else " ", theme.TITLE), *row) for y, row in enumerate(_face(die, slot - 1))]


def _large(die: TrayDie, slot: int, focused: bool) -> list[Line]:
    edge = theme.BAD if die.doubled and die.state == "live" else _STYLES[die.state][1]
    before = (slot - 6) // 2
    rows = ((("▄" * 7, edge),), *_face(die, 7), (("▀" * 7, edge),))
    return [
        *[
            ((("▸" if focused and y == 2 else "").rjust(before), theme.TITLE), *row, gap(slot - before - 7))
            for y, row in enumerate(rows)
        ],
        ((" " + pad(cut(die.caption, slot - 1), slot - 1, "^"), theme.MUTED),),
    ]


@lru_cache(maxsize=1024)
def _face(die: TrayDie, width: int) -> tuple[Line, ...]:
    """No face has a pip in the middle of its top or bottom row, so a key and a sign can go there."""
    style = styles.DOUBLED_DIE if die.doubled and die.state == "live" else _STYLES[die.state][0]
    tight = width < 7 and not die.doubled
    top, middle, bottom = ((row[::2] if tight else row).center(width) for row in pips(die.face))
    if die.state == "blank":
        middle = "?".center(width)
    half, sign = width // 2, _SIGNS.get(die.state, "") + ("×2" if die.doubled else "")
    start = half - len(sign) // 2
    return (
        (
            (top[:half], style),
            (die.key or " ", styles.DIE_KEY if style is theme.DIE else style),
            (top[half + 1 :], style),
        ),
        ((middle, style),),
        ((bottom[:start] + sign + bottom[start + len(sign) :], style),),
    )


def draw_dice(props: TrayProps | DiceOverlay, width: int, height: int) -> Sequence[Line]:
    if isinstance(props, TrayProps):
        return draw_tray(props, width, height)
    draw, content = props
    return draw(content, width, height)


class DicePanel(Panel):
    """The dice of this turn, or in their place a card and its NOPEs, or the winner."""

    draw = draw_dice

    def target_at(self, props: TrayProps | DiceOverlay, size: Size, x: int, y: int) -> InTray | None:
        return die_at(props, *size, x, y) if isinstance(props, TrayProps) else None
