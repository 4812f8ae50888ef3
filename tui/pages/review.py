"""After a game: how it went for each player, where it turned, and how much was luck."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.game import Result, Review, Seat
from engine.lobby.records.record import Record
from engine.wording import listed
from tui.page import Cursor, Heading, Page
from tui.pages.reader import Scroll
from tui.pages.replay_loader import ReplayLoader
from tui.presenter import Topic
from tui.question import Choice, Question
from tui.render.pane import Box, Pane
from tui.widgets.chart import chart_height, draw_chart

if TYPE_CHECKING:
    from tui.navigator import Navigator


def verdict(result: Result, names: Sequence[str], viewer: Seat | None) -> str:
    winners = ["You" if seat == viewer else names[seat] for seat in result.winners]
    if len(winners) == 1:
        return f"Game over. {winners[0]} {'win' if result.winners == (viewer,) else 'wins'}!"
    return f"Game over. {listed(winners)} share the win." if winners else "Game over. Nobody wins."


class ReviewPage(Page):
    def __init__(self, navigator: "Navigator", record: Record, seat: Seat | None = None) -> None:
        self._navigator = navigator
        self._game = navigator.session.lobby.game(record.game)
        self._record = record
        self._seat = seat
        self._names = tuple([seat.name for seat in record.seats])
        seats = range(len(record.seats))
        self._order = tuple(sorted(seats, key=record.ending.result.places.__getitem__) if record.ending else seats)
        self._review: Review | None = None
        self._loader = ReplayLoader(self._game, record, navigator.clock, self._look_back)
        self._scroll = Scroll()

    def heading(self) -> Heading:
        return Heading(self._game.title, "review", f"match {self._record.id}")

    def question(self) -> Question:
        back, ending = self._navigator.back, self._record.ending
        text, why = (verdict(ending.result, self._names, self._seat), ending.result.reason) if ending else ("", "")
        keys = (Choice("", back, "q"),)
        return Question(text, [Choice("Back", back, hint=why)], id=self._review is None, back=back, extras=keys)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        if self._review is None:
            return ()
        area = area.centred(130, 44)
        chart, text = area.split_top(chart_height(len(self._names), max(area.height * 3 // 5 - 1, area.height - 13)))
        props = (self._review, self._names, self._order, self._navigator.caps.ascii)
        return Pane("chart", chart, draw_chart, props), self._scroll.pane(text, self._topic())

    def describe(self) -> Sequence[str]:
        if (review := self._review) is None:
            return ()
        courses = [
            f"{name}: began with {review.unit}{series[0]:,}, had at most {review.unit}{max(series):,} "
            f"and ended with {review.unit}{series[-1]:,}."
            for name, series in zip(self._names, review.series, strict=True)
        ]
        return [f"{review.measure}:", *courses, *self._topic().paragraphs]

    def scroll(self, lines: int) -> bool:
        return self._scroll.move(lines)

    def close(self) -> None:
        self._loader.stop()

    def _look_back(self) -> None:
        self._review = self._game.review(self._loader.steps(), self._names)
        self._navigator.changed()

    def _topic(self) -> Topic:
        assert self._review is not None
        turns = self._review.turning_points
        title = "Where it turned" + ", and luck against decisions" * bool(self._review.verdicts)
        return Topic(title, (*turns, *self._review.verdicts) or ("The game ended too soon to tell.",))
