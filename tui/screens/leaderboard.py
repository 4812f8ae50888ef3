"""The best rated players of each game."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Size

from tui.pages.leaderboard import GameRanking, LeaderboardPage
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, paragraph
from tui.render.shapes import framed
from tui.screens.base import PageScreen
from tui.widgets.panel import Panel

_LEAST_ROWS = 10
_EXTRA_ROWS = 3
"""The frame and the columns' headings."""


class RankingProps(NamedTuple):
    ranking: GameRanking
    top: int
    longest: int
    """The rows of the longest ranking, so that all are of one height."""


def draw_ranking(props: RankingProps, width: int, height: int) -> list[Line]:
    (title, rows, mine), top, _ = props
    if not rows:
        text = "Nobody is rated yet. Play someone with an SSH key to be first."
        return framed([BLANK, *paragraph(text, width - 4, theme.MUTED)], width, height, title)
    top = min(top, max(len(rows) + _EXTRA_ROWS - height, 0))
    body: list[Line] = [((f"{'':<17}{'rating':>7}{'won':>6}{'of':>6}", theme.MUTED),)]
    for place, one in enumerate(rows[top:], top + 1):
        is_mine = mine is not None and one.name == mine.name
        style = theme.GREAT if is_mine else theme.TITLE if place == 1 else theme.TEXT
        figures = f"{one.rating:>7,}{one.wins:>6,}{one.games:>6,}"
        body.append(((f"{'▸' if is_mine else ' '}{place:>2}  {pad(one.name, 12)}{figures}", style),))
    more = "↓ more" if len(rows) - top + _EXTRA_ROWS > height else ""
    note = " · ".join(filter(None, (f"you {mine.rating:,}" if mine else "", more)))
    return framed(body, width, height, title, ((note, theme.MUTED),) if note else ())


class RankingPanel(Panel):
    """One game's best players."""

    draw = draw_ranking

    def content_height(self, props: RankingProps, available: Size) -> int:
        return max(props.longest, _LEAST_ROWS) + _EXTRA_ROWS


class LeaderboardScreen(PageScreen[LeaderboardPage]):
    """The games' rankings side by side, scrolled together."""

    CSS_PATH = "leaderboard.tcss"

    _top = 0

    def compose_body(self) -> ComposeResult:
        self.panels = [RankingPanel() for _ in self.navigator.session.games]
        yield from self.panels

    def update_body(self) -> None:
        self.scroll_text(0)
        for panel, ranking in zip(self.panels, self.page.rankings, strict=True):
            panel.props = RankingProps(ranking, self._top, self._longest())

    def scroll_text(self, lines: int) -> bool:
        last = max(self._longest() + _EXTRA_ROWS - self.panels[0].outer_size.height, 0)
        self._top = min(max(self._top + lines, 0), last)
        return last > 0

    def _longest(self) -> int:
        return max(len(ranking.rows) for ranking in self.page.rankings)
