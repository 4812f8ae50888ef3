"""A page of the room: its state, and the question that it asks. A screen draws it, and plain mode reads it out."""

from collections.abc import Hashable, Sequence

from engine.game import Value
from engine.lobby.views import Entry
from tui.pages.digest import Digest
from tui.question import Question


class Heading(Value, frozen=True):
    title: str
    detail: str = ""
    aside: str = ""
    keeps_aside: bool = False
    """In a narrow window the aside stays, and the rest gives way."""
    badge: str = ""
    """What waits in the inbox. It stands last, in any window."""


class Countdown(Value, frozen=True):
    seconds: int
    of: int


class Page:
    """One place in the room, apart from how it is shown."""

    digest: Digest | None = None
    """Where plain mode has to be short: in a seat at a live game."""
    is_live = False
    """It is drawn again whenever the lobby under it changes."""

    @property
    def is_seated(self) -> bool:
        """The person holds a seat at this page's table, so their frames go before spectators'."""
        return False

    @property
    def awaits_answer(self) -> bool:
        """A live game waits for this person."""
        return False

    @property
    def question_key(self) -> Hashable:
        """Where a late key could play something: changes whenever the question does other than by a step of the
        person's own. None on any other page."""
        return None

    @property
    def is_loading(self) -> bool:
        """What was asked for is still being worked out, so a script's next line waits."""
        return False

    def heading(self) -> Heading:
        raise NotImplementedError

    def question(self) -> Question:
        raise NotImplementedError

    def describe(self) -> Sequence[str]:
        """All that the page's panels show, in sentences."""
        return ()

    def brief(self) -> Sequence[str]:
        """What plain mode says before each question."""
        return self.describe()

    def entries(self) -> Sequence[Entry]:
        """The log and the chat, of which plain mode reads out what is new."""
        return ()

    def countdown(self) -> Countdown | None:
        return None

    def next_frame_in(self) -> float | None:
        """Seconds until the page looks different with nothing having happened. None costs nothing."""
        return None

    def interrupt(self) -> bool:
        """A key was pressed. True if the page has used it up, as in skipping an animation."""
        return False

    def click(self, target: Hashable) -> None:
        """A click on something that is not a choice."""

    def mode_switched(self) -> None:
        """The person has gone from the screens to plain mode, or back."""

    def close(self) -> None:
        """Stop any timer."""

    def break_cycles(self) -> None:
        """A page's choices point back at it, and that cycle would keep a whole connection from being freed."""
        vars(self).clear()
