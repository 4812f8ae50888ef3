"""A lesson on the real engine, from a prepared position."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import AnyGame, Refused, Seat
from engine.lobby.clock import ResettableTimer
from engine.lobby.views import Entry, SeatView, TableView, added
from tui.navigator import Navigator
from tui.page import Heading
from tui.pages.game import SKIPPING, GamePage
from tui.question import Choice, Question
from tui.question_reader import as_spoken

LEARNER = 0
_AFTER_A_SKIP = 0.5


class LessonPage(GamePage):
    """Leads the learner through a scripted match, a step at a time."""

    def __init__(self, navigator: Navigator, game: AnyGame) -> None:
        self.navigator = navigator
        navigator.is_newcomer = False
        if (lesson := navigator.game_uis[game.name].lesson) is None:
            raise Refused(f"{game.title} has no lesson.")
        self._lesson = lesson
        self._match = lesson.match()
        person = navigator.session.me
        self._seats = (
            SeatView(person.name, person.kind),
            *(SeatView(name, "bot", "easy") for name in lesson.opponents),
        )
        self._step = 0
        self._to_play: list[tuple[Seat, Any]] = []
        """The rest of a step's moves, once the learner has set it going."""
        self._next = ResettableTimer(navigator.clock)
        self._log: tuple[Entry, ...] = ()
        super().__init__(navigator, self._view())

    @property
    def lesson_text(self) -> str:
        return self._lesson.steps[self._step].says

    def heading(self) -> Heading:
        """Without the game's own heading, whose steps and cards would be a second count beside the lesson's."""
        return Heading(self.game.title, f"lesson · step {self._step + 1} of {len(self._lesson.steps)}")

    def question(self) -> Question:
        navigator = self.navigator
        keys = [self.rules_key(), Choice("leave" if self.table.result else "skip the lesson", navigator.back, "q")]
        if self.suspense():
            return Question("…", id="suspense", extras=keys, note=SKIPPING)
        if self.table.prompt or self._next.at is not None:
            question = self.presenter.question(self.table)
            question.id, question.extras = (self._step, question.id), [*question.extras, *keys]
            return question
        step = self._lesson.steps[self._step]
        if self._step < len(self._lesson.steps) - 1 or (step.moves and not self.table.result):
            return Question("Take your time.", [Choice("Go on", self._go_on)], id=self._step, extras=keys)
        choices = [
            Choice("Play a real game", self._play, "p", "Against easy bots, with no clock."),
            Choice("Lobby", navigator.back, "l"),
        ]
        return Question(self.verdict() if self.table.result else "That is the game.", choices, id="end", extras=keys)

    def send(self, action: object) -> None:
        if self.table.prompt is None:
            return
        step = self._lesson.steps[self._step]
        if action != step.moves[0][1] and not (step.accepts and step.accepts(action)):
            self.restart_presenter()
            raise Refused("That would do in a real game. The lesson needs the move that it describes.")
        self._to_play = [(LEARNER, action), *step.moves[1:]]
        self._play_on()

    def describe(self) -> Sequence[str]:
        return [*super().describe(), f"Lesson: {as_spoken(self.lesson_text)}"]

    def brief(self) -> Sequence[str]:
        return [*super().brief(), f"Lesson: {as_spoken(self.lesson_text)}"]

    def interrupt(self) -> bool:
        skipped = super().interrupt()
        if skipped and self._next.at is not None:
            self._next.set(_AFTER_A_SKIP, self._play_on)
        return skipped

    def close(self) -> None:
        self._next.clear()

    def _go_on(self) -> None:
        self._to_play = list(self._lesson.steps[self._step].moves)
        self._play_on()

    def _play(self) -> None:
        self.navigator.session.play_bots(self.game.name, ["easy"] * max(self.game.min_seats - 1, 2))

    def _play_on(self) -> None:
        if self._to_play:
            self._match = self._match.play(*self._to_play.pop(0))
            names = [seat.name for seat in self._seats]
            for sentence in filter(None, (self.game.narrate(event, names) for event in self._match.events)):
                self._log = added(self._log, Entry(self.navigator.session.next_serial(), "event", sentence))
            pause = min(self.game.dwell(self._match.events), 1.5) * self.navigator.session.pace
            self._next.set(pause, self._play_on)
            self.advance(self._view())
            # The next words may tell how the dice fell, so they wait until the dice have.
            self._next.set(max(pause, self.suspense_seconds()), self._play_on)
        else:
            self._step = min(self._step + 1, len(self._lesson.steps) - 1)
            self.advance(self._view())
        self.navigator.changed()

    def _view(self) -> TableView:
        match, moves = self._match, self._lesson.steps[self._step].moves
        prompt = match.prompt(LEARNER) if self._next.at is None and moves and moves[0][0] == LEARNER else None
        return TableView(
            code="",
            game=match.game.name,
            status="finished" if match.result else "playing",
            seats=self._seats,
            seat=LEARNER,
            coach=self._lesson.coach,
            moves=match.moves,
            position=match.view(LEARNER),
            events=match.events,
            awaited=match.awaited,
            prompt=prompt and replace(prompt, default=moves[0][1]),
            legal=tuple(match.legal_actions(LEARNER)) if prompt else (),
            result=match.result,
            log=self._log,
        )
