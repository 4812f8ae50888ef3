"""A page that is one menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tui.kit.menu import menu_pane
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Choice, Question

if TYPE_CHECKING:
    from tui.usher import Usher


class ListPage(Page):
    def __init__(
        self, usher: "Usher", title: str, text: str, choices: Callable[[], Sequence[Choice]], width: int = 60
    ) -> None:
        self._usher = usher
        self._title = title
        self._text = text
        self._choices = choices
        self._width = width

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._usher.visit.person.name)

    def question(self) -> Question:
        back = self._usher.back
        choices = [*self._choices(), Choice("Back", back)]
        return Question(self._text, choices, back=back, menu=True, extras=(Choice("", back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        return (menu_pane(area.centred(self._width, len(cursor.question.choices) + 2), cursor, self._text),)
