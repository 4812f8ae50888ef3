"""A page that is one menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tui.kit.menu import menu_pane
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.question import Choice, Question
from tui.pages.sign import under_the_sign

if TYPE_CHECKING:
    from tui.usher import Usher


class ListPage(Page):
    def __init__(
        self,
        usher: "Usher",
        title: str,
        text: str,
        choices: Callable[[], Sequence[Choice]],
        width: int = 62,
        default: int = 0,
    ) -> None:
        self._usher = usher
        self._title = title
        self._text = text
        self._choices = choices
        self._width = width
        self._default = default

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._usher.visit.person.name)

    def question(self) -> Question:
        back = self._usher.back
        choices = [*self._choices(), Choice("Back", back)]
        return Question(self._text, choices, self._default, back=back, menu=True, extras=(Choice("", back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        sign, box = under_the_sign(area, self._width, len(cursor.question.choices) + 2, ascii=self._usher.look.ascii)
        return *sign, menu_pane(box, cursor, self._text)
