"""The lobby."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size

from engine.text_width import width_of
from engine.wording import counted
from tui.pages.activity import live_lines, result_line
from tui.pages.listings import LobbyChoices
from tui.pages.lobby import LobbyPage
from tui.render import theme
from tui.render.lines import Line, gap, wrap
from tui.render.shapes import framed
from tui.screens.base import PageScreen
from tui.widgets.activity import ActivityPanel, ActivityProps
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.choices import KeyTarget
from tui.widgets.log import ChatPanel, LogProps
from tui.widgets.menu import MenuPanel
from tui.widgets.notices import NoticesPanel
from tui.widgets.panel import NARROW_BELOW, Group, Panel
from tui.widgets.row_plan import CONTENT, REST, RowPlan, Rows

_NO_TABLES = ("No tables yet. Play the bots, invite a friend, or press X to watch an exhibition.",)
_NO_OWN_TABLES = ("A game that you step out of waits here.",)
_OFFER = "Press L to learn a game in three minutes."
_SHORT_OFFER = "Press L to learn a game."
_BANNER_FROM_HEIGHT = 22
_PEOPLE_UNDER_MENU_FROM_HEIGHT = 30


def draw_offer(text: str, width: int, height: int) -> list[Line]:
    text = text if len(text) <= width - 4 else _SHORT_OFFER
    if height == 1:
        return [((" New here? ", theme.ON_GOOD), gap(1), (_SHORT_OFFER, theme.STRONG))]
    return framed([((text, theme.STRONG),)], width, height, "New here?", style=theme.GOOD)


def draw_games(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    body: list[Line] = []
    for title, blurb in games:
        body += [((title, theme.STRONG),), *[((f"  {line}", theme.MUTED),) for line in wrap(blurb, width - 6)]]
    return framed(body, width, height, "The games")


def draw_people(props: tuple[tuple[str, ...], int], width: int, height: int) -> list[Line]:
    """As many whole names as fit, and a count of the rest."""
    names, head_count = props
    rows, shown = [""], 0
    for name in names:
        if rows[-1] and width_of(rows[-1] + name) > width - 4:
            if len(rows) == height - 2:
                break
            rows.append("")
        rows[-1] += f"{name}  "
        shown += 1
    more = ((f"+{head_count - shown:,}", theme.MUTED),) if head_count > shown else ()
    return framed([((row.rstrip(), theme.MUTED),) for row in rows], width, height, "Who is here", more)


class OfferPanel(Panel):
    """Points a newcomer to the lessons. A click on it opens them."""

    draw = draw_offer

    def target_at(self, props: str, size: Size, x: int, y: int) -> str:
        return "offer"


class GamesPanel(Panel):
    """The games in a line each, where there is no server and so nobody else."""

    draw = draw_games


class PeoplePanel(Panel):
    """Who is in the room. A click on it opens the whole list."""

    draw = draw_people

    def target_at(self, props: object, size: Size, x: int, y: int) -> KeyTarget:
        return KeyTarget("w")


class LobbyScreen(PageScreen[LobbyPage]):
    """The menu beside the tables, above the people and the chat. In a phone's window, one above another."""

    CSS_PATH = "lobby.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.banner, self.offer, self.notices = BannerPanel(), OfferPanel(), NoticesPanel()
        self.activity = ActivityPanel()
        self.menu, self.tables = MenuPanel(self.cursor), MenuPanel(self.cursor, group=1)
        if self.navigator.connection.ssh:
            self.people, self.chat = PeoplePanel(), ChatPanel()
            self.bottom: tuple[Panel, ...] = self.people, self.chat
        else:
            self.bottom = (games := GamesPanel(),)
            games.props = tuple([(game.title, game.blurb) for game in self.navigator.session.games.values()])
        beside_menu = Group(self.notices, self.offer, self.tables, self.activity, id="tables")
        self.lobby = Group(self.banner, self.menu, beside_menu, *self.bottom, id="lobby")
        yield self.lobby

    def page_classes(self) -> set[str]:
        width, height = self.app.size
        if height < _BANNER_FROM_HEIGHT:
            return {"-no-banner"}
        is_tall = self.navigator.connection.ssh and width >= NARROW_BELOW and height < _PEOPLE_UNDER_MENU_FROM_HEIGHT
        return {"-tall-menu"} if is_tall else set()

    def enlargeable(self) -> Sequence[Panel]:
        return self.bottom[::-1]

    def update_body(self) -> None:
        navigator, view, choices = self.navigator, self.page.view, self.cursor.question.choices
        assert isinstance(choices, LobbyChoices)
        online, tables = bool(navigator.connection.ssh), choices.table_indexes
        counts = f"{view.head_count:,} here · {counted(view.table_count, 'table')}" if online else "You and the bots."
        words = (counts,) if self.has_class("-h34") else ("Two dice games, one room.", counts)
        self.banner.props = BannerProps(words, navigator.caps.ascii)
        self.menu.show_choices("Play", indexes=choices.menu_indexes)
        self.offer.props, self.offer.display = _OFFER, navigator.is_newcomer
        self.notices.props = notices = self.page.notices()
        self.notices.display = bool(notices)
        self._show_activity(is_crowded=bool(notices) or navigator.is_newcomer)
        filler = () if tables else _NO_TABLES if online else _NO_OWN_TABLES
        in_tables, stacked = self.cursor.index in tables, not self.has_class("-w60")
        self.lobby.plan_rows(self._stacked(in_tables=in_tables) if stacked else None)
        note = "" if in_tables or not tables else f"{len(tables)} · @ to pick" if stacked else "→ to pick"
        self.tables.show_choices("Tables", indexes=tables, filler=filler, note=note)
        if self.chat:
            self.people.props = view.people, view.head_count
            self.chat.show_entries(LogProps("Chat", view.chat, "Press t to say hello."))

    def _show_activity(self, *, is_crowded: bool) -> None:
        """The list of tables keeps most of its column."""
        session, view = self.navigator.session, self.page.view
        rows = (5 if self.has_class("-h30") else 3) - (2 if is_crowded else 0)
        results = tuple([result_line(session, result) for result in view.results[:rows]])
        is_shown = bool(self.chat and (view.live or results)) and not (self.notices.props and self.offer.display)
        self.activity.props = ActivityProps(live_lines(session, view.live), results, rows) if is_shown else None
        self.activity.display = is_shown

    def _stacked(self, *, in_tables: bool) -> RowPlan:
        """The list that has the highlight comes first, and the other may shrink to its title."""
        active, other = (self.tables, self.menu) if in_tables else (self.menu, self.tables)
        offer = [Rows(self.offer, 1)] if self.navigator.is_newcomer else []
        notices = [Rows(self.notices, 3, CONTENT)] if self.notices.props else []
        chat = [Rows(self.chat, rows) for rows in (1, 5)] if self.chat else []
        activity = [Rows(self.activity, 3, CONTENT)] if self.activity.props else []
        people = [Rows(self.people, 3)] if self.chat else []
        return (
            *(Rows(active, 5), Rows(other, 1), *notices),
            *(*chat[:1], *offer, Rows(active, 5, 12 if in_tables else CONTENT)),
            *(Rows(other, 4, 5), *activity, *chat[1:], Rows(self.banner, 3), *people, Rows(self.menu, 4, CONTENT)),
            *(Rows(self.tables, 4, 12), Rows(self.chat or self.tables, 1, REST)),
        )
