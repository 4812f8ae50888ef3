"""The daily five, as a screen is shown them. All of it is frozen and could be sent as JSON."""

from collections.abc import Callable
from typing import Protocol

from engine.game import Value
from engine.lobby.clock import Timer
from engine.lobby.views import TableView
from engine.puzzles import PUZZLES_A_DAY

DAY_SECONDS = 86_400


class DailyTry(Value, frozen=True):
    """One person's answers on one day."""

    day: int
    """Days since 1970, in UTC."""
    marks: tuple[bool, ...] = ()
    """Whether each answer so far was right."""
    streak: int = 0
    """Days in a row with all five answered, up to this one, or until it is finished up to the day before."""

    @property
    def score(self) -> int:
        return sum(self.marks)

    @property
    def is_finished(self) -> bool:
        return len(self.marks) == PUZZLES_A_DAY


class DailyRow(Value, frozen=True):
    place: int
    """Equal scores share one."""
    name: str
    score: int
    streak: int


class DailyBoard(Value, frozen=True):
    rows: tuple[DailyRow, ...]
    """The best first, and of equals whoever finished first."""
    players: int
    place: int | None
    """The asker's, if they are on it."""


class DailyPosition(Value, frozen=True):
    table: TableView
    goal: str
    solution: str
    """The answer and its reason. Empty until this position has been answered."""


class Daily(Protocol):
    """One person's side of the daily five."""

    def today(self) -> DailyTry:
        """Cheap enough for every frame."""

    def open(self, done: Callable[[DailyTry], object], failed: Callable[[str], object]) -> Timer:
        """Calls back once today's positions are there, perhaps at once. A page cancels this when it closes."""

    def position(self, day: int, number: int) -> DailyPosition:
        """`number` counts from 0. A position is given only once those before it are answered."""

    def answer(
        self,
        day: int,
        number: int,
        action: object,
        done: Callable[[DailyTry, str], object],
        failed: Callable[[str], object],
    ) -> Timer:
        """Only the first answer counts. Once it is stored, `done` is given the try and what the answer came to.

        Cancelling what this returns stops the callbacks, and not the answer.
        """

    def board(self, day: int, limit: int) -> DailyBoard: ...
