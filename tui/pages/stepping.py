"""Stepping forwards and backwards through a finished match, with the odds and each player's chance to win."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.analysis import analysis_of, chances_line
from engine.game import Seat
from engine.lobby.clock import ResettableTimer
from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record
from engine.lobby.views import Entry, SeatView, TableView
from tui.navigator import Navigator
from tui.page import Heading
from tui.pages.game import GamePage
from tui.question import Choice, Question

_LOG_MOVES = 30
_JUMP = 25


class SteppingPage(GamePage):
    """Shows a finished match at any of its moves. A subclass says how its review is reached."""

    def __init__(
        self, navigator: Navigator, record: Record, close: Callable[[], object], viewpoint: Seat | None = None
    ) -> None:
        """With no `viewpoint`, the match is shown as a spectator saw it."""
        self._replay = navigator.session.replay(record)
        self.game, self._record = self._replay.game, self._replay.record
        self._viewpoint = viewpoint
        self._names = [seat.name for seat in record.seats]
        self._seeking = ResettableTimer(navigator.clock)
        self._autoplay = ResettableTimer(navigator.clock)
        self._close = close
        self._outlook: tuple[int, str, str] | None = None
        super().__init__(navigator, self._at(0))

    @property
    def is_loading(self) -> bool:
        return self._seeking.at is not None

    def heading(self) -> Heading:
        aside = f"replay · move {self.table.moves} of {len(self._record.moves)}"
        return Heading(self.game.title, self.presenter.heading(self.table), aside, keeps_aside=True)

    def question(self) -> Question:
        table, record = self.table, self._record
        forward, backward = partial(self._step, 1), partial(self._step, -1)
        choices = [
            Choice("Next", forward, "n"),
            Choice("Step back", backward, "b"),
            Choice("Play" if self._autoplay.at is None else "Pause", self._toggle_play, "p"),
            Choice("First", partial(self._go, 0), "f"),
            Choice("Last", partial(self._go, len(record.moves)), "l"),
            Choice("Review", self._review, "v"),
        ]
        extras = [
            Choice("previous", backward, "left"),
            Choice("next", forward, "right"),
            Choice("", partial(self._go, table.moves - _JUMP), "pageup"),
            Choice("jump", partial(self._go, table.moves + _JUMP), "pagedown"),
            *self.presenter.question(table).extras,
            self.rules_key(),
            Choice("", self._close, "q"),
        ]
        odds, chances = self._odds_and_chances()
        text = odds if odds and table.moves else f"Replay of match {record.id}. {odds}".rstrip()
        if table.result:
            text = f"{self.verdict()} {table.result.reason}"
        asked = table.moves if self.navigator.connection.plain else None
        note = self._replay.fault or chances
        return Question(text, choices, id=asked, extras=extras, back=self._close, note=note)

    def describe(self) -> Sequence[str]:
        return [*super().describe(), self._odds_and_chances()[1]]

    def brief(self) -> Sequence[str]:
        moves = self.table.moves
        return [" ".join([f"Move {moves}.", *self._narration(moves)]), self._odds_and_chances()[1]]

    def entries(self) -> Sequence[Entry]:
        return ()

    def close(self) -> None:
        self._seeking.clear()
        self._autoplay.clear()

    def _review(self) -> None:
        raise NotImplementedError

    def _odds_and_chances(self) -> tuple[str, str]:
        """Worked out once for a move, and not before its animation has shown how it came out."""
        table, analysis = self.shown_table(), analysis_of(self.game)
        if analysis is None or table.result:
            return "", ""
        if self._outlook is None or self._outlook[0] != table.moves:
            chances = chances_line(analysis.win_chances(table.position), self._names)
            self._outlook = table.moves, analysis.odds(table.position, self._names), chances
        return self._outlook[1:]

    def _narration(self, number: int) -> list[str]:
        sentences = (self.game.narrate(event, self._names) for event in self._replay.at(number).events)
        return [sentence for sentence in sentences if sentence]

    def _at(self, number: int) -> TableView:
        match, record = self._replay.at(number), self._record
        sentences = [
            sentence for move in range(max(number - _LOG_MOVES, 0), number + 1) for sentence in self._narration(move)
        ]
        outcome = outcome_of(record) if record.ending and number == len(record.moves) else None
        result = outcome.result if outcome else None
        return TableView(
            code="",
            game=record.game,
            status="finished" if result else "playing",
            seats=tuple([SeatView(seat.name, seat.kind, seat.level) for seat in record.seats]),
            seat=self._viewpoint,
            seal=record.seal,
            seed=record.seed,
            match_id=record.id,
            moves=number,
            position=match.view(self._viewpoint),
            events=match.events,
            awaited=() if result else match.awaited,
            result=result,
            by_forfeit=outcome is not None and outcome.by_forfeit,
            log=tuple([Entry(serial, "event", sentence) for serial, sentence in enumerate(sentences)]),
        )

    def _go(self, number: int) -> None:
        """A far move is reached over several turns of the loop, so that nobody else is held up."""
        self._seeking.clear()
        if self._replay.work_towards(max(number, 0)):
            self.advance(self._at(min(max(number, 0), self._replay.last)))
            self.navigator.changed()
        else:
            self._seeking.set(0, partial(self._go, number))

    def _step(self, direction: int) -> None:
        """To the next move that the log has words for."""
        number, replay = self.table.moves + direction, self._replay
        while number > 0 and replay.work_towards(number) and number < replay.last and not self._narration(number):
            number += direction
        self._go(number)

    def _toggle_play(self) -> None:
        if self._autoplay.at is None:
            if self.table.result:
                self._go(0)
            self._play_on()
        else:
            self._autoplay.clear()

    def _play_on(self) -> None:
        self._step(1)
        if self.table.moves < self._replay.last:
            self._autoplay.set(max(self.game.dwell(self.table.events), 0.6), self._play_on)
