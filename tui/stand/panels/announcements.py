"""The dice tray, while it shows something else: a card and its NOPEs, an ability, or the winner."""

from engine.game import Value
from engine.stand import Card
from tui.render import theme
from tui.render.lines import BLANK, Line, centre, fit, gap, line_width, paragraph
from tui.stand import styles
from tui.stand.panels.cards import CardMark, ShownCard, card_chip, card_face
from tui.stand.panels.dice import FRAMED_TRAY, tray_frame, tray_rows, tray_strip
from tui.stand.panels.mat import edge_room, first_that_fits
from tui.stand.wording import as_played

_CARD_WIDTH = 16
_CARD_HEIGHT = 3


class NopeChain(Value, frozen=True):
    player: str
    card: Card
    nopes: tuple[str, ...]
    mine: bool
    """The viewer played the card."""
    settled: bool = False


class Announcement(Value, frozen=True):
    heading: str
    text: str


def draw_chain(chain: NopeChain, width: int, height: int) -> list[Line]:
    count = len(chain.nopes)
    verdict = "stopped" if count % 2 else "stands"
    verdict = verdict.upper() if chain.settled else verdict
    shown = ShownCard(chain.card, CardMark.IDLE if count % 2 else CardMark.NONE)
    stamp: Line = ((" NOPE " if count == 1 else f" NOPE ×{count} ", styles.BANNER_RED),)
    if height < FRAMED_TRAY:
        card = card_chip(shown, named=True)
        after: Line = (gap(1), *stamp, (f" {verdict}", theme.STRONG)) if count else ()
        who = (f" {chain.player}", theme.STRONG)
        lines = (who, (" plays", theme.MUTED), *card, *after), (who, *card, *after), (*card, *after)
        return tray_strip([first_that_fits(width, *lines)], width, height)
    inner, rows = width - 2, tray_rows(height)
    is_upright = inner < 2 * _CARD_WIDTH
    room = inner - 2 if is_upright else inner - _CARD_WIDTH - 2
    face = card_face(shown, _CARD_WIDTH, min(rows, _CARD_HEIGHT))
    words: list[Line] = [stamp, ((chain.nopes[-1], theme.MUTED),), ((verdict, theme.STRONG),)] if count else []
    if not count:
        words = paragraph(as_played(chain.card, mine=chain.mine), room, theme.MUTED)
    if is_upright:
        body = [centre(line, inner - 1) for line in (*face, BLANK, *words)]
    else:
        body = [(*line, gap(1), *fit(text, room)) for line, text in zip(face, [*words, *[BLANK] * rows], strict=False)]
    title: Line = ((chain.player, theme.STRONG), (" plays", theme.MUTED))
    return tray_frame(title, [*[BLANK] * ((rows - len(body)) // 2), *body], width, height)


def draw_announcement(announcement: Announcement, width: int, height: int) -> list[Line]:
    heading: Line = ((announcement.heading, theme.TITLE),)
    if height < FRAMED_TRAY:
        both = (gap(1), *heading, (f": {announcement.text}", theme.TEXT))
        return tray_strip([first_that_fits(width, both, (gap(1), *heading))], width, height)
    text = paragraph(announcement.text, width - 4)
    if line_width(heading) > edge_room(width):
        heading, text = BLANK, [*paragraph(announcement.heading, width - 4, theme.TITLE), *text]
    body = [*[BLANK] * ((tray_rows(height) - len(text)) // 2), *[centre(line, width - 2) for line in text]]
    return tray_frame(heading, body, width, height)
