"""A first visit: a name to accept or change."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.lobby.accounts.names import MAX_WIDTH
from tui.page import Cursor, Heading, Page
from tui.question import Field, Question
from tui.render import theme
from tui.render.lines import BLANK, Line, pad
from tui.render.pane import Box, Pane
from tui.widgets.banner import TAGLINE, sign_pane

if TYPE_CHECKING:
    from tui.navigator import Navigator

_SIZE = (78, 20)
_INVITATION = "Press Enter to come in, or type another name first."


class WelcomePage(Page):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator
        self._field = Field("Your name:", self._accept, 2 * MAX_WIDTH, navigator.session.person.name)
        self._games = tuple((game.title, game.blurb) for game in navigator.session.lobby.context.games.values())

    def heading(self) -> Heading:
        return Heading("Last Call", "welcome")

    def question(self) -> Question:
        known = self._navigator.session.person.kind == "account"
        note = "Your SSH key is your account." if known else "You are a guest: come with an SSH key to be remembered."
        return Question(_INVITATION, field=self._field, note=note, menu=True)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        sign, rest = area.centred(*_SIZE).split_top(9)
        games, rest = rest.split_top(7)
        return (
            sign_pane(sign, (TAGLINE,), ascii=self._navigator.caps.ascii),
            Pane("games", games, _draw_games, self._games),
            Pane("invitation", rest.split_top(2)[1], _draw_invitation, None),
        )

    def field_box(self, area: Box) -> Box:
        return area.centred(*_SIZE).split_top(16)[1].split_top(1)[0].centred(40, 1)

    def describe(self) -> Sequence[str]:
        return [f"Welcome to Last Call. {TAGLINE}", *(f"{title}: {blurb}" for title, blurb in self._games)]

    def _accept(self, name: str) -> None:
        self._navigator.session.rename(name)
        self._navigator.back()


def _draw_games(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    return [
        line
        for title, blurb in games
        for line in (BLANK, ((pad(title, width, "^"), theme.STRONG),), ((pad(blurb, width, "^"), theme.TEXT),))
    ]


def _draw_invitation(props: None, width: int, height: int) -> list[Line]:
    return [((pad(_INVITATION, width, "^"), theme.GOLD),)]
