"""The dice pane, while it holds dice."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.game import Value
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, cut, gap, pad, width_of
from tui.render.shapes import pips, rule
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.click_targets import InTray

STEPS = ("cards", "roll", "aim", "more cards", "pick up")
SHORT_BAND = 3
"""The height of the dice and hand panes in a small window."""

State = Literal["live", "blank", "marked", "spared", "landed"]


class Shown(NamedTuple):
    face: int
    state: State = "live"
    doubled: bool = False
    key: str = ""
    caption: str = ""


class Tray(Value, frozen=True):
    dice: tuple[Shown, ...]
    step: int
    notes: tuple[tuple[str, ...], ...] = ()
    """What to say beside the dice. Each note is a list of wordings, the longest first."""
    cursor: int | None = None


_STYLES: dict[State, tuple[TextStyle, TextStyle]] = {
    "live": (theme.DIE, theme.DIE_EDGE),
    "blank": (styles.BLANK_DIE, styles.BLANK_EDGE),
    "marked": (styles.MARKED_DIE, theme.GOOD),
    "spared": (styles.SPENT_DIE, styles.SPENT_EDGE),
    "landed": (styles.SPENT_DIE, styles.SPENT_EDGE),
}
_SIGNS: dict[State, str] = {"marked": "?", "spared": "✗"}


def draw_tray(tray: Tray, width: int, height: int) -> list[Line]:
    slot = _slot(tray, width, height)
    room = width - slot * len(tray.dice) - 3
    notes = [words for note in tray.notes if (words := next((one for one in note if width_of(one) <= room), ""))]
    said: list[Line] = [(gap(2), (words, theme.MUTED if y else theme.STRONG)) for y, words in enumerate(notes[:3])]
    said += [BLANK] * (3 - len(said))
    large = height > SHORT_BAND
    dice = [(_large if large else _small)(shown, slot, index == tray.cursor) for index, shown in enumerate(tray.dice)]
    lines = [sum(row, ()) for row in zip(*dice, [BLANK, *said, BLANK, BLANK] if large else said, strict=True)]
    return [steps_rule(tray.step, width), *lines] if large else lines


def die_at(tray: Tray, width: int, height: int, x: int, y: int) -> InTray | None:
    index = x // _slot(tray, width, height)
    return InTray(index) if index < len(tray.dice) else None


def steps_rule(step: int, width: int) -> Line:
    spans: list[Span] = []
    for number, name in enumerate(STEPS, 1):
        spans += ((" › ", theme.RULE), (name.upper(), theme.TITLE) if number == step else (name, theme.FAINT))
    return (gap(1), *rule(width - 2, spans[1:]))


def _slot(tray: Tray, width: int, height: int) -> int:
    if height > SHORT_BAND:
        return max(8, min(14, (width - 18) // max(len(tray.dice), 1)))
    blank = bool(tray.dice) and tray.dice[0].state == "blank"
    return 8 if width >= 8 * len(tray.dice) + 16 * blank else 6


def _small(shown: Shown, slot: int, focused: bool) -> list[Line]:
    return [(("▸" if focused and y == 1 else " ", theme.TITLE), *row) for y, row in enumerate(_face(shown, slot - 1))]


def _large(shown: Shown, slot: int, focused: bool) -> list[Line]:
    edge = theme.BAD if shown.doubled and shown.state == "live" else _STYLES[shown.state][1]
    before = (slot - 6) // 2
    rows = ((("▄" * 7, edge),), *_face(shown, 7), (("▀" * 7, edge),))
    return [
        *[
            ((("▸" * (focused and y == 2)).rjust(before), theme.TITLE), *row, gap(slot - before - 7))
            for y, row in enumerate(rows)
        ],
        ((" " + pad(cut(shown.caption, slot - 1), slot - 1, "^"), theme.MUTED),),
    ]


@lru_cache(maxsize=1024)
def _face(shown: Shown, width: int) -> tuple[Line, ...]:
    """No face has a pip in the middle of its top or bottom row, so a key and a sign can go there."""
    style = styles.HEAVY_DIE if shown.doubled and shown.state == "live" else _STYLES[shown.state][0]
    tight = width < 7 and not shown.doubled
    top, middle, bottom = ((row[::2] if tight else row).center(width) for row in pips(shown.face))
    if shown.state == "blank":
        middle = "?".center(width)
    half, sign = width // 2, _SIGNS.get(shown.state, "") + "×2" * shown.doubled
    start = half - len(sign) // 2
    return (
        (
            (top[:half], style),
            (shown.key or " ", styles.DIE_KEY if style is theme.DIE else style),
            (top[half + 1 :], style),
        ),
        ((middle, style),),
        ((bottom[:start] + sign + bottom[start + len(sign) :], style),),
    )
