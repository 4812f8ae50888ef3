"""A page that is one text."""

from collections.abc import Sequence

from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.presenter import Topic
from tui.question import Choice, Question


class ReaderPage(Page):
    """One topic to read, with a way back and any other choices."""

    def __init__(self, navigator: Navigator, title: str, topic: Topic, choices: Sequence[Choice] = ()) -> None:
        self._navigator = navigator
        self._title = title
        self.topic = topic
        self._choices = [Choice("Back", navigator.back), *choices]

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._navigator.session.me.name)

    def question(self) -> Question:
        return Question("", self._choices, back=self._navigator.back, extras=(Choice("", self._navigator.back, "q"),))

    def describe(self) -> Sequence[str]:
        return [self.topic.title, *self.topic.paragraphs]
