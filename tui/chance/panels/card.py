"""The card in play, with the dice that lie on it."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from engine.chance import JOKER, Board, Card
from engine.game import Value
from engine.wording import dollars
from tui.chance import styles
from tui.chance.panels.filled_frame import filled_frame, frame_edge, in_a_row
from tui.render import theme
from tui.render.large_letters import large_letters
from tui.render.lines import BLANK, Line, centre, line_width, pad, spread
from tui.render.shapes import die, pips
from tui.widgets.panel import Panel

LARGE_CARD_HEIGHT = 12
_FULL_SLOTS_HEIGHT = 8
_SMALL_SLOTS_HEIGHT = 5

_SlotState = Literal["open", "missed", "on", "new"]


class CardProps(Value, frozen=True):
    board: Board
    number: int
    of: int
    landed: tuple[int, ...]
    """The slots that the latest throw filled."""
    missed: bool
    face_down: bool
    tall_letters: bool


def draw_card(props: CardProps, width: int, height: int) -> list[Line]:
    card, style = props.board.card, styles.CARD_EDGE
    title = ((f"CARD {props.number} OF {props.of}", styles.CARD_TITLE),)
    if height < 3:
        return [_strip(props, width)]
    if props.face_down:
        return filled_frame(
            frame_edge(width, style, title),
            _back(width - 4, height - 2),
            frame_edge(width, style),
            width,
            height,
            style,
        )
    large = height >= LARGE_CARD_HEIGHT
    if height >= _FULL_SLOTS_HEIGHT:
        body = in_a_row(_slots(props, _slot), min((width - 39) // 4, 3), style)
    else:
        body = in_a_row(_slots(props, _small_slot if height >= _SMALL_SLOTS_HEIGHT else _one_row_slot), 2, style)
    top = frame_edge(width, style, title, _note(props))
    if large and props.tall_letters and line_width((terms := _terms(card))[0]) <= width - 2:
        margin = [BLANK] if height > LARGE_CARD_HEIGHT else []
        aim = ((f"fill it in {card.rolls} rolls to win {dollars(card.payoff)}", styles.CARD_SOFT),)
        return filled_frame(
            top,
            [*margin, *body, BLANK, *terms],
            frame_edge(width, style, (), aim),
            width,
            height,
            style,
        )
    rolls, pays = ((f"{card.rolls} ROLLS", styles.CARD_TEXT),), ((f" PAYS {dollars(card.payoff)} ", theme.FOCUS),)
    return filled_frame(top, body, frame_edge(width, style, rolls, pays), width, height, style)


def _strip(props: CardProps, width: int) -> Line:
    """The whole card on one row."""
    style, card = styles.CARD_EDGE, props.board.card
    if props.face_down:
        return centre((("N E X T   C A R D", styles.CARD_TITLE),), width, style)
    (faces,) = in_a_row(_slots(props, _one_row_slot), 1, style)
    terms = (f"{card.rolls} ROLLS ", styles.CARD_TEXT), (f" {dollars(card.payoff)} ", theme.FOCUS), (" ", style)
    return spread(((" ", style), *faces), terms, width, style)


def _slots(props: CardProps, draw: Callable[[int, int | None, _SlotState], tuple[Line, ...]]) -> list[tuple[Line, ...]]:
    board = props.board
    return [draw(printed, board.joker, _state(props, slot)) for slot, printed in enumerate(board.card.faces)]


def _note(props: CardProps) -> Line:
    board = props.board
    jokers = board.card.faces.count(JOKER)
    if board.finished:
        return (("✓ MADE", styles.CARD_NEW),)
    if board.joker:
        return ((f"★ joker is {board.joker}", styles.CARD_JOKER),)
    if jokers:
        return (("★ any number" if jokers == 1 else "★ any, all alike", styles.CARD_JOKER),)
    return (("the last card", styles.CARD_SOFT),) if props.number == props.of else ()


def _state(props: CardProps, slot: int) -> _SlotState:
    if props.board.filled[slot]:
        return "new" if slot in props.landed else "on"
    return "missed" if props.missed else "open"


@cache
def _slot(printed: int, joker: int | None, state: _SlotState) -> tuple[Line, ...]:
    """A die or its outline, and a word or two beneath."""
    face, star = printed or joker or JOKER, "" if printed else "★"
    if state in ("on", "new"):
        die_styles = styles.KEPT_DIE if state == "new" else styles.PLAIN_DIE
        label = (f"{star}✓ new", styles.CARD_NEW) if state == "new" else (f"{star}✓", styles.CARD_SOFT)
        return *die(face, die_styles.face, die_styles.on_card), ((pad(label[0], 7, "^"), label[1]),)
    outline_style = styles.CARD_MISSED if state == "missed" else styles.CARD_JOKER if star else styles.CARD_SOFT
    pip_style = outline_style if star or state == "missed" else styles.CARD_TEXT
    rows = pips(face) if face else ("★   ★", "JOKER", "★   ★")
    words = f"{star}✗ {face or ''}".strip() if state == "missed" else f"{star} {face}".strip() if face else "any"
    return (
        (("╭─────╮", outline_style),),
        *[(("│", outline_style), (row, pip_style), ("│", outline_style)) for row in rows],
        (("╰─────╯", outline_style),),
        ((pad(words, 7, "^"), outline_style),),
    )


def _open_style(printed: int, state: _SlotState) -> theme.TextStyle:
    return styles.CARD_MISSED if state == "missed" else styles.CARD_TEXT if printed else styles.CARD_JOKER


@cache
def _one_row_slot(printed: int, joker: int | None, state: _SlotState) -> tuple[Line, ...]:
    face = printed or joker or "★"
    if state in ("on", "new"):
        return (((f"✓{face} ", (styles.KEPT_DIE if state == "new" else styles.PLAIN_DIE).face),),)
    return (((f"[{face}]", _open_style(printed, state)),),)


@cache
def _small_slot(printed: int, joker: int | None, state: _SlotState) -> tuple[Line, ...]:
    face = printed or joker
    if face and state in ("on", "new"):
        style = (styles.KEPT_DIE if state == "new" else styles.PLAIN_DIE).face
        return tuple([((f" {row[::2]} ", style),) for row in pips(face)])
    style = _open_style(printed, state)
    edge = styles.CARD_SOFT if style is styles.CARD_TEXT else style
    return (("╭───╮", edge),), (("│", edge), (f" {face or '★'} ", style), ("│", edge)), (("╰───╯", edge),)


def _terms(card: Card) -> list[Line]:
    def words(*rows: str) -> list[Line]:
        return [((row.ljust(max(map(len, rows))), styles.CARD_SOFT),) for row in rows]

    blocks = (
        large_letters(str(card.rolls), styles.CARD_TEXT),
        words("", "ROLLS      ", ""),
        words("", "PAYS $", ""),
        large_letters(f"{card.payoff:,}", styles.CARD_TITLE),
    )
    return in_a_row(blocks, 1, styles.CARD_EDGE)


def _back(width: int, height: int) -> list[Line]:
    rows: list[Line] = [((("◆   " * width)[row % 2 * 2 :][:width], styles.CARD_PATTERN),) for row in range(height)]
    rows[height // 2] = (("N E X T   C A R D", styles.CARD_TITLE),)
    return rows


class CardPanel(Panel):
    """The card in play, with the dice that lie on it."""

    draw = draw_card
