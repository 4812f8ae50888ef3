"""A page that is one menu."""

from collections.abc import Callable, Sequence

from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.question import Choice, Question


class MenuPage(Page):
    """A list of choices, and a way back."""

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        text: str,
        choices: Callable[[], Sequence[Choice]],
        *,
        wide: bool = False,
        default: int = 0,
        is_live: bool = False,
    ) -> None:
        self._navigator = navigator
        self._title = title
        self._text = text
        self._choices = choices
        self.wide = wide
        self._default = default
        self.is_live = is_live

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._navigator.session.me.name)

    def question(self) -> Question:
        back = self._navigator.back
        choices = [*self._choices(), Choice("Back", back)]
        return Question(self._text, choices, self._default, back=back, menu=True, extras=(Choice("", back, "q"),))
