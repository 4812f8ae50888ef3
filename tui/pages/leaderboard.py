"""The best rated players of each game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.lobby.views import LeaderboardRow
from tui.page import Cursor, Heading, Page
from tui.question import Choice, Question
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, paragraph
from tui.render.pane import Box, Pane
from tui.render.shapes import framed

if TYPE_CHECKING:
    from tui.navigator import Navigator

_LEADERS = 50
_WIDTH = 40
_TRIM = 3
"""The frame and the columns' headings."""


class GameRanking(NamedTuple):
    title: str
    standings: tuple[LeaderboardRow, ...]
    mine: LeaderboardRow | None


class LeaderboardPage(Page):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator
        mine = {tally.game: tally.standing for tally in navigator.store.player_stats(navigator.session.person.id)}
        self._boards = [
            GameRanking(game.title, tuple(navigator.store.leaderboard(name, _LEADERS)), mine.get(name))
            for name, game in navigator.session.lobby.context.games.items()
        ]
        self._top = self._last = 0

    def heading(self) -> Heading:
        return Heading("Last Call", "leaderboard", self._navigator.session.person.name)

    def question(self) -> Question:
        back, note = self._navigator.back, "Games against bots alone do not count."
        return Question("", [Choice("Back", back)], back=back, note=note, extras=(Choice("", back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        longest = max(len(board.standings) for board in self._boards)
        area, panes = area.centred(_WIDTH * len(self._boards), max(longest, 10) + _TRIM), []
        self._last = max(longest + _TRIM - area.height, 0)
        self._top = min(self._top, self._last)
        width = area.width // len(self._boards)
        for board in self._boards:
            box, area = area.split_left(width)
            panes.append(Pane(board.title, box, _draw, (board, self._top)))
        return panes

    def describe(self) -> Sequence[str]:
        lines = []
        for title, standings, mine in self._boards:
            lines.append(f"{title} leaderboard:" + " nobody is rated yet." * (not standings))
            lines += [
                f"Place {n}: {s.name}, rated {s.rating}, won {s.wins} of {s.games}." for n, s in enumerate(standings, 1)
            ]
            lines += [f"Your rating is {mine.rating}."] if mine else []
        return lines

    def scroll(self, lines: int) -> bool:
        self._top = min(max(self._top + lines, 0), self._last)
        return self._last > 0


def _draw(props: tuple[GameRanking, int], width: int, height: int) -> list[Line]:
    (title, standings, mine), top = props
    if not standings:
        text = "Nobody is rated yet. Play someone with an SSH key to be first."
        return framed([BLANK, *paragraph(text, width - 4, theme.MUTED)], width, height, title)
    top = min(top, max(len(standings) + _TRIM - height, 0))
    body: list[Line] = [((f"{'':<17}{'rating':>7}{'won':>6}{'of':>6}", theme.MUTED),)]
    for place, one in enumerate(standings[top:], top + 1):
        is_mine = mine is not None and one.name == mine.name
        style = theme.GREAT if is_mine else theme.TITLE if place == 1 else theme.TEXT
        figures = f"{one.rating:>7,}{one.wins:>6,}{one.games:>6,}"
        body.append(((f"{'▸' if is_mine else ' '}{place:>2}  {pad(one.name, 12)}{figures}", style),))
    more = "↓ more" * (len(standings) - top + _TRIM > height)
    note = " · ".join(filter(None, (f"you {mine.rating:,}" if mine else "", more)))
    return framed(body, width, height, title, ((note, theme.MUTED),) if note else ())
