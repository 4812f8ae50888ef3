"""After a game: how it went for each player, their costliest decisions, and how much was luck."""

from collections.abc import Sequence

from engine.game import Seat
from engine.lobby.records.match_review import MatchReview, Mistake, review_job
from engine.lobby.records.outcome import outcome_of, verdict
from engine.lobby.records.record import Record
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.retry import RetryPage
from tui.presenter import Topic
from tui.question import Choice, Question


class ReviewPage(Page):
    """A finished match's review, once a job has worked it out. It lists one seat's mistakes at a time."""

    def __init__(self, navigator: Navigator, record: Record, seat: Seat | None = None) -> None:
        self._navigator = navigator
        self._game = navigator.session.game(record.game)
        self._record = record
        self._own_seat = seat
        self.names = tuple([seat.name for seat in record.seats])
        seats = range(len(record.seats))
        self._seat = min(seats, key=lambda one: record.seats[one].kind == "bot") if seat is None else seat
        self._outcome = outcome = outcome_of(record) if record.ending else None
        self.order = tuple(sorted(seats, key=outcome.result.places.__getitem__) if outcome else seats)
        self.reviewed: MatchReview | None = None
        self._failure = ""
        job, key = review_job(self._game, record)
        self._job = navigator.session.run_job(job, self._show, self._fail, key)

    @property
    def is_loading(self) -> bool:
        return self.reviewed is None and not self._failure

    def heading(self) -> Heading:
        return Heading(self._game.title, "review", f"match {self._record.id}")

    def question(self) -> Question:
        back, reviewed = self._navigator.back, self.reviewed
        keys = [Choice("", back, "q")]
        if self.is_loading:
            return Question("Working it out…", id="loading", back=back, extras=keys)
        choices, text = [], self._failure or "Review"
        if reviewed and reviewed.totals:
            whose = "Your" if self._seat == self._own_seat else f"{self.names[self._seat]}'s"
            choices = [self._choice(mistake) for mistake in reviewed.mistakes_of(self._seat)]
            text = f"{whose} costliest decisions" if choices else f"{whose} decisions: nothing better was found"
            keys.insert(0, Choice("next player", self._next_seat, "n"))
        leave = Choice("Back", back, hint="Pick a move to see why, and to try it again." if choices else "")
        return Question(text, [leave, *choices], id=self._seat, back=back, extras=keys, menu=True)

    def describe(self) -> Sequence[str]:
        if self.reviewed is None:
            return ()
        review, topic = self.reviewed.review, self.topic()
        courses = [
            f"{name}: began with {review.unit}{series[0]:,}, had at most {review.unit}{max(series):,} "
            f"and ended with {review.unit}{series[-1]:,}."
            for name, series in zip(self.names, review.series, strict=True)
        ]
        return [topic.title, f"{review.measure}:", *courses, *topic.paragraphs]

    def close(self) -> None:
        self._job.cancel()

    def total(self) -> str:
        return self.reviewed.totals[self._seat] if self.reviewed and self.reviewed.totals else ""

    def topic(self) -> Topic:
        title, why = "Where it turned", ""
        if outcome := self._outcome:
            title = f"Game over. {verdict(outcome.result, self.names, self._own_seat, by_forfeit=outcome.by_forfeit)}"
            why = outcome.result.reason
        paragraphs = self.reviewed.paragraphs(self.names) if self.reviewed else ()
        return Topic(title, tuple(filter(None, (why, *paragraphs))))

    def _choice(self, mistake: Mistake) -> Choice:
        def retry() -> None:
            self._navigator.open(RetryPage(self._navigator, self._record, mistake))

        aside = f"→ {mistake.better_text}"
        return Choice(mistake.label, retry, hint=mistake.advice, detail=mistake.cost_text, aside=aside)

    def _next_seat(self) -> None:
        self._seat = (self._seat + 1) % len(self.names)

    def _show(self, reviewed: MatchReview) -> None:
        self.reviewed = reviewed
        self._navigator.changed()

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._navigator.changed()
