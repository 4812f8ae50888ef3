"""The dice panel, while it shows something else: a card and its NOPEs, who is ready, or the winner."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.stand import CARD_TEXTS, Ability, Card
from engine.wording import counted
from tui.render import theme
from tui.render.lines import BLANK, Line, beside, centre, fit, gap, pad, width_of, wrap
from tui.render.shapes import rule
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.panels.cards import CardMark, solid_card
from tui.stand.panels.dice import COMPACT_DICE_HEIGHT
from tui.stand.wording import as_played, for_reader

_CARD_WIDTH = 19
_NOPE_WIDTH = 14
_MAX_COVERED_NOPES = 4
_SPARKS = ("✦ ·  * ·   ★  · ", " · ★   ·  ✦ · * ", "*  · ✦ ·  ·   ★ ")


class NopeChain(NamedTuple):
    player: str
    card: Card
    nopes: tuple[str, ...]
    mine: bool
    """The viewer played the card."""
    state: Literal["open", "stamped", "settled"] = "open"


class Announcement(NamedTuple):
    heading: str
    text: str
    emphasised: bool = False


class ReadyList(NamedTuple):
    seats: tuple[tuple[str, Ability | None, bool], ...]
    """Each name, with its ability and whether the board is in."""


class WinnerBanner(NamedTuple):
    winner: str
    turns: int
    frame: int = 0


def draw_chain(chain: NopeChain, width: int, height: int) -> list[Line]:
    stopped = len(chain.nopes) % 2 == 1
    verdict = "stopped" if stopped else "stands" if chain.nopes else ""
    verdict = verdict.upper() if chain.state == "settled" else verdict
    if height > COMPACT_DICE_HEIGHT:
        return _large_chain(chain, verdict, width)
    style = theme.FAINT if stopped else styles.FAMILIES[chain.card].line
    blocks = [_boxed(chain.card, chain.player, verdict, _CARD_WIDTH, style, theme.FAINT if stopped else theme.STRONG)]
    if chain.nopes:
        line, count = styles.FAMILIES[Card.NOPE].line, len(chain.nopes)
        fill = theme.ON_BAD if chain.state == "stamped" else styles.FAMILIES[Card.NOPE].band
        top = _boxed("NOPE" if count == 1 else f"NOPE ×{count}", chain.nopes[-1], "", _NOPE_WIDTH, line, fill)
        under = min(count - 1, _MAX_COVERED_NOPES)
        blocks.append([((corner * under, line), *row) for corner, row in zip("╭│╰", top, strict=True)])
    else:
        room = width - _CARD_WIDTH - 3
        summary = wrap(as_played(chain.card, mine=chain.mine), room)
        rows = ["", *summary, ""] if len(summary) == 1 else [*summary, ""]
        blocks.append([fit(((words, theme.MUTED),), room) for words in rows[:3]])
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


def _large_chain(chain: NopeChain, verdict: str, width: int) -> list[Line]:
    count = len(chain.nopes)
    blocks: list[Sequence[Line]] = [
        solid_card(
            chain.card,
            _CARD_WIDTH - 2,
            CardMark.IDLE if count % 2 else CardMark.NONE,
            focused=False,
            foot=chain.player if count else "",
        )
    ]
    if not count:
        room = width - _CARD_WIDTH - 4
        does = ["", *wrap(for_reader(CARD_TEXTS[chain.card].does, mine=chain.mine), room), *[""] * 4][:6]
        blocks.append([fit(((f" {words}", theme.MUTED),), room + 1) for words in does])
    for place in range(max(count - 2, 0), count):
        newest = CardMark.THREATENED if chain.state == "stamped" else CardMark.NONE
        mark = newest if place == count - 1 else CardMark.IDLE
        blocks.append(solid_card(Card.NOPE, _NOPE_WIDTH, mark, focused=False, foot=chain.nopes[place]))
    heading = f"{counted(count, 'NOPE')}: {verdict}" if count else f"{chain.player} plays"
    return [(gap(1), *rule(width - 2, ((heading, theme.TITLE),))), *[(gap(2), *row) for row in beside(blocks)]]


def draw_announcement(announcement: Announcement, width: int, height: int) -> list[Line]:
    heading: Line = (
        (f" {announcement.heading} ", theme.FOCUS) if announcement.emphasised else (announcement.heading, theme.GOLD),
    )
    text = [(gap(2), (words, theme.TEXT)) for words in wrap(announcement.text, width - 3)]
    top = (gap(1), *rule(width - 2, heading))
    return [top, BLANK, *text] if height > COMPACT_DICE_HEIGHT else [top, *text]


def draw_ready_list(ready_list: ReadyList, width: int, height: int) -> list[Line]:
    lines: list[Line] = [
        (
            (" ✓ " if ready else " · ", theme.GREAT),
            (pad(name, 13), theme.TEXT),
            (ability.value if ability else "", theme.MUTED),
        )
        for name, ability, ready in ready_list.seats
    ]
    return (
        [(gap(1), *rule(width - 2, (("Against you", theme.GOLD),))), BLANK, *lines]
        if height > COMPACT_DICE_HEIGHT
        else lines
    )


def draw_winner_banner(banner: WinnerBanner, width: int, height: int) -> list[Line]:
    def sparks(shift: int) -> Line:
        pattern = _SPARKS[(banner.frame + shift) % len(_SPARKS)]
        return ((" " + (pattern * (width // len(pattern) + 1))[: width - 2], theme.GOLD),)

    words = f"★  {banner.winner} is the last one standing  ★"
    headline = (gap(1), (pad(words, width - 2, "^"), theme.FOCUS))
    if height <= COMPACT_DICE_HEIGHT:
        return [sparks(0), headline, sparks(1)]
    after = centre(((f"after {banner.turns} turns", theme.MUTED),), width)
    rims = [(gap(1), (rim * (width - 2), theme.GOLD)) for rim in "▄▀"]
    return [sparks(2), sparks(0), rims[0], headline, rims[1], after, sparks(1)]
