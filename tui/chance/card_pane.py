"""The card in play, with the dice that lie on it."""

from functools import cache
from typing import Literal, NamedTuple

from engine.chance import JOKER, Board, Card
from tui.chance import inks
from tui.chance.lettering import lettered
from tui.chance.surface import edge, in_a_row, surface
from tui.chance.wording import dollars
from tui.kit import theme
from tui.kit.lines import BLANK, Line, line_width, pad
from tui.kit.shapes import die, pips

GRAND_HEIGHT = 12

_State = Literal["open", "wanting", "on", "new"]


class CardFacts(NamedTuple):
    board: Board
    number: int
    of: int
    landed: tuple[int, ...]
    """The slots that the latest throw filled."""
    missed: bool
    face_down: bool
    tall_letters: bool


def draw_card(facts: CardFacts, width: int, height: int) -> list[Line]:
    card, ink = facts.board.card, inks.CARD_EDGE
    title = ((f"CARD {facts.number} OF {facts.of}", inks.CARD_TITLE),)
    if facts.face_down:
        return surface(edge(width, ink, title), _back(width - 4, height - 2), edge(width, ink), width, height, ink)
    grand = height >= GRAND_HEIGHT
    slots = [_slot(printed, facts.board.joker, _state(facts, slot)) for slot, printed in enumerate(card.faces)]
    body = in_a_row(slots, min((width - 39) // 4, 3), ink)
    top = edge(width, ink, title, _note(facts))
    if grand and facts.tall_letters and line_width((terms := _terms(card))[0]) <= width - 2:
        aim = ((f"fill it in {card.rolls} rolls to win {dollars(card.payoff)}", inks.CARD_SOFT),)
        return surface(
            top,
            [*[BLANK] * (height > GRAND_HEIGHT), *body, BLANK, *terms],
            edge(width, ink, (), aim),
            width,
            height,
            ink,
        )
    rolls, pays = ((f"{card.rolls} ROLLS", inks.CARD_TEXT),), ((f" PAYS {dollars(card.payoff)} ", theme.FOCUS),)
    return surface(top, body, edge(width, ink, rolls, pays), width, height, ink)


def _note(facts: CardFacts) -> Line:
    board = facts.board
    jokers = board.card.faces.count(JOKER)
    if board.finished:
        return (("✓ MADE", inks.CARD_NEW),)
    if board.joker:
        return ((f"★ joker is {board.joker}", inks.CARD_JOKER),)
    if jokers:
        return (("★ any number" if jokers == 1 else "★ any, all alike", inks.CARD_JOKER),)
    return (("the last card", inks.CARD_SOFT),) if facts.number == facts.of else ()


def _state(facts: CardFacts, slot: int) -> _State:
    if facts.board.filled[slot]:
        return "new" if slot in facts.landed else "on"
    return "wanting" if facts.missed else "open"


@cache
def _slot(printed: int, joker: int | None, state: _State) -> tuple[Line, ...]:
    """A die or its outline, and a word or two beneath."""
    face, star = printed or joker or JOKER, "" if printed else "★"
    if state in ("on", "new"):
        look = inks.KEPT_DIE if state == "new" else inks.PLAIN_DIE
        label = (f"{star}✓ new", inks.CARD_NEW) if state == "new" else (f"{star}✓", inks.CARD_SOFT)
        return *die(face, look.face, look.on_card), ((pad(label[0], 7, "^"), label[1]),)
    line = inks.CARD_WANTING if state == "wanting" else inks.CARD_JOKER if star else inks.CARD_SOFT
    spots = line if star or state == "wanting" else inks.CARD_TEXT
    rows = pips(face) if face else ("★   ★", "JOKER", "★   ★")
    words = f"{star}✗ {face or ''}".strip() if state == "wanting" else f"{star} {face}".strip() if face else "any"
    return (
        (("╭─────╮", line),),
        *[(("│", line), (row, spots), ("│", line)) for row in rows],
        (("╰─────╯", line),),
        ((pad(words, 7, "^"), line),),
    )


def _terms(card: Card) -> list[Line]:
    def words(*rows: str) -> list[Line]:
        return [((row.ljust(max(map(len, rows))), inks.CARD_SOFT),) for row in rows]

    blocks = (
        lettered(str(card.rolls), inks.CARD_TEXT),
        words("", "ROLLS      ", ""),
        words("", "PAYS $", ""),
        lettered(f"{card.payoff:,}", inks.CARD_TITLE),
    )
    return in_a_row(blocks, 1, inks.CARD_EDGE)


def _back(width: int, height: int) -> list[Line]:
    rows: list[Line] = [((("◆   " * width)[row % 2 * 2 :][:width], inks.CARD_PATTERN),) for row in range(height)]
    rows[height // 2] = (("N E X T   C A R D", inks.CARD_TITLE),)
    return rows
