"""The lobby: what to do, the tables, who is here, and the chat."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from engine.game import AnyGame, Level
from engine.lobby.views import Entry, Listing, LobbyView
from tui.kit import theme
from tui.kit.lines import Line, paragraph
from tui.kit.menu import menu_pane
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Choice, Field, Question
from tui.kit.shapes import framed
from tui.kit.talk import talk_pane
from tui.pages import account, admin, history
from tui.pages.chat import chat_key
from tui.pages.help import open_rules
from tui.pages.listpage import ListPage
from tui.pages.sign import sign_pane
from tui.pages.tutorial import TutorialPage

if TYPE_CHECKING:
    from tui.usher import Usher


def play_bots(usher: "Usher", game: AnyGame) -> None:
    opponents = min(3, max(game.max_seats - 2, game.min_seats - 1))
    usher.visit.play_bots(game.name, [cast(Level, usher.setting("bots"))] * opponents)


class LobbyPage(Page):
    def __init__(self, usher: "Usher", view: LobbyView) -> None:
        self.view = view
        self._usher = usher
        self._games = usher.visit.lobby.house.games
        self._menu = self._make_menu()
        self._extras = [Choice("rules", self._rules, "?"), Choice("quit", usher.quit, "q")]
        if usher.venue.ssh:
            self._extras.insert(0, chat_key(usher))
        if usher.venue.admin:
            self._extras.insert(0, Choice("admin", partial(admin.open_admin, usher), "a"))

    def heading(self) -> Heading:
        person = self._usher.visit.person
        return Heading("Last Call", "lobby", person.name + " (guest)" * (person.kind == "guest"))

    def question(self) -> Question:
        own = self._usher.visit.own_tables()
        codes = {listing.code for listing in own}
        tables = [self._table(listing, mine=True) for listing in own]
        tables += [self._table(listing, mine=False) for listing in self.view.tables if listing.code not in codes]
        return Question("What would you like to do?", [*self._menu, *tables], extras=self._extras, menu=True)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        view, area = self.view, area.centred(120, 44)
        sign, rest = area.split_top(3 if area.height < 30 else 9)
        top, bottom = rest.split_top(max(12, rest.height * 3 // 5))
        menu, tables = top.split_left(26 if area.width < 100 else 32)
        people, chat = bottom.split_left(menu.width)
        bustle = f"{view.head_count:,} here · {view.table_count:,} table{'s' * (view.table_count != 1)}"
        empty = "No tables yet. Play the bots, or open a table and invite a friend."
        return (
            sign_pane(
                sign,
                (bustle,) if sign.height > 3 else ("Two dice games, one room.", bustle),
                ascii=self._usher.look.ascii,
            ),
            menu_pane(menu, cursor, "Play"),
            menu_pane(tables, cursor, "Tables", group=1, if_empty=empty, note="→ to pick" * bool(view.tables)),
            Pane("people", people, _draw_people, view.people),
            talk_pane("chat", chat, "Chat", view.chat, "Press t to say hello."),
        )

    def describe(self) -> Sequence[str]:
        view = self.view
        return [f"Lobby. You are {self.heading().aside}. {view.head_count} here: {', '.join(view.people[:12])}."]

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
        leaders = Choice("Leaderboard", partial(history.open_leaderboard, usher), "b", "The best rated players.")
        online = bool(usher.venue.ssh)
        return [
            *menu,
            *[quick] * online,
            Choice("New table", self._new_table, "n", "Pick the game, the bots and the options, and invite friends."),
            *[join] * online,
            Choice("Learn to play", self._learn, "l", "Three minutes at a practice table, for either game."),
            Choice("History", partial(history.open_history, usher), "h", "Your finished games, move by move."),
            *[leaders] * online,
            Choice("Profile", partial(history.open_profile, usher), "p", "Your record and your ratings."),
            Choice("Settings", partial(account.open_settings, usher), "o", "Name, keys, colours, sound and bots."),
        ]

    def _table(self, listing: Listing, *, mine: bool) -> Choice:
        visit, title = self._usher.visit, self._games[listing.game].title
        seats = f"{listing.free_seats} free" if listing.free_seats else listing.status
        verb = "Go back to your seat" if mine else "Sit down" if listing.free_seats else "Watch"
        watching = f" {listing.spectators:,} watching." if listing.spectators else ""
        go = visit.join if mine or listing.free_seats else visit.watch
        others = f" +{len(listing.players) - 1}" * (len(listing.players) > 1)
        return Choice(
            f"{listing.code} {title}",
            partial(go, listing.code),
            hint=f"{verb}: {', '.join(listing.players)}.{watching}",
            detail=f"{''.join(listing.players[:1])}{others} · {'your seat' if mine else seats}",
            group=1,
        )

    def _ask_for_code(self) -> None:
        def go(code: str) -> None:
            visit = self._usher.visit
            table = visit.lobby.find(code, visit.person.origin)
            (visit.join if table.free_seats else visit.watch)(table.code)

        self._usher.ask(Field("Table code:", go, 24))

    def _new_table(self) -> None:
        hints = {False: "Listed in the lobby, for anyone to join.", True: "In no list. Only its code lets people in."}
        choices = [
            Choice(
                game.title + ", private" * private,
                partial(self._usher.visit.create, game.name, private=private),
                hint=hints[private],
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


def _draw_people(names: tuple[str, ...], width: int, height: int) -> list[Line]:
    return framed(paragraph(", ".join(names), width - 4, theme.MUTED), width, height, "Who is here")
