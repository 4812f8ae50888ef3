"""What is shown in the moment before the lobby has said anything."""

from collections.abc import Sequence

from tui.page import Cursor, Heading, Page
from tui.question import Question
from tui.render.pane import Box, Pane


class StartingPage(Page):
    def heading(self) -> Heading:
        return Heading("Last Call")

    def question(self) -> Question:
        return Question("Shuffling…")

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        return ()
