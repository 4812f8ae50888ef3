"""The dice pane, while it shows something else: a card and its NOPEs, the roll call, or the winner."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.stand import CARD_TEXTS, Ability, Card
from tui.render import theme
from tui.render.lines import BLANK, Line, beside, centre, fit, gap, pad, width_of, wrap
from tui.render.shapes import rule
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.panels.cards import Mark, face
from tui.stand.panels.dice import SHORT_BAND
from tui.stand.titles import as_played
from tui.stand.wording import as_read, counted

_CARD = 19
_NOPE = 14
_SLIVERS = 4
_SPARKS = ("✦ ·  * ·   ★  · ", " · ★   ·  ✦ · * ", "*  · ✦ ·  ·   ★ ")


class Chain(NamedTuple):
    player: str
    card: Card
    nopes: tuple[str, ...]
    mine: bool
    """The viewer played the card."""
    state: Literal["open", "stamped", "settled"] = "open"


class Notice(NamedTuple):
    heading: str
    text: str
    loud: bool = False


class RollCall(NamedTuple):
    seats: tuple[tuple[str, Ability, bool], ...]
    """Each name, with its ability and whether the board is in."""


class Fanfare(NamedTuple):
    winner: str
    turns: int
    frame: int = 0


def draw_chain(chain: Chain, width: int, height: int) -> list[Line]:
    stopped = len(chain.nopes) % 2 == 1
    verdict = "stopped" if stopped else "stands" if chain.nopes else ""
    verdict = verdict.upper() if chain.state == "settled" else verdict
    if height > SHORT_BAND:
        return _large_chain(chain, verdict, width)
    style = theme.FAINT if stopped else styles.FAMILIES[chain.card].line
    blocks = [_boxed(chain.card, chain.player, verdict, _CARD, style, theme.FAINT if stopped else theme.STRONG)]
    if chain.nopes:
        line, count = styles.FAMILIES[Card.NOPE].line, len(chain.nopes)
        fill = theme.ON_BAD if chain.state == "stamped" else styles.FAMILIES[Card.NOPE].band
        top = _boxed("NOPE" if count == 1 else f"NOPE ×{count}", chain.nopes[-1], "", _NOPE, line, fill)
        under = min(count - 1, _SLIVERS)
        blocks.append([((corner * under, line), *row) for corner, row in zip("╭│╰", top, strict=True)])
    else:
        room = width - _CARD - 3
        gist = wrap(as_played(chain.card, mine=chain.mine), room)
        blocks.append([fit(((words, theme.MUTED),), room) for words in [*[""] * (len(gist) == 1), *gist, ""][:3]])
    return [(gap(1), *row) for row in beside(blocks)]


def _boxed(words: str, above: str, below: str, width: int, style: TextStyle, fill: TextStyle) -> list[Line]:
    def edge(corners: str, text: str) -> Line:
        text = f" {text} " if text and width_of(text) <= width - 4 else text
        spare = width - 2 - width_of(text)
        return (
            (corners[0] + "─" * (spare // 2), style),
            (text, theme.TEXT),
            ("─" * (spare - spare // 2) + corners[1], style),
        )

    return [edge("╭╮", above), (("│", style), (pad(words, width - 2, "^"), fill), ("│", style)), edge("╰╯", below)]


def _large_chain(chain: Chain, verdict: str, width: int) -> list[Line]:
    count = len(chain.nopes)
    blocks: list[Sequence[Line]] = [
        face(
            chain.card, _CARD - 2, Mark.IDLE if count % 2 else Mark.NONE, focused=False, foot=chain.player * bool(count)
        )
    ]
    if not count:
        room = width - _CARD - 4
        does = ["", *wrap(as_read(CARD_TEXTS[chain.card].does, mine=chain.mine), room), *[""] * 4][:6]
        blocks.append([fit(((f" {words}", theme.MUTED),), room + 1) for words in does])
    for place in range(max(count - 2, 0), count):
        newest = Mark.DOOMED if chain.state == "stamped" else Mark.NONE
        mark = newest if place == count - 1 else Mark.IDLE
        blocks.append(face(Card.NOPE, _NOPE, mark, focused=False, foot=chain.nopes[place]))
    heading = f"{counted(count, 'NOPE')}: {verdict}" if count else f"{chain.player} plays"
    return [(gap(1), *rule(width - 2, ((heading, theme.TITLE),))), *[(gap(2), *row) for row in beside(blocks)]]


def draw_notice(notice: Notice, width: int, height: int) -> list[Line]:
    heading: Line = ((f" {notice.heading} ", theme.FOCUS) if notice.loud else (notice.heading, theme.GOLD),)
    text = [(gap(2), (words, theme.TEXT)) for words in wrap(notice.text, width - 3)]
    return [(gap(1), *rule(width - 2, heading)), *[BLANK] * (height > SHORT_BAND), *text]


def draw_roll_call(call: RollCall, width: int, height: int) -> list[Line]:
    lines: list[Line] = [
        (
            (" ✓ " if ready else " · ", theme.GREAT),
            (pad(name, 13), theme.TEXT),
            (ability.value, theme.MUTED),
        )
        for name, ability, ready in call.seats
    ]
    return [(gap(1), *rule(width - 2, (("Against you", theme.GOLD),))), BLANK, *lines] if height > SHORT_BAND else lines


def draw_fanfare(fanfare: Fanfare, width: int, height: int) -> list[Line]:
    def sparks(shift: int) -> Line:
        pattern = _SPARKS[(fanfare.frame + shift) % len(_SPARKS)]
        return ((" " + (pattern * (width // len(pattern) + 1))[: width - 2], theme.GOLD),)

    words = f"★  {fanfare.winner} is the last one standing  ★"
    ribbon = (gap(1), (pad(words, width - 2, "^"), theme.FOCUS))
    if height <= SHORT_BAND:
        return [sparks(0), ribbon, sparks(1)]
    after = centre(((f"after {fanfare.turns} turns", theme.MUTED),), width)
    rims = [(gap(1), (rim * (width - 2), theme.GOLD)) for rim in "▄▀"]
    return [sparks(2), sparks(0), rims[0], ribbon, rims[1], after, sparks(1)]
