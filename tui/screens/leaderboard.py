"""The best rated players of each game."""

from collections.abc import Hashable
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from tui.pages.leaderboard import GameRanking, LeaderboardPage
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, paragraph
from tui.render.shapes import framed, rule
from tui.screens.base import PageScreen
from tui.widgets.choices import KeyTarget
from tui.widgets.footer import FooterKey, FooterKeys
from tui.widgets.panel import Group, Panel, ScrollTarget
from tui.widgets.row_plan import REST, Rows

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
    if height == 1:
        return [rule(width, ((f"▸ {title}", theme.GOLD),))]
    if not rows:
        text = "Nobody is ranked yet. Play people with SSH keys to be first."
        text += f" Your provisional rating is {mine.rating:,}." if mine else ""
        return framed([BLANK, *paragraph(text, width - 4, theme.MUTED)], width, height, title)
    body: list[Line] = [((f"{'':<17}{'rating':>7}{'won':>6}{'of':>6}", theme.MUTED),)]
    for place, one in enumerate(rows[top:], top + 1):
        is_mine = mine is not None and one.name == mine.name
        style = theme.GREAT if is_mine else theme.TITLE if place == 1 else theme.TEXT
        figures = f"{one.rating:>7,}{one.wins:>6,}{one.games:>6,}"
        body.append(((f"{'▸' if is_mine else ' '}{place:>2}  {pad(one.name, 12)}{figures}", style),))
    more = "↓ more" if len(rows) - top + _EXTRA_ROWS > height else "↑" if top else ""
    yours = f"you {mine.rating:,}{'?' if mine.provisional else ''}" if mine else ""
    note = " · ".join(filter(None, (yours, more)))
    return framed(body, width, height, title, ((note, theme.MUTED),) if note else ())


class RankingPanel(Panel):
    """One game's best players. Given a single row it shows only its title."""

    draw = draw_ranking

    _ranking: RankingProps | None = None

    def show_ranking(self, ranking: GameRanking, longest: int) -> None:
        self._ranking = RankingProps(ranking, self._ranking.top if self._ranking else 0, longest)
        self.scroll_lines(0)

    def scroll_lines(self, lines: int) -> bool:
        if self._ranking is None:
            return False
        last = max(len(self._ranking.ranking.rows) + _EXTRA_ROWS - self.outer_size.height, 0)
        self.props = self._ranking = self._ranking._replace(top=min(max(self._ranking.top + lines, 0), last))
        return last > 0

    def content_height(self, props: RankingProps, available: Size) -> int:
        return max(props.longest, _LEAST_ROWS) + _EXTRA_ROWS

    def target_at(self, props: RankingProps, size: Size, x: int, y: int) -> Hashable:
        if size.height == 1:
            return KeyTarget("tab")
        has_more = len(props.ranking.rows) - props.top + _EXTRA_ROWS > size.height
        return ScrollTarget(self, 1 if has_more and (y == 0 or y >= size.height // 2) else -1)


class LeaderboardScreen(PageScreen[LeaderboardPage]):
    """The games' rankings side by side, or in a narrow window one at a time. The keys scroll one, and Tab picks it."""

    CSS_PATH = "leaderboard.tcss"

    _current = 0

    def compose_body(self) -> ComposeResult:
        self.panels = [RankingPanel() for _ in self.navigator.session.games]
        self.rankings = Group(*self.panels, id="rankings")
        yield self.rankings

    def update_body(self) -> None:
        plan = *[Rows(panel, 1) for panel in self.panels], Rows(self.text_panel(), 1, REST)
        self.rankings.plan_rows(plan if self.has_class("-narrow") else None)
        longest = max(len(ranking.rows) for ranking in self.page.rankings)
        for panel, ranking in zip(self.panels, self.page.rankings, strict=True):
            panel.show_ranking(ranking, longest)

    def text_panel(self) -> Panel:
        return self.panels[self._current]

    def screen_keys(self) -> FooterKeys:
        return (FooterKey("Tab", "other game", "tab"),)

    def on_key(self, event: events.Key) -> None:
        if event.key == "tab":
            self._current = (self._current + 1) % len(self.panels)
