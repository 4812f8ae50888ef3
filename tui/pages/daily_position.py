"""One of the daily five, on the real table."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.clock import Timer
from engine.lobby.daily_views import DailyTry
from engine.puzzles import PUZZLES_A_DAY
from tui.navigator import Navigator
from tui.page import Heading
from tui.pages.game import GamePage
from tui.question import Choice, Question


class DailyPositionPage(GamePage):
    """States the goal, takes one answer, and then gives the right one with its reason."""

    lesson_title = "Daily five"

    def __init__(
        self,
        navigator: Navigator,
        daily_try: DailyTry,
        number: int,
        go_to: Callable[[DailyTry, int], None],
        leave: Callable[[DailyTry], None],
    ) -> None:
        self._try, self._number, self._go_to, self._leave = daily_try, number, go_to, leave
        self._position = navigator.session.daily().position(daily_try.day, number)
        self._own_reason = ""
        self._is_storing = self._is_warned = False
        self._answering: Timer | None = None
        super().__init__(navigator, self._position.table)

    @property
    def lesson_text(self) -> str:
        return self._position.solution or self._position.goal

    @property
    def is_loading(self) -> bool:
        return self._is_storing

    def heading(self) -> Heading:
        aside = f"daily {self._number + 1} of {PUZZLES_A_DAY}"
        return Heading(self.game.title, self.presenter.heading(self.table), aside, keeps_aside=True)

    def question(self) -> Question:
        leave = partial(self._leave, self._try)
        keys = [self.rules_key(), Choice("leave", leave, "q")]
        if self._is_storing:
            return Question("…", id="storing", extras=keys)
        if self.table.prompt:
            question = self.presenter.question(self.table)
            question.id, question.extras = (self._number, question.id), [*question.extras, *keys]
            return question
        is_right, following = self._try.marks[self._number], self._number + 1
        text = f"{'Right!' if is_right else 'Not this time.'} {self._try.score} of {len(self._try.marks)} so far."
        hint = f"Yours: {self._own_reason}" if self._own_reason and not is_right else self._position.goal
        label = "Next position" if following < PUZZLES_A_DAY else "See your result"
        choices = [Choice(label, partial(self._go_to, self._try, following), hint=hint)]
        return Question(text, choices, id=(self._number, "answered"), extras=keys, back=leave)

    def send(self, action: object) -> None:
        prompt = self.table.prompt
        if prompt is None or self._is_storing:
            return
        if action == prompt.default and not self._is_warned:  # One Enter too many must not spend the only try.
            self._is_warned = True
            raise Refused("You have one try. Choose that again if you mean it.")
        self._is_storing = True
        try:
            self._answering = self.navigator.session.daily().answer(
                self._try.day, self._number, action, self._marked, self._failed
            )
        except Refused:
            self._is_storing = False
            raise

    def describe(self) -> Sequence[str]:
        return [*super().describe(), self._spoken()]

    def brief(self) -> Sequence[str]:
        if self.table.prompt:
            return self.describe()
        return [self._spoken()] if self._own_reason else [self._position.goal, self._spoken()]

    def close(self) -> None:
        if self._answering:
            self._answering.cancel()

    def _spoken(self) -> str:
        return f"Daily {self._number + 1} of {PUZZLES_A_DAY}. {self.lesson_text}"

    def _marked(self, daily_try: DailyTry, reason: str) -> None:
        try:
            self._position = self.navigator.session.daily().position(daily_try.day, self._number)
        except Refused as refusal:
            self._failed(str(refusal))
            return
        self._try, self._own_reason, self._is_storing = daily_try, reason, False
        self.table = replace(self.table, prompt=None, legal=())
        self.navigator.changed()

    def _failed(self, reason: str) -> None:
        self._is_storing = False
        self.navigator.inform(reason)
