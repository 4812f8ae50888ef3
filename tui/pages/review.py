"""After a game: how it went for each player, where it turned, and how much was luck."""

from collections.abc import Sequence

from engine.game import Review, Seat
from engine.lobby.records.outcome import outcome_of, verdict
from engine.lobby.records.record import Record
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.replay_loader import ReplayLoader
from tui.presenter import Topic
from tui.question import Choice, Question


class ReviewPage(Page):
    """The game's own review of a finished match, once its record has been replayed."""

    def __init__(self, navigator: Navigator, record: Record, seat: Seat | None = None) -> None:
        self._navigator = navigator
        self._game = navigator.session.game(record.game)
        self._record = record
        self._seat = seat
        self.names = tuple([seat.name for seat in record.seats])
        seats = range(len(record.seats))
        self._outcome = outcome = outcome_of(record) if record.ending else None
        self.order = tuple(sorted(seats, key=outcome.result.places.__getitem__) if outcome else seats)
        self.review: Review | None = None
        self._loader = ReplayLoader(self._game, record, navigator.clock, self._make_review)

    def heading(self) -> Heading:
        return Heading(self._game.title, "review", f"match {self._record.id}")

    def question(self) -> Question:
        back, text, why = self._navigator.back, "", ""
        if outcome := self._outcome:
            text = f"Game over. {verdict(outcome.result, self.names, self._seat, by_forfeit=outcome.by_forfeit)}"
            why = outcome.result.reason
        keys = (Choice("", back, "q"),)
        return Question(text, [Choice("Back", back, hint=why)], id=self.review is None, back=back, extras=keys)

    def describe(self) -> Sequence[str]:
        if (review := self.review) is None:
            return ()
        courses = [
            f"{name}: began with {review.unit}{series[0]:,}, had at most {review.unit}{max(series):,} "
            f"and ended with {review.unit}{series[-1]:,}."
            for name, series in zip(self.names, review.series, strict=True)
        ]
        return [f"{review.measure}:", *courses, *self.topic().paragraphs]

    def close(self) -> None:
        self._loader.stop()

    def _make_review(self) -> None:
        self.review = self._game.review(self._loader.steps(), self.names)
        self._navigator.changed()

    def topic(self) -> Topic:
        assert self.review is not None
        turns = self.review.turning_points
        title = "Where it turned, and luck against decisions" if self.review.verdicts else "Where it turned"
        return Topic(title, (*turns, *self.review.verdicts) or ("The game ended too soon to tell.",))
