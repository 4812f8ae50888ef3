"""A page that is one menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tui.page import Cursor, Heading, Page
from tui.question import Choice, Question
from tui.render.pane import Box, Pane
from tui.widgets.banner import under_the_sign
from tui.widgets.menu import menu_pane

if TYPE_CHECKING:
    from tui.navigator import Navigator


class MenuPage(Page):
    def __init__(
        self,
        navigator: "Navigator",
        title: str,
        text: str,
        choices: Callable[[], Sequence[Choice]],
        width: int = 62,
        default: int = 0,
    ) -> None:
        self._navigator = navigator
        self._title = title
        self._text = text
        self._choices = choices
        self._width = width
        self._default = default

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._navigator.session.person.name)

    def question(self) -> Question:
        back = self._navigator.back
        choices = [*self._choices(), Choice("Back", back)]
        return Question(self._text, choices, self._default, back=back, menu=True, extras=(Choice("", back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        sign, box = under_the_sign(
            area, self._width, len(cursor.question.choices) + 2, ascii=self._navigator.caps.ascii
        )
        return *sign, menu_pane(box, cursor, self._text)
