"""The lobby: what to do, the tables, who is here, and the chat."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from engine.game import AnyGame, Level
from engine.lobby.views import Entry, LobbyView
from tui.kit import theme
from tui.kit.lines import Line, width_of
from tui.kit.menu import menu_pane
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Choice, Field, Question
from tui.kit.shapes import framed
from tui.kit.talk import talk_pane
from tui.pages import account, admin, history
from tui.pages.chat import chat_key
from tui.pages.help import open_rules
from tui.pages.leaderboard import LeaderboardPage
from tui.pages.listings import LobbyChoices
from tui.pages.listpage import ListPage
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.profile import ProfilePage
from tui.pages.sign import sign_pane
from tui.pages.tutorial import TutorialPage

if TYPE_CHECKING:
    from tui.usher import Usher

_NO_TABLES = ("No tables yet. Play the bots, or open a table and invite a friend.",)
_NO_OWN_TABLES = ("A game that you step out of waits here.",)
_OFFER = "Press L to learn a game in three minutes."


def play_bots(usher: "Usher", game: AnyGame) -> None:
    opponents = min(3, max(game.max_seats - 2, game.min_seats - 1))
    usher.visit.play_bots(game.name, [cast(Level, usher.setting("bots"))] * opponents)


class LobbyPage(Page):
    def __init__(self, usher: "Usher", view: LobbyView) -> None:
        self.view = view
        self._usher = usher
        self._games = usher.visit.lobby.house.games
        self._menu = self._make_menu()
        self._rename = Choice("rename", partial(ask_for_name, usher), "r")
        self._extras = [Choice("rules", self._rules, "?"), Choice("quit", usher.quit, "q")]
        if usher.venue.ssh:
            self._extras.insert(0, chat_key(usher))
        if usher.venue.admin:
            self._extras.insert(0, Choice("admin", partial(admin.open_admin, usher), "a"))

    def heading(self) -> Heading:
        person = self._usher.visit.person
        is_guest = person.kind == "guest" and bool(self._usher.venue.ssh)
        return Heading("Last Call", "lobby", person.name + " (guest)" * is_guest)

    def question(self) -> Question:
        usher = self._usher
        choices = LobbyChoices(usher.visit, self._menu, self.view.tables)
        extras = [self._rename, *self._extras] if is_unnamed(usher) else self._extras
        return Question("What would you like to do?", choices, extras=extras, menu=True)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        usher, view, choices = self._usher, self.view, cursor.question.choices
        assert isinstance(choices, LobbyChoices)
        sign, menu, tables, people, chat = _boxes(area)
        bustle = f"{view.head_count:,} here · {view.table_count:,} table{'s' * (view.table_count != 1)}"
        bustle = bustle if usher.venue.ssh else "You and the bots."
        words = (bustle,) if sign.height > 3 else ("Two dice games, one room.", bustle)
        panes = [
            sign_pane(sign, words, ascii=usher.look.ascii),
            menu_pane(menu, cursor, "Play", places=choices.menu_places),
        ]
        if usher.is_newcomer:
            offer, tables = tables.split_top(3)
            panes.append(Pane("offer", offer, _draw_offer, None, _offer_spot))
        places = choices.table_places
        filler = () if places else _NO_TABLES if usher.venue.ssh else _NO_OWN_TABLES
        note = "→ to pick" if places and cursor.place not in places else ""
        panes.append(menu_pane(tables, cursor, "Tables", group=1, places=places, filler=filler, note=note))
        if not usher.venue.ssh:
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
            ["New here? Type learn for a three-minute lesson in either game."] * self._usher.is_newcomer,
        )
        here = f" {view.head_count} here: {', '.join(view.people[:12])}." * bool(self._usher.venue.ssh)
        return [f"Lobby. You are {self.heading().aside}.{here}", *offer]

    def point_at(self, spot: Hashable) -> None:
        self._learn()

    def news(self) -> Sequence[Entry]:
        return self.view.chat

    def _make_menu(self) -> list[Choice]:
        usher = self._usher
        menu = [
            Choice(f"Play {game.title}", partial(play_bots, usher, game), game.name[0], f"Against bots. {game.blurb}")
            for game in self._games.values()
        ]
        quick = Choice("Quick match", usher.visit.quick_match, "m", "Sit with whoever is waiting. Bots fill up.")
        join = Choice("Join by code", self._ask_for_code, "j", "Sit at a friend's table, or watch it.")
        leaders = Choice("Leaderboard", lambda: usher.open(LeaderboardPage(usher)), "b", "The best rated players.")
        online = bool(usher.venue.ssh)
        friends = ", and invite friends" * online
        return [
            *menu,
            *[quick] * online,
            Choice("New table", self._new_table, "n", f"Pick the game, the bots and the options{friends}."),
            *[join] * online,
            Choice("Learn to play", self._learn, "l", "Three minutes at a practice table, for either game."),
            Choice("History", partial(history.open_history, usher), "h", "Your finished games, move by move."),
            *[leaders] * online,
            Choice("Profile", lambda: usher.open(ProfilePage(usher)), "p", "Your record and your ratings."),
            Choice(
                "Settings", partial(account.open_settings, usher), "o", "Name, keys, colours, the bell and the bots."
            ),
        ]

    def _ask_for_code(self) -> None:
        """A whole invitation will do as well as its code."""

        visit = self._usher.visit

        def go(typed: str) -> None:
            code = "".join(typed.split()[-1:]) if " join " in typed or " watch " in typed else typed
            if not code.strip():
                return
            table = visit.lobby.find(code, visit.person.origin)
            (visit.join if table.free_seats else visit.watch)(table.code)

        self._usher.ask(Field("Table code:", go, 300))

    def _new_table(self) -> None:
        hints = {False: "Listed in the lobby, for anyone to join.", True: "In no list. Only its code lets people in."}
        choices = [
            Choice(
                game.title + ", private" * private,
                partial(self._usher.visit.create, game.name, private=private),
                hint=hints[private] if self._usher.venue.ssh else game.blurb,
                detail=f"{game.min_seats} to {game.max_seats} players",
            )
            for private in ((False, True) if self._usher.venue.ssh else (False,))
            for game in self._games.values()
        ]
        self._usher.open(ListPage(self._usher, "new table", "Which table?", lambda: choices))

    def _learn(self) -> None:
        def learn(game: AnyGame) -> None:
            self._usher.back()
            self._usher.open(TutorialPage(self._usher, game))

        choices = [Choice(game.title, partial(learn, game), game.name[0], game.blurb) for game in self._games.values()]
        self._usher.open(ListPage(self._usher, "learn to play", "Which game?", lambda: choices))

    def _rules(self) -> None:
        choices = [
            Choice(game.title, partial(open_rules, self._usher, game.name), game.name[0], game.blurb)
            for game in self._games.values()
        ]
        self._usher.open(ListPage(self._usher, "rules", "The rules of which game?", lambda: choices))


@lru_cache(maxsize=64)
def _boxes(area: Box) -> tuple[Box, Box, Box, Box, Box]:
    """The sign, the menu, the tables, the people and the chat."""
    area = area.centred(120, 44)
    sign, rest = area.split_top(3 if area.height < 30 else 9)
    top, bottom = rest.split_top(max(12, rest.height * 3 // 5))
    left = 26 if area.width < 100 else 32
    return sign, *top.split_left(left), *bottom.split_left(left)


def _draw_offer(facts: None, width: int, height: int) -> list[Line]:
    return framed([((_OFFER, theme.STRONG),)], width, height, "New here?", ink=theme.GOOD)


def _offer_spot(facts: None, width: int, height: int, x: int, y: int) -> str:
    return "offer"


def _draw_games(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    body = [line for title, blurb in games for line in (((title, theme.STRONG),), ((f"  {blurb}", theme.MUTED),))]
    return framed(body, width, height, "The games")


def _draw_people(facts: tuple[tuple[str, ...], int], width: int, height: int) -> list[Line]:
    """As many whole names as fit, and a count of the rest."""
    names, head_count = facts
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
