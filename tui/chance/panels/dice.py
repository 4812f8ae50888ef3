"""The dice tray: the throw, and banners such as SOLD."""

from functools import cache
from random import Random

from textual.geometry import Size

from engine.chance import NameJoker
from engine.wording import dollars
from tui.chance import styles
from tui.chance.panels.dice_content import DieMark, MarkedDice, TrayContent, TrayProps, content_of
from tui.chance.panels.filled_frame import filled_frame, frame_edge, in_a_row
from tui.render.large_letters import large_letters
from tui.render.lines import BLANK, Line, centre, line_width, pad, spread
from tui.render.shapes import die, pips
from tui.render.theme import TextStyle
from tui.widgets.panel import Panel

_DIE_STYLES = {"tumbling": styles.TUMBLING_DIE, "kept": styles.KEPT_DIE, "picked": styles.PICKED_DIE}
_MARK_LABELS = {
    "kept": ("✓kept", styles.TRAY_GOOD),
    "free": ("free", styles.TRAY_TEXT),
    "picked": ("joker", styles.TRAY_GOLD),
}
_CONFETTI = (("✦", styles.TRAY_GOLD), ("•", styles.TRAY_GOOD), ("◆", styles.TRAY_BAD), ("·", styles.TRAY_TITLE))
_FRAMED_HEIGHT = 5
_SMALL_DIE = 3
_CHIP_VALUES: Line = tuple(
    span
    for chip in styles.CHIPS
    for span in ((f" {chip.glyph}", chip.in_tray), (f" {dollars(chip.value)} ", styles.TRAY_TEXT))
)
"""The large tray lies just above the stacks, which have no room to say this."""


def draw_tray(props: TrayProps, width: int, height: int) -> list[Line]:
    content, style, room = content_of(props), styles.TRAY_EDGE, height - 2
    if height < _FRAMED_HEIGHT:
        return _strip(content, width, height)
    size, between = _die_size(width, height)
    dice = in_a_row([_die(face, mark, size) for face, mark in content.dice], between, style)
    captions, note, foot = list(content.captions), content.note, frame_edge(width, style)
    if size == 7:
        foot = _set_in_border(((" chips:", styles.TRAY_TEXT), *_CHIP_VALUES), width)
    if content.banner:
        note = ((content.banner[0].lower(), styles.TRAY_TEXT),)
        body = _banner(*content.banner, width - 2, tall=props.tall_letters)
        if dice and size == 7 and room >= len(dice) + 3:
            body = [*dice, BLANK, *body] if room > len(dice) + 4 else [*dice, *body]
        if room > len(body):
            body += captions
        else:
            foot = _set_in_border(_spaced(captions[0]), width)
        if props.result:
            body = _with_confetti(body, props.keyframe.step, width - 4, room)
    elif not dice or (content.captions_first and room <= 4):
        body = captions
    elif room == 3:
        marked = any(mark in _MARK_LABELS for _, mark in content.dice)
        body = dice
        foot = _set_in_border(_marks(content.dice, size, between, "─") if marked else _spaced(captions[0]), width)
    else:
        # The dice keep their place whatever is written beneath them, so that a throw changes few cells.
        marks = [] if content.captions_first and room < len(dice) + 4 else [_marks(content.dice, size, between, " ")]
        spacer = [BLANK] if room > 9 else []
        body = [*dice, *marks, *spacer, *captions, BLANK, BLANK][: min(room, 10)]
    return filled_frame(frame_edge(width, style, content.title, note), body, foot, width, height, style)


def _strip(content: TrayContent, width: int, height: int) -> list[Line]:
    """With no frame: the dice as numbers, or the banner, and then the captions."""
    style, space = styles.TRAY_EDGE, (" ", styles.TRAY_EDGE)
    captions = [centre(caption, width, style) for caption in (*content.captions, *[BLANK] * height)]
    left: Line = (content.banner,) if content.banner else ()
    if content.banner:
        caption, who = content.captions[0], content.title
        fitting = [one for one in ((*who, space, *caption), caption) if line_width((*left, *one)) <= width - 3]
        right = who if height > 1 or not fitting else fitting[0]
    elif content.captions_first or not content.dice:
        return captions[:height]
    else:
        left = tuple([span for face, mark in content.dice for span in (_small_die(face, mark), space)])
        notes = (*content.title, space, *content.note), content.note, content.note[-1:]
        right = next(note for note in notes if line_width((*left, *note)) <= width - 2)
    return [spread((space, *left), (*right, space), width, style), *captions][:height]


def _small_die(face: int, mark: DieMark) -> tuple[str, TextStyle]:
    text = {"kept": f"✓{face} ", "picked": f"★{face} "}.get(mark, f" {face or '?'} ")
    return text, _DIE_STYLES.get(mark, styles.PLAIN_DIE).face


def _die_at(props: TrayProps, width: int, height: int, x: int, y: int) -> NameJoker | None:
    if not props.naming or props.throw is None:
        return None
    dice = props.throw.dice
    if height < _FRAMED_HEIGHT:
        size, between, margin, on_the_dice = _SMALL_DIE, 1, 0, y == 0
    else:
        size, between = _die_size(width, height)
        margin, on_the_dice = (width - 2 - len(dice) * (size + between) + between) // 2, y > 0
    place, within = divmod(x - 1 - margin, size + between)
    hit = on_the_dice and 0 <= place < len(dice) and within < size and dice[place].slot is None
    return NameJoker(dice[place].face) if hit else None


def _die_size(width: int, height: int) -> tuple[int, int]:
    """How wide a die is, and how far from the next."""
    return (7, min((width - 39) // 4, 3)) if width >= 43 and height >= 10 else (5, 2)


@cache
def _die(face: int, mark: DieMark, size: int) -> tuple[Line, ...]:
    die_styles = _DIE_STYLES.get(mark, styles.PLAIN_DIE)
    rows = pips(face) if face else ("     ", "  ?  ", "     ")
    if size == 5:
        return tuple(((f" {row[::2]} ", die_styles.face),) for row in rows)
    top, *_, bottom = die(face, die_styles.face, die_styles.in_tray)
    return top, *[((f" {row} ", die_styles.face),) for row in rows], bottom


def _marks(dice: MarkedDice, size: int, between: int, filler: str) -> Line:
    def word(mark: DieMark) -> Line:
        text, style = _MARK_LABELS.get(mark, (filler * size, styles.TRAY_EDGE))
        return (filler * between, styles.TRAY_EDGE), (pad(text, size, "^"), style)

    return tuple([span for _, mark in dice for span in word(mark)][1:])


def _spaced(words: Line) -> Line:
    return (" ", styles.TRAY_EDGE), *words, (" ", styles.TRAY_EDGE)


def _set_in_border(words: Line, width: int) -> Line:
    spare = width - 2 - line_width(words)
    return ("─" * (spare // 2), styles.TRAY_EDGE), *words, ("─" * (spare - spare // 2), styles.TRAY_EDGE)


def _banner(text: str, style: TextStyle, width: int, *, tall: bool) -> list[Line]:
    rows = large_letters(text, style)
    if tall and line_width(rows[0]) <= width:
        return list(rows)
    spaced = " ".join(text)
    stars = (("★ " * len(text))[:-1], style)
    return [(stars,), ((spaced, style),), (stars,)]


def _with_confetti(body: list[Line], step: int, width: int, room: int) -> list[Line]:
    """The body amid confetti, which falls one row with each step."""
    spare = room - len(body)
    rows = [*[BLANK] * (spare // 2), *body, *[BLANK] * (spare - spare // 2)]
    result = []
    for y, row in enumerate(rows):
        rng = Random(y - step)
        middle = centre(row, line_width(row) + 2, styles.TRAY_EDGE) if row else ()
        cells = [rng.choice(_CONFETTI) if rng.random() < 0.11 else (" ", styles.TRAY_EDGE) for _ in range(width)]
        start = (width - line_width(middle)) // 2
        result.append((*cells[:start], *middle, *cells[start + line_width(middle) :]))
    return result


class DicePanel(Panel):
    """The latest throw, and the big moments. A click on a free die names the joker."""

    draw = draw_tray

    def target_at(self, props: TrayProps, size: Size, x: int, y: int) -> NameJoker | None:
        return _die_at(props, *size, x, y)
