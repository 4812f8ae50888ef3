"""The lobby: what to do, the tables, who is here, and the chat."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import cast

from engine.game import AnyGame, Level
from engine.lobby.views import EXHIBITION, Entry, LobbyView, Notice
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages import admin, history, settings
from tui.pages.activity import live_lines, open_activity, result_line
from tui.pages.chat import chat_key
from tui.pages.daily import daily_choice
from tui.pages.help import open_rules
from tui.pages.ladder import ladder_choice
from tui.pages.leaderboard import LeaderboardPage
from tui.pages.lesson import LessonPage
from tui.pages.listings import LobbyChoices
from tui.pages.menu import MenuPage
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.people import open_people
from tui.pages.profile import ProfilePage
from tui.pages.quick_match import ask_which_game
from tui.pages.tournament_list import open_tournaments
from tui.pages.turns import your_turn_choice
from tui.question import Choice, Field, Question

LOBBY_KEYS = frozenset("abdeghjklmnopqrtuwx?")
"""No game may take one of these as its hot key."""


def play_bots(navigator: Navigator, game: AnyGame) -> None:
    opponents = min(3, max(game.max_seats - 2, game.min_seats - 1))
    navigator.session.play_bots(game.name, [cast(Level, navigator.setting("bots"))] * opponents)


class LobbyPage(Page):
    """The menu of what to do, followed by a choice for each table."""

    def __init__(self, navigator: Navigator, view: LobbyView) -> None:
        self.view = view
        self._navigator = navigator
        self._games = [(game, navigator.game_uis[name].hot_key) for name, game in navigator.session.games.items()]
        self._notices: dict[Notice, Entry] = {}
        self._daily_try = navigator.session.daily().today()
        self._menu = self._make_menu()
        self._rename = Choice("rename", partial(ask_for_name, navigator), "r")
        self._extras = [Choice("rules", self._rules, "?"), Choice("quit", navigator.quit, "q")]
        if navigator.connection.ssh:
            self._extras[:0] = chat_key(navigator), Choice("who", partial(open_people, navigator), "w")
            self._extras.append(Choice("", lambda: open_activity(navigator, self.view), "e"))
        if navigator.connection.admin:
            self._extras.insert(0, Choice("admin", partial(admin.open_admin, navigator), "a"))

    def heading(self) -> Heading:
        me = self._navigator.session.me
        is_guest = me.kind == "guest" and bool(self._navigator.connection.ssh)
        return Heading("Last Call", "lobby", f"{me.name} (guest)" if is_guest else me.name)

    def question(self) -> Question:
        navigator = self._navigator
        if (today := navigator.session.daily().today()) != self._daily_try:
            self._daily_try = today
            self._menu = self._make_menu()
        turns = navigator.session.turns()
        menu = [your_turn_choice(navigator, turns[0], len(turns)), *self._menu] if turns else self._menu
        choices = LobbyChoices(navigator.session, menu, self.view.tables, turns)
        extras = [self._rename, *self._extras] if is_unnamed(navigator) else self._extras
        return Question("What would you like to do?", choices, id=bool(turns), extras=extras, menu=True)

    def describe(self) -> Sequence[str]:
        view, lines = self.view, [f"Lobby. You are {self.heading().aside}."]
        if self._navigator.connection.ssh:
            lines[0] += f" {view.head_count} here: {', '.join(view.people[:12])}."
            session = self._navigator.session
            news = [f"Playing now. {text}." for text in live_lines(session, view.live)[:1]]
            news += [f"Latest result. {result_line(session, result)}." for result in view.results[:1]]
            if news:
                lines.append(f"{' '.join(news)} For more, type e.")
        if self._navigator.is_newcomer:
            lines.append("New here? Type learn for a three-minute lesson in either game.")
        return lines

    def click(self, target: Hashable) -> None:
        self._learn()

    def entries(self) -> Sequence[Entry]:
        return (*self.view.chat, *self.notices())

    def notices(self) -> tuple[Entry, ...]:
        """What happened while the person was away. Asking marks it as seen, and it stays as long as this page."""
        session = self._navigator.session
        for notice in session.account.take_notices():
            self._notices.setdefault(notice, Entry(session.next_serial(), "notice", notice.text))
        return tuple(self._notices.values())

    def _make_menu(self) -> list[Choice]:
        navigator, online = self._navigator, bool(self._navigator.connection.ssh)
        menu = [
            Choice(f"Play {game.title}", partial(play_bots, navigator, game), key, f"Against bots. {game.blurb}")
            for game, key in self._games
        ]
        quick = Choice(
            "Quick match", partial(ask_which_game, navigator), "m", "Sit with whoever is waiting. Bots fill up."
        )
        friends = ", and invite friends" if online else ""
        new = Choice("New table", self._new_table, "n", f"Pick the game, the bots and the options{friends}.")
        join = Choice("Join by code", self._ask_for_code, "j", "Sit at a friend's table, or watch it.")
        learn = Choice("Learn to play", self._learn, "l", "Three minutes at a practice table, for either game.")
        past = Choice("History", partial(history.open_history, navigator), "h", "Your finished games, move by move.")
        best = Choice("Leaderboard", lambda: navigator.open(LeaderboardPage(navigator)), "b", "The best rated players.")
        tournaments = Choice(
            "Tournaments", partial(open_tournaments, navigator), "u", "Enter one, or organise your own."
        )
        return [
            *menu,
            *([quick, new, join, learn, past, best] if online else [new, learn, past]),
            Choice("Profile", lambda: navigator.open(ProfilePage(navigator)), "p", "Your record and your ratings."),
            Choice(
                "Settings",
                partial(settings.open_settings, navigator),
                "o",
                "Name, keys, colours, the bell and the bots.",
            ),
            daily_choice(navigator, self._daily_try),
            *([tournaments] if online else []),
            ladder_choice(navigator),
            Choice("Exhibition", partial(navigator.session.watch, EXHIBITION), "x", "Watch expert bots play."),
        ]

    def _ask_for_code(self) -> None:
        """A whole invitation will do as well as its code."""

        session = self._navigator.session

        def go(typed: str) -> None:
            code = "".join(typed.split()[-1:]) if " join " in typed or " watch " in typed else typed
            if code.strip():
                session.join_or_watch(code)

        self._navigator.ask(Field("Table code:", go, 300))

    def _new_table(self) -> None:
        hints = {False: "Listed in the lobby, for anyone to join.", True: "In no list. Only its code lets people in."}
        choices = [
            Choice(
                f"{game.title}, private" if private else game.title,
                partial(self._navigator.session.create, game.name, private=private),
                hint=hints[private] if self._navigator.connection.ssh else game.blurb,
                detail=f"{game.min_seats} to {game.max_seats} players",
            )
            for private in ((False, True) if self._navigator.connection.ssh else (False,))
            for game, _ in self._games
        ]
        self._navigator.open(MenuPage(self._navigator, "new table", "Which table?", lambda: choices))

    def _learn(self) -> None:
        def learn(game: AnyGame) -> None:
            self._navigator.back()
            self._navigator.open(LessonPage(self._navigator, game))

        taught = [(game, key) for game, key in self._games if self._navigator.game_uis[game.name].lesson]
        choices = [Choice(game.title, partial(learn, game), key, game.blurb) for game, key in taught]
        self._navigator.open(MenuPage(self._navigator, "learn to play", "Which game?", lambda: choices))

    def _rules(self) -> None:
        choices = [
            Choice(game.title, partial(open_rules, self._navigator, game.name), key, game.blurb)
            for game, key in self._games
        ]
        self._navigator.open(MenuPage(self._navigator, "rules", "The rules of which game?", lambda: choices))
