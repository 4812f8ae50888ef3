"""The lobby."""

from textual.app import ComposeResult
from textual.geometry import Size

from engine.text_width import width_of
from engine.wording import counted
from tui.pages.listings import LobbyChoices
from tui.pages.lobby import LobbyPage
from tui.render import theme
from tui.render.lines import Line
from tui.render.shapes import framed
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.log import ChatPanel, LogProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel

_NO_TABLES = ("No tables yet. Play the bots, or open a table and invite a friend.",)
_NO_OWN_TABLES = ("A game that you step out of waits here.",)
_OFFER = "Press L to learn a game in three minutes."


def draw_offer(text: str, width: int, height: int) -> list[Line]:
    return framed([((text, theme.STRONG),)], width, height, "New here?", style=theme.GOOD)


def draw_games(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    body = [line for title, blurb in games for line in (((title, theme.STRONG),), ((f"  {blurb}", theme.MUTED),))]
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
    """Who is in the room."""

    draw = draw_people


class LobbyScreen(PageScreen[LobbyPage]):
    """The menu beside the tables, above the people and the chat."""

    CSS_PATH = "lobby.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.banner, self.offer = BannerPanel(), OfferPanel()
        self.menu, self.tables = MenuPanel(self.cursor), MenuPanel(self.cursor, group=1)
        if self.navigator.connection.ssh:
            self.people, self.chat = PeoplePanel(), ChatPanel()
            bottom: tuple[Panel, ...] = self.people, self.chat
        else:
            bottom = (games := GamesPanel(),)
            games.props = tuple([(game.title, game.blurb) for game in self.navigator.session.games.values()])
        yield Group(self.banner, self.menu, Group(self.offer, self.tables, id="tables"), *bottom, id="lobby")

    def update_body(self) -> None:
        navigator, view, choices = self.navigator, self.page.view, self.cursor.question.choices
        assert isinstance(choices, LobbyChoices)
        online, tables = bool(navigator.connection.ssh), choices.table_indexes
        counts = f"{view.head_count:,} here · {counted(view.table_count, 'table')}" if online else "You and the bots."
        words = (counts,) if self.has_class("-h34") else ("Two dice games, one room.", counts)
        self.banner.props = BannerProps(words, navigator.caps.ascii)
        self.menu.show_choices("Play", indexes=choices.menu_indexes)
        self.offer.props, self.offer.display = _OFFER, navigator.is_newcomer
        filler = () if tables else _NO_TABLES if online else _NO_OWN_TABLES
        note = "→ to pick" if tables and self.cursor.index not in tables else ""
        self.tables.show_choices("Tables", indexes=tables, filler=filler, note=note)
        if online:
            self.people.props = view.people, view.head_count
            self.chat.props = LogProps("Chat", view.chat, "Press t to say hello.")
