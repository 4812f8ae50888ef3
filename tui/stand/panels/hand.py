"""The hand panel. The more cards there are, the smaller they are drawn."""

from textual.geometry import Size

from engine.game import Value
from tui.render import theme
from tui.render.lines import BLANK, Line, centre, gap, line_width, paragraph
from tui.render.shapes import rule
from tui.stand.panels.cards import ShownCard, card_face, colour_keys, title_rows
from tui.stand.panels.fan import fan, fan_line, place_in_fan
from tui.stand.panels.mat import first_that_fits
from tui.stand.questions.click_targets import InHand
from tui.widgets.panel import Panel

_TITLED_FROM = 3
_WIDEST_CARD = 17
_TALLEST_CARD = 7
_LABEL: Line = ((" Hand", theme.GOLD),)


class HandCard(Value, frozen=True):
    shown: ShownCard
    click_target: InHand | None = None


class HandProps(Value, frozen=True):
    heading: str
    cards: tuple[HandCard, ...]
    empty: tuple[str, ...]
    """What to say if there are none, the longest wording first. With nothing to say, the colours are explained."""
    note: str = ""


def draw_hand(hand: HandProps, width: int, height: int) -> list[Line]:
    cards = tuple([held.shown for held in hand.cards])
    if height < _TITLED_FROM:
        if not cards:
            said: list[Line] = [((words, theme.MUTED),) for words in hand.empty]
            return [(gap(1), *first_that_fits(width - 1, *said, *colour_keys()))]
        rows = fan(cards, width - line_width(_LABEL), height)
        return [(*((gap(line_width(_LABEL)),) if y else _LABEL), *fan_line(row)) for y, row in enumerate(rows)]
    note: Line = ((hand.note, theme.MUTED),) if hand.note else ()
    title = (gap(1), *rule(width - 2, ((hand.heading, theme.GOLD),), note))
    if not cards:
        wordings = [paragraph(words, width - 4, theme.MUTED) for words in hand.empty]
        text = next((lines for lines in wordings if len(lines) < height), [])
        return [title, *[BLANK] * ((height - 1 - len(text)) // 2), *[centre(line, width) for line in text]]
    if size := _card_size(hand, width, height - 1):
        return [title, *[sum(row, ()) for row in zip(*[card_face(one, *size) for one in cards], strict=True)]]
    return [title, *map(fan_line, fan(cards, width - 1, height - 1))]


def _card_size(hand: HandProps, width: int, rows: int) -> Size | None:
    """None if the cards cannot stand side by side with their titles and their tails."""
    cell = min((width - 1) // len(hand.cards), _WIDEST_CARD)
    return Size(cell, min(rows, _TALLEST_CARD)) if cell >= 10 and title_rows(cell) <= rows else None


class HandPanel(Panel):
    """The viewer's hand, or for a spectator the active player's."""

    draw = draw_hand

    def target_at(self, props: HandProps, size: Size, x: int, y: int) -> InHand | None:
        cards, (width, height) = tuple([held.shown for held in props.cards]), size
        if not cards:
            return None
        if height < _TITLED_FROM:
            rows, x = fan(cards, width - line_width(_LABEL), height), x - line_width(_LABEL)
        elif card := _card_size(props, width, height - 1):
            return props.cards[x // card.width].click_target if y and x // card.width < len(cards) else None
        else:
            rows, y = fan(cards, width - 1, height - 1), y - 1
        place = place_in_fan(rows[y], x) if 0 <= y < len(rows) else None
        return None if place is None else props.cards[place].click_target
