"""The replay at the moment of a mistake, from that seat, where the move can be tried again."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.analysis import Comparison, analysis_of, compare, cost_text
from engine.lobby.clock import Timer
from engine.lobby.records.match_review import Mistake
from engine.lobby.records.record import Record
from engine.lobby.views import TableView
from tui.navigator import Navigator
from tui.page import Heading
from tui.pages.stepping import SteppingPage
from tui.question import Choice, Question


class RetryPage(SteppingPage):
    """Asks the seat's question again and judges the answer. Stepping on shows what really happened."""

    def __init__(self, navigator: Navigator, record: Record, mistake: Mistake) -> None:
        self._mistake = mistake
        self._is_trying = True
        self._tries = 0
        self._judging: Timer | None = None
        self._judgement: tuple[str, str] | None = None
        """How the latest try went, and why."""
        super().__init__(navigator, record, navigator.back, mistake.seat)
        self._try_again()

    @property
    def is_loading(self) -> bool:
        return super().is_loading or (self._judging is not None and self._judgement is None)

    def heading(self) -> Heading:
        heading = super().heading()
        return replace(heading, aside=f"replay · try move {self._mistake.move}") if self._is_trying else heading

    def question(self) -> Question:
        if not self._is_trying:
            question = super().question()
            question.extras = [Choice("try again", self._try_again, "t"), *question.extras]
            return question
        keys = [self.rules_key(), Choice("", self._close, "q")]
        if self.is_loading:
            return Question("Working it out…", id="loading", extras=keys, back=self._close)
        if self._judgement:
            text, why = self._judgement
            choices = [
                Choice("Review", self._close, "v"),
                Choice("Try again", self._try_again, "t"),
                Choice("Watch on", self._watch, "w"),
            ]
            return Question(text, choices, id=("judged", self._tries), extras=keys, back=self._close, note=why)
        question = self.presenter.question(self.table)
        question.id, question.back = (self._tries, question.id), question.back or self._close
        question.extras = [*question.extras, Choice("watch on", self._watch, "w"), *keys]
        return question

    def describe(self) -> Sequence[str]:
        return () if super().is_loading else super().describe()

    def brief(self) -> Sequence[str]:
        if not self._is_trying:
            return super().brief()
        return [self._judgement[1]] if self._judgement else self.describe()

    def send(self, action: object) -> None:
        analysis, table = analysis_of(self.game), self.table
        if analysis is None or table.prompt is None:
            return
        self._replay.at(table.moves).play(self._mistake.seat, action)  # Only to refuse it if it is illegal.
        self.table = replace(table, prompt=None, legal=())
        job = partial(compare, analysis, table.position, table.legal, action)
        self._judging = self.navigator.session.run_job(job, self._judge, partial(self._tell, why=""))

    def close(self) -> None:
        super().close()
        self._forget_the_try()

    def _review(self) -> None:
        self._close()

    def _at(self, number: int) -> TableView:
        table, match, seat = super()._at(number), self._replay.at(number), self._mistake.seat
        if self._is_trying and number == self._mistake.move - 1:
            return replace(table, prompt=match.prompt(seat), legal=tuple(match.legal_actions(seat)), pace_factor=0)
        return table

    def _try_again(self) -> None:
        self._autoplay.clear()
        self._forget_the_try()
        self._is_trying, self._tries = True, self._tries + 1
        self.restart_presenter()
        self._go(self._mistake.move - 1)
        self.navigator.inform(f"{self._mistake.label.removesuffix('!')}. Can you do better?")

    def _watch(self) -> None:
        self._forget_the_try()
        self._is_trying = False
        self.restart_presenter()
        self._go(self._mistake.move)

    def _forget_the_try(self) -> None:
        if self._judging:
            self._judging.cancel()
        self._judging = self._judgement = None

    def _judge(self, tried: Comparison[Any]) -> None:
        analysis, before = analysis_of(self.game), self._mistake.comparison
        assert analysis is not None
        played, better = tried.played, tried.better
        gain = played.worth - before.played.worth
        change = cost_text(abs(gain), played.unit, exact=played.exact and before.played.exact)
        if abs(gain) < analysis.least_cost:
            against = "The same as in the game" if played.action == before.played.action else "Much as in the game"
        else:
            against = f"That is {change} {'better' if gain > 0 else 'worse'} than in the game"
        if tried.cost < analysis.least_cost and gain > 0:
            self._tell(f"{'Best' if played == better else 'Good'} move! {against}.", played.reason)
            return
        tried = tried if tried.cost >= analysis.least_cost else Comparison(played, before.better)
        advice = analysis.describe(self.table.position, tried.better.action, self._names).removesuffix("!")
        cost = cost_text(tried.cost, played.unit, exact=tried.exact)
        self._tell(
            f"{against}. It {'still costs' if gain > 0 else 'costs'} {cost}.",
            f"Better to {advice}. {tried.better.reason}",
        )

    def _tell(self, text: str, why: str) -> None:
        self._judgement = text, why
        self.navigator.changed()
