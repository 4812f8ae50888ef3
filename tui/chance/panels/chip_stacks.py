"""The players side by side, each behind stacks of chips."""

from functools import lru_cache
from typing import NamedTuple

from engine.chance import chip_stacks
from tui.chance import styles
from tui.chance.panels.player_summary import ChipsProps, Purse, cards_of, cash_of, gain_of, purses_of
from tui.chance.panels.seat_status import Floor, doing
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, beside, centre, fit, gap, line_width, spread
from tui.render.shapes import rule

NARROWEST_PLACE = 20
_WIDEST_PLACE = 40
_STACK = 3


class StacksProps(NamedTuple):
    chips: ChipsProps
    floor: Floor


def draw_chip_places(props: StacksProps, width: int, height: int) -> list[Line]:
    purses = purses_of(props.chips)
    each = min(width // len(purses), _WIDEST_PLACE)
    places = [_place(purse, doing(props.floor, seat, each - 4), each, height) for seat, purse in enumerate(purses)]
    return [centre(row, width) for row in beside(places, 0)]


@lru_cache(maxsize=2048)
def _place(purse: Purse, status: Line, width: int, height: int) -> tuple[Line, ...]:
    room, style = width - 4, theme.RULE
    name = (f"{'▸ ' * purse.awaited}{purse.name}", _name_style(purse))
    tag = ((purse.tag, theme.TITLE if purse.tag == "you" else theme.FAINT),) if purse.tag else ()
    banker = (("banker", theme.TEXT),) if len(purse.tag) <= width - 14 else (("B", styles.BANKER),)
    body = [centre(status, room), *_stacks(purse, room, height - 6), _money(purse, room), _holdings(purse, room)]
    return (
        (("╭", style), *rule(width - 2, (name,)), ("╮", style)),
        *[(("│ ", style), *fit(row, room), (" │", style)) for row in body],
        (("╰", style), *rule(width - 2, banker if purse.banker else (), tag), ("╯", style)),
    )


def _name_style(purse: Purse) -> theme.TextStyle:
    return theme.FAINT if purse.out else theme.TITLE if purse.awaited else theme.STRONG


def _money(purse: Purse, width: int) -> Line:
    cash = cash_of(purse)
    gain = (gain_of(purse),)
    return spread((cash,), gain if len(cash[0]) + line_width(gain) < width else (), width)


def _holdings(purse: Purse, width: int) -> Line:
    chip = "◉ last chance" if width >= 26 else "LC"
    spent = ((chip, theme.GOLD),) if purse.last_chance else (("--", theme.FAINT),)
    cards: Line = (cards_of(purse, 4), (" ★ ahead" * purse.leading, theme.GOLD))
    return spread(cards if purse.cards else (("no card", theme.FAINT),), spent, width)


def _stacks(purse: Purse, width: int, height: int) -> list[Line]:
    """Two chips to a row. A count beneath each colour stays exact when the stacks run out of room."""
    if purse.out:
        return [BLANK] * (height + 1)
    counts, tallest = chip_stacks(purse.cash), 2 * height
    most = (width + 1) // (_STACK + 1) - 2
    stacks: list[tuple[styles.ChipLook, int, str]] = []
    for chip in styles.CHIPS:
        count = counts[chip.value]
        for start in range(0, min(count, tallest * (most if chip is styles.CHIPS[0] else 1)), tallest):
            stacks.append((chip, min(count - start, tallest), "" if start else f"{chip.glyph}{count}"))
    rows = [[_layer(chip, count - 2 * level) for chip, count, _ in stacks] for level in reversed(range(height))]
    rows.append([(label.center(_STACK), chip.style) for chip, _, label in stacks])
    return [centre([span for layer in row for span in (gap(1), layer)][1:], width) for row in rows]


def _layer(chip: styles.ChipLook, count: int) -> Span:
    return gap(_STACK) if count < 1 else ("▄" * _STACK, chip.pair if count > 1 else chip.style)
