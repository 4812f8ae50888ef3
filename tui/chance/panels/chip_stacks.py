"""The players side by side, each behind stacks of chips."""

from functools import lru_cache

from engine.chance import chip_stacks
from engine.game import Value
from tui.chance import styles
from tui.chance.panels.player_summary import ChipsProps, PlayerSummary, cards_of, cash_of, gain_of, summaries_of
from tui.chance.panels.seat_status import TurnState, status_line
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, beside, centre, fit, gap, line_width, spread
from tui.render.shapes import rule

MIN_PLAYER_WIDTH = 20
_MAX_PLAYER_WIDTH = 40
_STACK_WIDTH = 3


class StacksProps(Value, frozen=True):
    chips: ChipsProps
    turn: TurnState


def draw_chip_stacks(props: StacksProps, width: int, height: int) -> list[Line]:
    summaries = summaries_of(props.chips)
    each = min(width // len(summaries), _MAX_PLAYER_WIDTH)
    places = [
        _player_box(summary, status_line(props.turn, seat, each - 4), each, height)
        for seat, summary in enumerate(summaries)
    ]
    return [centre(row, width) for row in beside(places, 0)]


@lru_cache(maxsize=2048)
def _player_box(summary: PlayerSummary, status: Line, width: int, height: int) -> tuple[Line, ...]:
    room, style = width - 4, theme.RULE
    name = (f"▸ {summary.name}" if summary.awaited else summary.name, _name_style(summary))
    tag = ((summary.tag, theme.TITLE if summary.tag == "you" else theme.FAINT),) if summary.tag else ()
    banker = (("banker", theme.TEXT),) if len(summary.tag) <= width - 14 else (("B", styles.BANKER),)
    body = [centre(status, room), *_stacks(summary, room, height - 6), _money(summary, room), _holdings(summary, room)]
    return (
        (("╭", style), *rule(width - 2, (name,)), ("╮", style)),
        *[(("│ ", style), *fit(row, room), (" │", style)) for row in body],
        (("╰", style), *rule(width - 2, banker if summary.banker else (), tag), ("╯", style)),
    )


def _name_style(summary: PlayerSummary) -> theme.TextStyle:
    return theme.FAINT if summary.out else theme.TITLE if summary.awaited else theme.STRONG


def _money(summary: PlayerSummary, width: int) -> Line:
    cash = cash_of(summary)
    gain = (gain_of(summary),)
    return spread((cash,), gain if len(cash[0]) + line_width(gain) < width else (), width)


def _holdings(summary: PlayerSummary, width: int) -> Line:
    chip = "◉ last chance" if width >= 26 else "LC"
    spent = ((chip, theme.GOLD),) if summary.last_chance else (("--", theme.FAINT),)
    cards: Line = (cards_of(summary, 4), (" ★ ahead" if summary.leading else "", theme.GOLD))
    return spread(cards if summary.cards else (("no card", theme.FAINT),), spent, width)


def _stacks(summary: PlayerSummary, width: int, height: int) -> list[Line]:
    """Two chips to a row. A count beneath each colour stays exact when the stacks run out of room."""
    if summary.out:
        return [BLANK] * (height + 1)
    counts, tallest = chip_stacks(summary.cash), 2 * height
    most = (width + 1) // (_STACK_WIDTH + 1) - 2
    stacks: list[tuple[styles.ChipStyle, int, str]] = []
    for chip in styles.CHIPS:
        count = counts[chip.value]
        for start in range(0, min(count, tallest * (most if chip is styles.CHIPS[0] else 1)), tallest):
            stacks.append((chip, min(count - start, tallest), "" if start else f"{chip.glyph}{count}"))
    rows = [[_layer(chip, count - 2 * level) for chip, count, _ in stacks] for level in reversed(range(height))]
    rows.append([(label.center(_STACK_WIDTH), chip.style) for chip, _, label in stacks])
    return [centre([span for layer in row for span in (gap(1), layer)][1:], width) for row in rows]


def _layer(chip: styles.ChipStyle, count: int) -> Span:
    return gap(_STACK_WIDTH) if count < 1 else ("▄" * _STACK_WIDTH, chip.pair if count > 1 else chip.style)
