"""A page of the room, which the screens draw and plain mode reads out."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from engine.lobby.views import Entry
from tui.question import Choice, Question
from tui.render.pane import Box, Pane


class Heading(NamedTuple):
    title: str
    detail: str = ""
    aside: str = ""


class Cursor(NamedTuple):
    """Where the highlight is in the page's question."""

    question: Question
    place: int
    amount: int | None = None

    @property
    def choice(self) -> Choice | None:
        return self.question.choices[self.place] if self.question.choices else None


class Countdown(NamedTuple):
    seconds: int
    of: int


class Page:
    def heading(self) -> Heading:
        raise NotImplementedError

    def question(self) -> Question:
        raise NotImplementedError

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        raise NotImplementedError

    def field_box(self, area: Box) -> Box | None:
        """Where the question's own field goes, if not at the foot of the screen."""
        return None

    def describe(self) -> Sequence[str]:
        """All that the panes show, in sentences."""
        return ()

    def brief(self) -> Sequence[str]:
        """What plain mode says before each question."""
        return self.describe()

    def news(self) -> Sequence[Entry]:
        """The log and the chat, of which plain mode reads out what is new."""
        return ()

    def countdown(self) -> Countdown | None:
        return None

    def wake_in(self) -> float | None:
        """Seconds until the page looks different with nothing having happened. None costs nothing."""
        return None

    def shared_render_key(self) -> Hashable:
        """Equal for all viewers to whom the page looks the same while it offers no choice. None if it is one's own."""
        return None

    def presented(self) -> None:
        """The question as it now stands has been put before the person."""

    def interrupt(self) -> bool:
        """A key was pressed. True if the page has used it up, as in skipping an animation."""
        return False

    def point_at(self, click_target: Hashable) -> None:
        """A click on something that is not a choice."""

    def scroll(self, lines: int) -> bool:
        """False if there is nothing to scroll."""
        return False

    def close(self) -> None:
        """Stop any timer."""

    def dismantle(self) -> None:
        """A page's choices point back at it, and that cycle would keep a whole connection from being freed."""
        vars(self).clear()
