"""The dice tray. The less room it has, the smaller its dice are drawn."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace
from textual.geometry import Size

from engine.game import Value
from tui.render import theme
from tui.render.lines import BLANK, Line, centre, fit, gap, line_width, paragraph, width_of
from tui.render.shapes import pips
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.panels.mat import coloured, edge_room, first_that_fits, mat_edge, mat_rows
from tui.stand.questions.click_targets import InTray
from tui.stand.wording import STEPS
from tui.widgets.panel import Panel

DieStatus = Literal["live", "blank", "marked", "spared", "landed", "tumbling"]

FRAMED_TRAY = 4
"""A lower tray is a bare strip."""


class TrayDie(Value, frozen=True):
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
    """What to say of the dice. Each note is a list of wordings, the longest first."""
    cursor: int | None = None


class _TrayLayout(Value, frozen=True):
    die: Size
    slot: Size
    across: int
    left: int
    top: int


_STYLES: dict[DieStatus, tuple[TextStyle, TextStyle]] = {
    "live": (theme.DIE, theme.DIE_EDGE),
    "tumbling": (styles.TUMBLING_DIE, theme.DIE_EDGE),
    "blank": (styles.SPENT_DIE, styles.SPENT_EDGE),
    "marked": (styles.MARKED_DIE, theme.GOOD),
    "spared": (styles.SPENT_DIE, styles.SPENT_EDGE),
    "landed": (styles.SPENT_DIE, styles.SPENT_EDGE),
}
_SIGNS: dict[DieStatus, str] = {"marked": "?", "spared": "✗"}
_DIE_SIZES = (Size(9, 5), Size(7, 3), Size(5, 3))


def draw_tray(tray: TrayProps, width: int, height: int) -> list[Line]:
    layout = _layout(tray, width, height)
    body: list[Line] = []
    for first in range(0, len(tray.dice), layout.across):
        focused = None if tray.cursor is None else tray.cursor - first
        body += _band(tray.dice[first : first + layout.across], layout, focused)
    if height < FRAMED_TRAY:
        dice_row = body[0] if body else BLANK
        words, _ = _said(tray.notes, width - line_width(dice_row) - 2)
        return tray_strip([(*dice_row, gap(1), *words)], width, height)
    title, unsaid = _said(tray.notes, edge_room(width))
    body = [*[BLANK] * layout.top, *body]
    body += [BLANK] if len(body) + len(unsaid) < tray_rows(height) else []
    for note in unsaid:
        body += [centre(line, width - 2) for line in paragraph(note[0], width - 4, theme.MUTED)]
    return tray_frame(title, body, width, height, _steps(tray.step, edge_room(width)))


@lru_cache(maxsize=1024)
def _band(dice: tuple[TrayDie, ...], layout: _TrayLayout, focused: int | None) -> list[Line]:
    drawn = [_die(die, layout, focused=place == focused) for place, die in enumerate(dice)]
    return [sum(row, (gap(layout.left),)) for row in zip(*drawn, strict=True)]


def tray_strip(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    return [coloured(fit(line, width), styles.TRAY) for line in [*lines, *[BLANK] * height][:height]]


def tray_frame(title: Line, body: Sequence[Line], width: int, height: int, foot: Line = BLANK) -> list[Line]:
    top = mat_edge(styles.TRAY, title, BLANK, width, is_top=True)
    bottom = mat_edge(styles.TRAY, foot, BLANK, width, is_top=False)
    return [top, *mat_rows(styles.TRAY, body, width, tray_rows(height)), bottom][:height]


def tray_rows(height: int) -> int:
    """Inside the frame."""
    return height - (2 if height > FRAMED_TRAY else 1)


@lru_cache(maxsize=1024)
def _said(notes: tuple[tuple[str, ...], ...], room: int) -> tuple[Line, list[tuple[str, ...]]]:
    """As many of the notes as fit in a row, and the others."""
    line: Line = BLANK
    unsaid = []
    for note in filter(None, notes):
        lead = (*line, (" · ", theme.MUTED)) if line else ()
        longer = first_that_fits(room, *[(*lead, (words, theme.MUTED if line else theme.STRONG)) for words in note])
        line = longer or line
        if not longer:
            unsaid.append(note)
    return line, unsaid


@lru_cache(maxsize=64)
def _steps(step: int, room: int) -> Line:
    if not step:
        return BLANK
    spans = [(name.upper(), theme.TITLE) if n == step else (name, theme.FAINT) for n, name in enumerate(STEPS, 1)]
    every = tuple([span for name in spans for span in ((" › ", theme.RULE), name)][1:])
    return first_that_fits(room, every, ((f"{step}/{len(STEPS)} ", theme.MUTED), spans[step - 1]))


def _layout(tray: TrayProps, width: int, height: int) -> _TrayLayout:
    count = max(len(tray.dice), 1)
    if height >= FRAMED_TRAY:
        inner, rows = width - 2, tray_rows(height)
        for die in _DIE_SIZES:
            across = min(inner // (die.width + 1), count)
            bands = -(-count // across)
            if bands * die.height + bands - 1 <= rows and (die.height == 3 or bands * 6 <= rows):
                across = -(-count // bands)
                slot = Size(min(inner // across, 15), min(die.height + 1, rows))
                top = max(rows - bands * slot.height - 1, 0) // 2
                return _TrayLayout(die, slot, across, (inner - across * slot.width) // 2, top)
    keyed, doubled = any(die.key for die in tray.dice), any(die.doubled for die in tray.dice)
    after = 2 if doubled else 1 if any(die.state in _SIGNS for die in tray.dice) else 0
    return _TrayLayout(Size(3, 1), Size(min(4 + keyed + after, width // count), 1), count, 0, 0)


def _die(die: TrayDie, layout: _TrayLayout, *, focused: bool) -> list[Line]:
    lines, slot = _face(replace(die, caption=""), layout, focused=focused), layout.slot
    if len(lines) >= slot.height:
        return lines[: slot.height]
    caption = die.caption if width_of(die.caption) < slot.width else ""
    return [*lines, (gap(1), *centre(((caption, theme.MUTED),), slot.width - 1))]


@lru_cache(maxsize=1024)
def _face(die: TrayDie, layout: _TrayLayout, *, focused: bool) -> list[Line]:
    (width, height), slot = layout.die, layout.slot
    style, rim = (styles.DOUBLED_DIE, theme.BAD) if die.doubled and die.state == "live" else _STYLES[die.state]
    pointer, sign = ("▸" if focused else " ", theme.TITLE), _SIGNS.get(die.state, "")
    if height == 1:
        after = sign or ("×2" if die.doubled else "")
        chip = pointer, (die.key, theme.TITLE), (f"[{die.face or '?'}]{after}", style)
        return [fit(chip[1:] if line_width(chip) > slot.width else chip, slot.width)]
    top, middle, bottom = ((row[::2] if width < 7 else row).center(width) for row in pips(die.face))
    # No face has a pip in the middle of its top or bottom row, so a key and a sign can go there.
    half, sign = width // 2, sign or ("×2" if die.doubled and width >= 7 else "×" if die.doubled else " ")
    marks = (top, die.key or " "), (bottom, sign)
    top, bottom = (row[:half] + mark + row[half + len(mark) :] for row, mark in marks)
    rows = [(text, style) for text in (top, "?".center(width) if die.state == "blank" else middle, bottom)]
    if height == 5:
        rows = [("▄" * width, rim), *rows, ("▀" * width, rim)]
    before = gap((slot.width - width - 1) // 2)
    return [fit((before, pointer if y == height // 2 else gap(1), row), slot.width) for y, row in enumerate(rows)]


def draw_dice(props: TrayProps | DiceOverlay, width: int, height: int) -> Sequence[Line]:
    if isinstance(props, TrayProps):
        return draw_tray(props, width, height)
    draw, content = props
    return draw(content, width, height)


class DicePanel(Panel):
    """The dice of this turn, or in their place a card and its NOPEs, or the winner."""

    draw = draw_dice

    def target_at(self, props: TrayProps | DiceOverlay, size: Size, x: int, y: int) -> InTray | None:
        if not isinstance(props, TrayProps):
            return None
        layout = _layout(props, *size)
        slot, across, left, top = layout.slot, layout.across, layout.left, layout.top
        border = 1 if size.height >= FRAMED_TRAY else 0
        place, band = (x - border - left) // slot.width, max(y - border - top, 0) // slot.height
        index = band * across + place
        return InTray(index) if 0 <= place < across and index < len(props.dice) else None
