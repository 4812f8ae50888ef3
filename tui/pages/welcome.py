"""A first visit: a name to accept or change."""

from collections.abc import Sequence

from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.name import name_field
from tui.question import Question

TAGLINE = "Two dice games. No install. Pull up a chair."
_INVITATION = "Press Enter to come in, or type another name first."


class WelcomePage(Page):
    """Asks a newcomer for a name."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._field = name_field(navigator, navigator.back)
        self.blurbs = tuple((game.title, game.blurb) for game in navigator.session.games.values())
        if name := navigator.connection.taken_name:  # Most likely its owner, whose agent offered another key first.
            self.blurbs = (
                (f"{name} has another key. You came with", navigator.connection.key or ""),
                (
                    f"Is that you? Type {name} for help",
                    "ssh -o IdentitiesOnly=yes -i KEYFILE picks a key, and link adds one.",
                ),
            )

    def heading(self) -> Heading:
        return Heading("Last Call", "welcome")

    def question(self) -> Question:
        known = self._navigator.session.me.kind == "account"
        note = "Your SSH key is your account." if known else "You are a guest: come with an SSH key to be remembered."
        return Question(_INVITATION, field=self._field, note=note, menu=True)

    def describe(self) -> Sequence[str]:
        return [f"Welcome to Last Call. {TAGLINE}", *(f"{title}: {blurb}" for title, blurb in self.blurbs)]
