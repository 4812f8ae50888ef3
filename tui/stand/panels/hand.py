"""The hand panel. The more cards there are, the smaller they are drawn."""

from typing import NamedTuple

from textual.geometry import Size

from engine.game import Value
from tui.render import theme
from tui.render.lines import BLANK, Line, gap, pad
from tui.render.shapes import rule
from tui.stand.panels.announcements import Announcement, draw_announcement
from tui.stand.panels.cards import CardMark, one_row_card, outlined_card, solid_card
from tui.stand.panels.dice import COMPACT_DICE_HEIGHT
from tui.stand.questions.click_targets import InHand
from tui.widgets.panel import Panel

_WIDEST_ONE_ROW_CARD = 15
"""Room for a key and a title as the boards print it, with a gap before the next key."""


class HandCard(NamedTuple):
    click_target: InHand
    mark: CardMark = CardMark.NONE
    key: str = ""
    secret: bool = False
    copies: int = 1


class HandProps(Value, frozen=True):
    heading: str
    cards: tuple[HandCard, ...]
    empty: str
    """What to say if there are none."""
    note: str = ""
    cursor: int | None = None
    previewing: bool = False
    """The boards or the dice show what the highlighted choice would do."""


class _HandLayout(NamedTuple):
    cell: int
    rows: int
    across: int
    start: int
    shown: int


def draw_hand(hand: HandProps, width: int, height: int) -> list[Line]:
    cell, rows, across, start, shown = _hand_layout(hand, width, height)
    hidden = sum([held.copies for held in (*hand.cards[:start], *hand.cards[start + shown :])])
    lines = [(gap(1), *rule(width - 2, ((hand.heading, theme.GOLD),), _note(hand, hidden)))]
    if not hand.cards:
        return [*lines, *[BLANK] * ((height - 2) // 2), ((pad(hand.empty, width, "^"), theme.FAINT),)]
    for first in range(start, start + shown, across):
        places = range(first, min(first + across, start + shown))
        drawn = [_card(hand.cards[place], cell, rows, focused=place == hand.cursor) for place in places]
        lines += [sum(row, ()) for row in zip(*drawn, strict=True)]
    return lines


def hand_card_at(hand: HandProps, width: int, height: int, x: int, y: int) -> InHand | None:
    cell, rows, across, start, shown = _hand_layout(hand, width, height)
    place = (y - 1) // rows * across + x // cell
    return hand.cards[start + place].click_target if 0 <= place < shown and x // cell < across else None


def _note(hand: HandProps, hidden: int) -> Line:
    note = f"+{hidden} more" if hidden else hand.note
    if not hand.previewing:
        return ((note, theme.MUTED),) if note else ()
    if hidden:
        return (" PREVIEW ", theme.ON_GOOD), (f" {note}", theme.MUTED)
    return ((" table is a PREVIEW ", theme.ON_GOOD),)


def _hand_layout(hand: HandProps, width: int, height: int) -> _HandLayout:
    count = len(hand.cards)
    sizes = ((18, 6), (14, 6), (14, 3), (13, 1)) if height > COMPACT_DICE_HEIGHT else ((19, 1), (13, 1))
    for cell, rows in sizes:
        across = width // cell
        room = across * ((height - 1) // rows)
        if count <= room:
            break
    start = (hand.cursor or 0) // room * room
    return _HandLayout(cell, rows, across, start, min(room, count - start))


def _card(held: HandCard, cell: int, rows: int, *, focused: bool) -> list[Line]:
    card, mark, width = held.click_target.card, held.mark, cell - 1
    times = f"×{held.copies}" if held.copies > 1 else ""
    if rows == 1:
        margin = ("▸", theme.TITLE) if focused else gap(1)
        used, tail = min(width, _WIDEST_ONE_ROW_CARD), times or ("?" if held.secret else "")
        return [
            (
                margin,
                *one_row_card(card, used, mark, top=True, focused=focused, tail=tail, key=held.key),
                gap(width - used),
            )
        ]
    key = f"{held.key})" if held.key else "✗" if mark is CardMark.DROPPED and rows > 3 else ""
    secret = "?" if rows == 3 and key else "secret"
    foot = " ".join(filter(None, (key, times or (secret if held.secret else ""))))
    if rows == 3:
        return [(gap(1), *line) for line in outlined_card(card, width, rows, mark, focused=focused, tail=foot)]
    return [(gap(1), *line) for line in solid_card(card, width, mark, focused=focused, foot=foot)]


def draw_hand_or_announcement(props: HandProps | Announcement, width: int, height: int) -> list[Line]:
    return draw_hand(props, width, height) if isinstance(props, HandProps) else draw_announcement(props, width, height)


class HandPanel(Panel):
    """The viewer's hand, or for a spectator the active player's."""

    draw = draw_hand_or_announcement

    def target_at(self, props: HandProps | Announcement, size: Size, x: int, y: int) -> InHand | None:
        return hand_card_at(props, *size, x, y) if isinstance(props, HandProps) else None
