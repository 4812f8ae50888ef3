"""A lesson on the real engine, from a prepared position."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from engine.game import AnyGame, Refused, Seat
from engine.lobby.clock import ResettableTimer
from engine.lobby.tables.messages import added
from engine.lobby.views import Entry, SeatView, TableView
from tui.page import Heading
from tui.pages.game import SKIPPING, GamePage
from tui.question import Choice, Question
from tui.registry import GAME_UIS
from tui.render import theme
from tui.render.lines import Line, paragraph
from tui.render.pane import Box, Pane
from tui.render.shapes import framed
from tui.render.theme import TextStyle

if TYPE_CHECKING:
    from tui.navigator import Navigator

LEARNER = 0
_AFTER_A_SKIP = 0.5
_TEACHING = TextStyle("#a5ece6")
"""Unlike the question, which at 80 by 24 comes on the very next line."""


class LessonPage(GamePage):
    def __init__(self, navigator: "Navigator", game: AnyGame) -> None:
        self.navigator = navigator
        navigator.is_newcomer = False
        self._lesson = lesson = GAME_UIS[game.name].lesson
        self._match = lesson.match()
        person = navigator.session.person
        self._seats = (
            SeatView(person.name, person.kind),
            *(SeatView(name, "bot", "easy") for name in lesson.opponents),
        )
        self._stage = 0
        self._to_play: list[tuple[Seat, Any]] = []
        """The rest of a stage's moves, once the learner has set it going."""
        self._next = ResettableTimer(navigator.clock)
        self._log: tuple[Entry, ...] = ()
        super().__init__(navigator, self._view())

    def heading(self) -> Heading:
        """Without the game's own heading, whose steps and cards would be a second count beside the lesson's."""
        return Heading(self.game.title, f"lesson · step {self._stage + 1} of {len(self._lesson.stages)}")

    def question(self) -> Question:
        navigator = self.navigator
        keys = [self.rules_key(), Choice("leave" if self.table.result else "skip the lesson", navigator.back, "q")]
        if self.suspense():
            return Question("…", id="suspense", extras=keys, note=SKIPPING)
        if self.table.prompt or self._next.at is not None:
            question = self.presenter.question(self.table)
            question.id, question.extras = (self._stage, question.id), [*question.extras, *keys]
            return question
        stage = self._lesson.stages[self._stage]
        if self._stage < len(self._lesson.stages) - 1 or (stage.moves and not self.table.result):
            return Question("Take your time.", [Choice("Go on", self._go_on)], id=self._stage, extras=keys)
        choices = [
            Choice("Play a real game", self._play, "p", "Against easy bots, with no clock."),
            Choice("Lobby", navigator.back, "l"),
        ]
        return Question(self.verdict() if self.table.result else "That is the game.", choices, id="end", extras=keys)

    def send(self, action: object) -> None:
        if self.table.prompt is None:
            return
        stage = self._lesson.stages[self._stage]
        if action != stage.moves[0][1] and not (stage.accepts and stage.accepts(action)):
            self.presenter = GAME_UIS[self.game.name].presenter(self.send)
            raise Refused("That would do in a real game. The lesson needs the move that it describes.")
        self._to_play = [(LEARNER, action), *stage.moves[1:]]
        self._play_on()

    def talk_panes(self, box: Box) -> Sequence[Pane]:
        says = self._lesson.stages[self._stage].says
        lesson, rest = box.split_top(box.height if box.height < 7 else 5)
        return Pane("lesson", lesson, _draw, says), *super().talk_panes(rest)

    def describe(self) -> Sequence[str]:
        return [*super().describe(), f"Lesson: {self._lesson.stages[self._stage].says}"]

    def brief(self) -> Sequence[str]:
        return [*super().brief(), f"Lesson: {self._lesson.stages[self._stage].says}"]

    def interrupt(self) -> bool:
        skipped = super().interrupt()
        if skipped and self._next.at is not None:
            self._next.set(_AFTER_A_SKIP, self._play_on)
        return skipped

    def close(self) -> None:
        self._next.clear()

    def _go_on(self) -> None:
        self._to_play = list(self._lesson.stages[self._stage].moves)
        self._play_on()

    def _play(self) -> None:
        self.navigator.session.play_bots(self.game.name, ["easy"] * max(self.game.min_seats - 1, 2))

    def _play_on(self) -> None:
        if self._to_play:
            self._match = self._match.play(*self._to_play.pop(0))
            names = [seat.name for seat in self._seats]
            for sentence in filter(None, (self.game.narrate(event, names) for event in self._match.events)):
                self._log = added(
                    self._log, Entry(next(self.navigator.session.lobby.context.serials), "event", sentence)
                )
            pause = (
                min(self.game.dwell(self._match.events), 1.5) * self.navigator.session.lobby.context.time_control.pace
            )
            self._next.set(pause, self._play_on)
            self.advance(self._view())
            # The next words may tell how the dice fell, so they wait until the dice have.
            self._next.set(max(pause, self.suspense_seconds()), self._play_on)
        else:
            self._stage = min(self._stage + 1, len(self._lesson.stages) - 1)
            self.advance(self._view())
        self.navigator.changed()

    def _view(self) -> TableView:
        match, moves = self._match, self._lesson.stages[self._stage].moves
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


def _draw(says: str, width: int, height: int) -> list[Line]:
    lines = paragraph(says, width - 4, _TEACHING)
    if len(lines) > height - 2:
        return [(("┃ ", theme.GREAT), *line) for line in lines]
    return framed(lines, width, height, "Lesson", style=theme.GOOD)
