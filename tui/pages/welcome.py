"""A first visit: a name to accept or change."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.lobby.names import MAX_WIDTH
from tui.kit import theme
from tui.kit.lines import BLANK, Line, pad
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Field, Question
from tui.pages.sign import TAGLINE, sign_pane

if TYPE_CHECKING:
    from tui.usher import Usher


class WelcomePage(Page):
    def __init__(self, usher: "Usher") -> None:
        self._usher = usher
        self._field = Field("Your name:", self._accept, 2 * MAX_WIDTH, usher.visit.person.name)
        self._games = tuple((game.title, game.blurb) for game in usher.visit.lobby.house.games.values())

    def heading(self) -> Heading:
        return Heading("Last Call", "welcome")

    def question(self) -> Question:
        known = self._usher.visit.person.kind == "account"
        note = "Your SSH key is your account." if known else "You are a guest: come with an SSH key to be remembered."
        return Question("What shall we call you? Enter takes the name below.", field=self._field, note=note)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        sign, games = area.centred(78, 16).split_top(10)
        return sign_pane(sign, (TAGLINE,), ascii=self._usher.look.ascii), Pane("games", games, _draw, self._games)

    def describe(self) -> Sequence[str]:
        return [f"Welcome to Last Call. {TAGLINE}", *(f"{title}: {blurb}" for title, blurb in self._games)]

    def _accept(self, name: str) -> None:
        self._usher.visit.rename(name)
        self._usher.back()
        self._usher.inform("New here? Press l to learn a game in three minutes, or just play.")


def _draw(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    return [
        line
        for title, blurb in games
        for line in (((pad(title, width, "^"), theme.STRONG),), ((pad(blurb, width, "^"), theme.TEXT),), BLANK)
    ]
