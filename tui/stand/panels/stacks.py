"""One column of a board: its number or the dice on it, and under that its cards, the top one first."""

from functools import lru_cache

from msgspec.structs import replace

from engine.game import Value
from tui.render import theme
from tui.render.lines import Line, centre, gap, line_width
from tui.render.shapes import pips
from tui.stand import styles
from tui.stand.panels.cards import CardMark, Glyphs, ShownCard, card_edges, card_face, card_margin
from tui.stand.panels.mat import first_that_fits

_BARS = "▂▃▅▆▇█"
_PIPS_WIDTH = 7


class Stack(Value, frozen=True):
    """One column's cards, and the dice aimed at it."""

    column: int
    cards: tuple[ShownCard, ...]
    """The top one first."""
    dice: tuple[int, ...] = ()
    """How many cards each die asks for."""
    focused: bool = False
    lost: int = 0
    """How many cards the last dice took from here."""
    barred: bool = False
    """NO ODDS or NO EVENS covers it."""


class StackShape(Value, frozen=True):
    """How many rows go to the number, to the top card and to each other card. Cards that get none show an edge."""

    width: int
    height: int
    head: int
    top: int
    rest: int
    glyphs: Glyphs


@lru_cache(maxsize=256)
def stack_rows(stack: Stack, shape: StackShape) -> tuple[tuple[int | None, Line], ...]:
    """Each row, with the depth of the card that it shows."""
    rows: list[tuple[int | None, Line]] = [(None, line) for line in _head(stack, shape)]
    width, room = shape.width, shape.height - shape.head
    if not stack.cards:
        rows += [(None, line) for line in _bare_place(width, shape.top)]
    elif room == 1 and width < 8:
        rows.append((0, _bar(stack, shape)))
    else:
        rows += _cards(stack.cards, shape, room)
    return (*rows, *[(None, (gap(width),))] * shape.height)[: shape.height]


def column_label(stack: Stack, room: int) -> Line:
    """The dice that have landed on a column, or else its number."""
    number = str(stack.column)
    if not stack.dice:
        style = theme.FOCUS if stack.focused else theme.MUTED
        notes = [f"{number} safe", f"{number}✗"] if stack.barred else [f"{number} ↑{stack.lost}"] if stack.lost else []
        return first_that_fits(room, *[((f"▸{number}" if stack.focused else text, style),) for text in notes]) or (
            (f"▸{number}" if stack.focused and room > 1 else number, style),
        )
    asked = sum(stack.dice)
    hits = bool(asked and (stack.cards or stack.lost))
    style = theme.FOCUS if stack.focused else styles.CHIP_DIE if hits else styles.SPENT_DIE
    chips = [(f"[{number}]×2" if takes > 1 else f"[{number}]", style) for takes in stack.dice]
    each: Line = tuple([span for chip in chips for span in (gap(1), chip)][1:])
    if hits:
        return first_that_fits(room, each, ((f"[{number}]×{asked}", style),), ((f"[{number}]", style),)) or (
            (number, style),
        )
    return first_that_fits(room, (*each, (" miss", theme.MUTED)), each, ((f"[{number}]", style),)) or ((number, style),)


def _head(stack: Stack, shape: StackShape) -> list[Line]:
    inner = shape.width - 1
    asked = sum(stack.dice)
    if shape.head == 3 and asked and (stack.cards or stack.lost) and inner >= _PIPS_WIDTH + 6:
        beside = ("  ", f"×{asked}" if asked > 1 else "  ", f" {stack.column}")
        return [
            (gap(1), *centre((gap(3), (f" {row} ", theme.DIE), (beside[y].rjust(3), theme.STRONG)), inner))
            for y, row in enumerate(pips(stack.column))
        ]
    return [*[(gap(shape.width),)] * (shape.head - 1), (gap(1), *centre(column_label(stack, inner), inner))]


def _cards(cards: tuple[ShownCard, ...], shape: StackShape, room: int) -> list[tuple[int | None, Line]]:
    """As many whole cards as leave room for the others' edges. A highlighted card is scrolled into sight."""
    width, top, rest, glyphs = shape.width, shape.top, shape.rest, shape.glyphs

    def whole_from(start: int) -> int:
        count = len(cards) - start
        fitting = (n for n in range(count, 1, -1) if rest and top + (n - 1) * rest + (count - n + 1) // 2 <= room)
        return next(fitting, 1)

    focus = next((depth for depth, shown in enumerate(cards) if shown.focused), 0)
    start = next(start for start in range(len(cards)) if focus < start + whole_from(start))
    end = start + whole_from(start)
    rows: list[tuple[int | None, Line]] = []
    for depth in range(start, end):
        shown = replace(cards[depth], tail=f"▲{start}") if depth == start > 0 else cards[depth]
        if top >= room and len(cards) > 1:
            shown = replace(shown, tail=f"×{len(cards)}")
        rows += [(depth, line) for line in card_face(shown, width, top if depth == start else rest, depth)]
    edges, spare = card_edges(cards[end:], width, end, glyphs), room - len(rows)
    if 0 < spare < len(edges):
        edges[spare - 1 :] = [_more(cards, end + 2 * (spare - 1), width)]
    return rows + [(end + 2 * place, line) for place, line in enumerate(edges)]


def _more(cards: tuple[ShownCard, ...], start: int, width: int) -> Line:
    """The cards that a column is too short for: a tick for each, or where that cannot fit the column's height."""
    hidden = [(shown.mark, styles.FAMILIES[shown.card]) for shown in cards[start:] if shown.card]
    tick = "██▌" if 3 * len(hidden) < width else "█▌" if 2 * len(hidden) < width else "▮"
    ticks = [
        ("▼".ljust(len(tick)), theme.DANGER) if mark is CardMark.THREATENED else (tick, family.edge)
        for mark, family in hidden
    ]
    line = first_that_fits(width - 1, tuple(ticks), ((f"+{len(ticks)}", theme.STRONG),)) or (("+", theme.STRONG),)
    return gap(1), *line, gap(width - 1 - line_width(line))


def _bar(stack: Stack, shape: StackShape) -> Line:
    """A whole column in one row."""
    height, top, inner = len(stack.cards), stack.cards[0], shape.width - 1
    style = theme.MUTED if top.card is None else styles.FAMILIES[top.card].edge
    style = theme.DANGER if top.mark is CardMark.THREATENED else theme.TITLE if top.focused else style
    digit = str(height) if height < 10**inner else "+"
    return card_margin(top), (
        digit.center(inner) if shape.glyphs == "ascii" or height > len(_BARS) else _BARS[height - 1] * inner,
        style,
    )


def _bare_place(width: int, height: int) -> list[Line]:
    inner = width - 1
    if height < 3 or inner < 3:
        return [(gap(1), (("·" if inner < _PIPS_WIDTH else "╌" * (inner - 2)).center(inner), theme.RULE))]
    rows = [f"╭{' ' * (inner - 2)}╮", *[" " * inner] * (height - 2), f"╰{' ' * (inner - 2)}╯"]
    return [(gap(1), (row, theme.RULE)) for row in rows]
