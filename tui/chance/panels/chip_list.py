"""The players for a small window: each one's cash and call on a row, or where rows are short, two to a row."""

from engine.game import Value
from tui.chance import styles
from tui.chance.panels.chip_rows import chips_rule, name_style
from tui.chance.panels.player_summary import ChipsProps, PlayerSummary, cards_of, cash_of, gain_of, summaries_of
from tui.chance.panels.seat_status import TurnState, status_line
from tui.render import theme
from tui.render.lines import Line, clip, fit, gap, line_width, spread, width_of

_FULL_STATUS = 16
_HOLDINGS = 5
_GAIN = 9


class ChipListProps(Value, frozen=True):
    chips: ChipsProps
    turn: TurnState


def draw_chip_list(props: ChipListProps, width: int, height: int) -> list[Line]:
    summaries = summaries_of(props.chips)
    seats = len(summaries)
    if height < seats:
        return _in_two_columns(summaries, width)
    title = [chips_rule(summaries, width, shows_stacks=False, shows_banker=height > 2 * seats)]
    title = title if height > seats else []
    if height <= 2 * seats:
        rows, pairs = _one_row_each(summaries, props.turn, width), (seats + 1) // 2
        if _columns(summaries, width)[-1] >= _HOLDINGS or height < seats + pairs:
            return [*title, *rows]
        holdings = [spread(_name(one, width), (*_holdings(one), gap(1)), width // 2) for one in summaries]
        return [*title, *rows, *_paired(holdings)][-height:]
    blocks = [_two_rows(one, status_line(props.turn, seat, _FULL_STATUS), width) for seat, one in enumerate(summaries)]
    return [*title, *[line for pair in blocks for line in pair]]


def _name(summary: PlayerSummary, room: int) -> Line:
    """The mark before it is the arrow of one who is awaited, or else tells the viewer's own row without colour."""
    mark = "▸" if summary.awaited else "•" if summary.tag == "you" else " "
    return (mark, theme.TITLE), (clip(summary.name, room), name_style(summary))


def _money(summary: PlayerSummary) -> Line:
    cash, style = cash_of(summary)
    return ((f"★{cash}" if summary.leading else cash, style),)


def _holdings(summary: PlayerSummary) -> Line:
    chip = ("LC", theme.GOLD) if summary.last_chance else ("--", theme.FAINT)
    return *fit((cards_of(summary, 2),), 3), chip


def _in_two_columns(summaries: list[PlayerSummary], width: int) -> list[Line]:
    def cell(summary: PlayerSummary) -> Line:
        money = (gap(1), *_money(summary), ("▮" if summary.cards else " ", styles.HELD_CARD))
        return spread(_name(summary, width // 2 - 1 - line_width(money)), money, width // 2)

    return _paired(list(map(cell, summaries)))


def _paired(cells: list[Line]) -> list[Line]:
    return [tuple([span for one in cells[first : first + 2] for span in one]) for first in range(0, len(cells), 2)]


def _columns(summaries: list[PlayerSummary], width: int) -> tuple[int, int, int, int]:
    """The widths of the names, the tags and the cash, and what the calls leave over. The tags go if they must."""
    name, cash = 1 + max(width_of(one.name) for one in summaries), 1 + max(line_width(_money(one)) for one in summaries)
    spare = width - name - cash - 2 - _FULL_STATUS
    tag = max(len(one.tag) + 1 if one.tag else 0 for one in summaries)
    return (name, tag, cash, spare - tag) if tag <= spare else (name, 0, cash, spare)


def _one_row_each(summaries: list[PlayerSummary], turn: TurnState, width: int) -> list[Line]:
    """The holdings and then the gain are added, as far as the calls leave room."""
    name, tag, cash, spare = _columns(summaries, width)
    holds, gain = spare >= _HOLDINGS, _GAIN if spare >= _HOLDINGS + _GAIN else 0
    rows: list[Line] = []
    for seat, one in enumerate(summaries):
        label = (*_name(one, name), (f" {one.tag}" if tag and one.tag else "", theme.FAINT))
        left = spread(label, _money(one), name + tag + cash)
        left += ((gain_of(one)[0].rjust(gain), gain_of(one)[1]),) if gain else ()
        left += (gap(1), *_holdings(one), gap(1)) if holds else (("▮" if one.cards else " ", styles.HELD_CARD), gap(1))
        rows.append(fit((*left, *status_line(turn, seat, width - line_width(left))), width))
    return rows


def _two_rows(summary: PlayerSummary, status: Line, width: int) -> tuple[Line, Line]:
    banker = (gap(1), ("B", styles.BANKER)) if summary.banker else ()
    label = (*_name(summary, width), (f" {summary.tag}" if summary.tag else "", theme.FAINT), *banker)
    return (
        spread(label, (*_money(summary), gap(1), *_holdings(summary)), width),
        spread((gap(3), *status), (gain_of(summary), gap(6)), width),
    )
