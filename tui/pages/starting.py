"""What is shown in the moment before the lobby has said anything."""

from collections.abc import Sequence

from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Question


class StartingPage(Page):
    def heading(self) -> Heading:
        return Heading("Last Call")

    def question(self) -> Question:
        return Question("Shuffling…")

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        return ()
