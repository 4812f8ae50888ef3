"""A tournament, before, between and after its rounds."""

from collections.abc import Sequence
from functools import lru_cache

from textual.app import ComposeResult

from engine.lobby.tournaments.views import Standing
from engine.wording import counted, ordinal
from tui.pages.tournament import TournamentPage, mark_of
from tui.presenter import Topic
from tui.render import theme
from tui.render.lines import BLANK, Line, beside, centre, fit, pad
from tui.render.shapes import framed
from tui.screens.base import PageScreen
from tui.widgets.command import CommandPanel, CommandProps
from tui.widgets.log import ChatPanel, LogProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel
from tui.widgets.row_plan import CONTENT, REST, RowPlan, Rows

_STEP_WIDTH = 12
_PODIUM_HEIGHT = 7


def draw_podium(podium: tuple[Standing, ...], width: int, height: int) -> list[Line]:
    """Three steps, with the winner's in the middle. The third counts any others who are level with it."""
    steps = []
    for row, one in enumerate(podium[:3]):
        style = theme.TITLE if one.place == 1 else theme.TEXT
        label = ordinal(one.place) + (f" +{len(podium) - 3}" if row == 2 and len(podium) > 3 else "")
        edge = theme.GOLD if one.place == 1 else theme.RULE
        step = framed([centre(((label, style),), _STEP_WIDTH - 4)], _STEP_WIDTH, 6 - one.place, style=edge)
        words = ((one.name, style),), ((counted(one.points, "point"), theme.MUTED),)
        above = [*[BLANK] * (one.place - 1), *words]
        steps.append([*[centre(line, _STEP_WIDTH) for line in above], *step])
    return [centre(line, width) for line in beside([*steps[1:2], *steps[:1], *steps[2:]])]


class PodiumPanel(Panel):
    """The first three of a finished tournament."""

    draw = draw_podium


@lru_cache(maxsize=1024)
def _standing_line(one: Standing, *, is_own: bool, has_results: bool) -> Line:
    style = theme.GREAT if is_own else theme.TEXT if one.participation == "in" else theme.FAINT
    place = one.place if has_results else ""
    figures = f"{one.points:>4}{one.opponents_points:>6.0f}{one.wins:>4}" if has_results else ""
    name = (f"{'▸' if is_own else ' '}{place:>3} {pad(one.name, 12)} ", style)
    return name, (pad(mark_of(one), 4), theme.MUTED), (figures, style)


class TournamentScreen(PageScreen[TournamentPage]):
    """The menu and the tables beside the standings, under the podium once there is one."""

    CSS_PATH = "tournament.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.menu, self.tables = MenuPanel(self.cursor), MenuPanel(self.cursor, group=1, id="tables")
        self.podium, self.standings = PodiumPanel(), ReaderPanel()
        self.invitation, self.news = CommandPanel(), ChatPanel()
        columns = Group(Group(self.menu, self.tables, id="side"), self.standings, id="columns")
        self.tournament = Group(self.podium, columns, self.invitation, self.news, id="tournament")
        yield self.tournament

    def enlargeable(self) -> Sequence[Panel]:
        return self.standings, self.news

    def text_panel(self) -> Panel:
        return self.standings

    def update_body(self) -> None:
        page, view = self.page, self.page.view
        listing, podium = view.listing, page.podium
        self.podium.props, self.podium.display = podium, bool(podium)
        self.tournament.plan_rows(self._stacked() if self.has_class("-narrow") else None)
        self.menu.show_choices("The tournament")
        self.tables.display = listing.status == "playing"
        filler, count = () if view.tables else ("Every table has finished.",), counted(len(view.tables), "table")
        self.tables.show_choices("Still playing", filler=filler, note=count)
        self._show_standings()
        self.invitation.display = not podium
        self.invitation.props = CommandProps("Invite people", page.invitation, "i copies it")
        self.news.show_entries(LogProps("News", tuple(page.entries())))

    def _show_standings(self) -> None:
        view = self.page.view
        has_results = self.page.has_results
        lines = [
            _standing_line(one, is_own=row == view.own_row, has_results=has_results)
            for row, one in enumerate(view.standings)
        ]
        if has_results:
            lines.insert(0, fit(((f"{'points':>26}{'opp.':>6}{'won':>4}", theme.MUTED),), 36))
        title = "Standings" if has_results else f"{len(lines)} entered"
        self.standings.show_topic(Topic(title, () if lines else ("Nobody has entered yet.",)), tuple(lines))

    def _stacked(self) -> RowPlan:
        """The list that has the highlight comes first, and the other may shrink to its title."""
        status, in_tables = self.page.view.listing.status, self.cursor.choice and self.cursor.choice.group
        active, other = (self.tables, self.menu) if in_tables else (self.menu, self.tables)
        if self.page.podium:
            return Rows(self.menu, 3), Rows(self.podium, _PODIUM_HEIGHT), Rows(self.standings, 3, REST)
        second = Rows(other, 1) if status == "playing" else Rows(self.invitation, CONTENT)
        spare = [Rows(other, 4, 6), Rows(self.invitation, CONTENT)] if status == "playing" else []
        return (
            *(Rows(active, 4), second, Rows(self.standings, 4, 7), Rows(active, 4, CONTENT)),
            *(*spare, Rows(self.standings, 4, REST)),
        )
