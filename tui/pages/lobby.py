"""The lobby: what to do, the tables, who is here, and the chat."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from engine.game import AnyGame, Level
from engine.lobby.views import Entry, LobbyView
from tui.page import Cursor, Heading, Page
from tui.pages import admin, history, settings
from tui.pages.chat import chat_key
from tui.pages.help import open_rules
from tui.pages.leaderboard import LeaderboardPage
from tui.pages.lesson import LessonPage
from tui.pages.listings import LobbyChoices
from tui.pages.menu import MenuPage
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.profile import ProfilePage
from tui.question import Choice, Field, Question
from tui.render import theme
from tui.render.lines import Line, width_of
from tui.render.pane import Box, Pane
from tui.render.shapes import framed
from tui.widgets.banner import sign_pane
from tui.widgets.log import talk_pane
from tui.widgets.menu import menu_pane

if TYPE_CHECKING:
    from tui.navigator import Navigator

_NO_TABLES = ("No tables yet. Play the bots, or open a table and invite a friend.",)
_NO_OWN_TABLES = ("A game that you step out of waits here.",)
_OFFER = "Press L to learn a game in three minutes."


def play_bots(navigator: "Navigator", game: AnyGame) -> None:
    opponents = min(3, max(game.max_seats - 2, game.min_seats - 1))
    navigator.session.play_bots(game.name, [cast(Level, navigator.setting("bots"))] * opponents)


class LobbyPage(Page):
    def __init__(self, navigator: "Navigator", view: LobbyView) -> None:
        self.view = view
        self._navigator = navigator
        self._games = navigator.session.lobby.context.games
        self._menu = self._make_menu()
        self._rename = Choice("rename", partial(ask_for_name, navigator), "r")
        self._extras = [Choice("rules", self._rules, "?"), Choice("quit", navigator.quit, "q")]
        if navigator.connection.ssh:
            self._extras.insert(0, chat_key(navigator))
        if navigator.connection.admin:
            self._extras.insert(0, Choice("admin", partial(admin.open_admin, navigator), "a"))

    def heading(self) -> Heading:
        person = self._navigator.session.person
        is_guest = person.kind == "guest" and bool(self._navigator.connection.ssh)
        return Heading("Last Call", "lobby", person.name + " (guest)" * is_guest)

    def question(self) -> Question:
        navigator = self._navigator
        choices = LobbyChoices(navigator.session, self._menu, self.view.tables)
        extras = [self._rename, *self._extras] if is_unnamed(navigator) else self._extras
        return Question("What would you like to do?", choices, extras=extras, menu=True)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        navigator, view, choices = self._navigator, self.view, cursor.question.choices
        assert isinstance(choices, LobbyChoices)
        sign, menu, tables, people, chat = _boxes(area)
        bustle = f"{view.head_count:,} here · {view.table_count:,} table{'s' * (view.table_count != 1)}"
        bustle = bustle if navigator.connection.ssh else "You and the bots."
        words = (bustle,) if sign.height > 3 else ("Two dice games, one room.", bustle)
        panes = [
            sign_pane(sign, words, ascii=navigator.caps.ascii),
            menu_pane(menu, cursor, "Play", places=choices.menu_places),
        ]
        if navigator.is_newcomer:
            offer, tables = tables.split_top(3)
            panes.append(Pane("offer", offer, _draw_offer, None, _offer_spot))
        places = choices.table_places
        filler = () if places else _NO_TABLES if navigator.connection.ssh else _NO_OWN_TABLES
        note = "→ to pick" if places and cursor.place not in places else ""
        panes.append(menu_pane(tables, cursor, "Tables", group=1, places=places, filler=filler, note=note))
        if not navigator.connection.ssh:
            blurbs = tuple([(game.title, game.blurb) for game in self._games.values()])
            return *panes, Pane("games", people._replace(width=people.width + chat.width), _draw_games, blurbs)
        return (
            *panes,
            Pane("people", people, _draw_people, (view.people, view.head_count)),
            talk_pane("chat", chat, "Chat", view.chat, "Press t to say hello."),
        )

    def describe(self) -> Sequence[str]:
        view, offer = (
            self.view,
            ["New here? Type learn for a three-minute lesson in either game."] * self._navigator.is_newcomer,
        )
        here = f" {view.head_count} here: {', '.join(view.people[:12])}." * bool(self._navigator.connection.ssh)
        return [f"Lobby. You are {self.heading().aside}.{here}", *offer]

    def point_at(self, click_target: Hashable) -> None:
        self._learn()

    def news(self) -> Sequence[Entry]:
        return self.view.chat

    def _make_menu(self) -> list[Choice]:
        navigator = self._navigator
        menu = [
            Choice(
                f"Play {game.title}", partial(play_bots, navigator, game), game.name[0], f"Against bots. {game.blurb}"
            )
            for game in self._games.values()
        ]
        quick = Choice("Quick match", navigator.session.quick_match, "m", "Sit with whoever is waiting. Bots fill up.")
        join = Choice("Join by code", self._ask_for_code, "j", "Sit at a friend's table, or watch it.")
        leaders = Choice(
            "Leaderboard", lambda: navigator.open(LeaderboardPage(navigator)), "b", "The best rated players."
        )
        online = bool(navigator.connection.ssh)
        friends = ", and invite friends" * online
        return [
            *menu,
            *[quick] * online,
            Choice("New table", self._new_table, "n", f"Pick the game, the bots and the options{friends}."),
            *[join] * online,
            Choice("Learn to play", self._learn, "l", "Three minutes at a practice table, for either game."),
            Choice("History", partial(history.open_history, navigator), "h", "Your finished games, move by move."),
            *[leaders] * online,
            Choice("Profile", lambda: navigator.open(ProfilePage(navigator)), "p", "Your record and your ratings."),
            Choice(
                "Settings",
                partial(settings.open_settings, navigator),
                "o",
                "Name, keys, colours, the bell and the bots.",
            ),
        ]

    def _ask_for_code(self) -> None:
        """A whole invitation will do as well as its code."""

        session = self._navigator.session

        def go(typed: str) -> None:
            code = "".join(typed.split()[-1:]) if " join " in typed or " watch " in typed else typed
            if not code.strip():
                return
            session.join_or_watch(code)

        self._navigator.ask(Field("Table code:", go, 300))

    def _new_table(self) -> None:
        hints = {False: "Listed in the lobby, for anyone to join.", True: "In no list. Only its code lets people in."}
        choices = [
            Choice(
                game.title + ", private" * private,
                partial(self._navigator.session.create, game.name, private=private),
                hint=hints[private] if self._navigator.connection.ssh else game.blurb,
                detail=f"{game.min_seats} to {game.max_seats} players",
            )
            for private in ((False, True) if self._navigator.connection.ssh else (False,))
            for game in self._games.values()
        ]
        self._navigator.open(MenuPage(self._navigator, "new table", "Which table?", lambda: choices))

    def _learn(self) -> None:
        def learn(game: AnyGame) -> None:
            self._navigator.back()
            self._navigator.open(LessonPage(self._navigator, game))

        choices = [Choice(game.title, partial(learn, game), game.name[0], game.blurb) for game in self._games.values()]
        self._navigator.open(MenuPage(self._navigator, "learn to play", "Which game?", lambda: choices))

    def _rules(self) -> None:
        choices = [
            Choice(game.title, partial(open_rules, self._navigator, game.name), game.name[0], game.blurb)
            for game in self._games.values()
        ]
        self._navigator.open(MenuPage(self._navigator, "rules", "The rules of which game?", lambda: choices))


@lru_cache(maxsize=64)
def _boxes(area: Box) -> tuple[Box, Box, Box, Box, Box]:
    """The sign, the menu, the tables, the people and the chat."""
    area = area.centred(120, 44)
    sign, rest = area.split_top(3 if area.height < 30 else 9)
    top, bottom = rest.split_top(max(12, rest.height * 3 // 5))
    left = 26 if area.width < 100 else 32
    return sign, *top.split_left(left), *bottom.split_left(left)


def _draw_offer(props: None, width: int, height: int) -> list[Line]:
    return framed([((_OFFER, theme.STRONG),)], width, height, "New here?", style=theme.GOOD)


def _offer_spot(props: None, width: int, height: int, x: int, y: int) -> str:
    return "offer"


def _draw_games(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    body = [line for title, blurb in games for line in (((title, theme.STRONG),), ((f"  {blurb}", theme.MUTED),))]
    return framed(body, width, height, "The games")


def _draw_people(props: tuple[tuple[str, ...], int], width: int, height: int) -> list[Line]:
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
