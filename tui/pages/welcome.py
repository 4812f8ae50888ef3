"""A first visit: a name to accept or change."""

from collections.abc import Sequence

from engine.lobby.accounts.names import MAX_WIDTH
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.question import Field, Question

TAGLINE = "Two dice games. No install. Pull up a chair."
_INVITATION = "Press Enter to come in, or type another name first."


class WelcomePage(Page):
    """Asks a newcomer for a name."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._field = Field("Your name:", self._accept, 2 * MAX_WIDTH, navigator.session.me.name)
        self.games = tuple((game.title, game.blurb) for game in navigator.session.games.values())

    def heading(self) -> Heading:
        return Heading("Last Call", "welcome")

    def question(self) -> Question:
        known = self._navigator.session.me.kind == "account"
        note = "Your SSH key is your account." if known else "You are a guest: come with an SSH key to be remembered."
        return Question(_INVITATION, field=self._field, note=note, menu=True)

    def describe(self) -> Sequence[str]:
        return [f"Welcome to Last Call. {TAGLINE}", *(f"{title}: {blurb}" for title, blurb in self.games)]

    def _accept(self, name: str) -> None:
        self._navigator.session.rename(name)
        self._navigator.back()
