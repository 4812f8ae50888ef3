"""What is shown in the moment before the lobby has said anything."""

from tui.page import Heading, Page
from tui.question import Question


class StartingPage(Page):
    """Empty, and asks nothing."""

    def heading(self) -> Heading:
        return Heading("Last Call")

    def question(self) -> Question:
        return Question("Shuffling…")
