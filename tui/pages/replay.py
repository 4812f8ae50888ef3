"""Stepping forwards and backwards through a finished match, as a spectator saw it."""

from collections.abc import Sequence
from functools import partial

from engine.lobby.clock import ResettableTimer
from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record
from engine.lobby.views import Entry, SeatView, TableView
from tui.navigator import Navigator
from tui.page import Heading
from tui.pages.game import GamePage
from tui.pages.replay_loader import ReplayLoader
from tui.pages.review import ReviewPage
from tui.question import Choice, Question

_LOG_MOVES = 30
_JUMP = 25


class ReplayPage(GamePage):
    """Shows a finished match at any of its moves."""

    def __init__(self, navigator: Navigator, record: Record, *, alone: bool = False) -> None:
        """`alone` means that there is no room behind the page, so closing it quits."""
        self.game = navigator.session.game(record.game)
        self._record = record
        self._names = [seat.name for seat in record.seats]
        self._loader = ReplayLoader(self.game, record, navigator.clock, self._loaded)
        self._wanted = 0
        self._autoplay = ResettableTimer(navigator.clock)
        self._close = navigator.quit if alone else navigator.back
        super().__init__(navigator, self._at(0))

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
            Choice("", partial(self._go, table.moves + _JUMP), "pagedown"),
            *self.presenter.question(table).extras,
            self.rules_key(),
            Choice("", self._close, "q"),
        ]
        text = f"{self.verdict()} {table.result.reason}" if table.result else f"Replay of match {record.id}"
        asked = table.moves if self.navigator.connection.plain else None
        note = self._loader.fault or "PgUp and PgDn jump."
        return Question(text, choices, id=asked, extras=extras, back=self._close, note=note)

    def brief(self) -> Sequence[str]:
        return [" ".join([f"Move {self.table.moves}.", *self._narration(self.table.moves)])]

    def entries(self) -> Sequence[Entry]:
        return ()

    def close(self) -> None:
        self._loader.stop()
        self._autoplay.clear()

    def _narration(self, number: int) -> list[str]:
        sentences = (self.game.narrate(event, self._names) for event in self._loader.matches[number].events)
        return [sentence for sentence in sentences if sentence]

    def _at(self, number: int) -> TableView:
        match, record = self._loader.matches[number], self._record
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
            seal=record.seal,
            seed=record.seed,
            match_id=record.id,
            moves=number,
            position=match.view(None),
            events=match.events,
            awaited=() if result else match.awaited,
            result=result,
            by_forfeit=outcome is not None and outcome.by_forfeit,
            log=tuple([Entry(serial, "event", sentence) for serial, sentence in enumerate(sentences)]),
        )

    def _go(self, number: int) -> None:
        self._wanted = min(max(number, 0), len(self._record.moves))
        self.advance(self._at(min(self._wanted, len(self._loader.matches) - 1)))

    def _loaded(self) -> None:
        self._go(self._wanted)
        self.navigator.changed()

    def _step(self, direction: int) -> None:
        """To the next move that the log has words for."""
        number = self.table.moves + direction
        while 0 < number < len(self._loader.matches) - 1 and not self._narration(number):
            number += direction
        self._go(number)

    def _review(self) -> None:
        self._autoplay.clear()
        self.navigator.open(ReviewPage(self.navigator, self._record))

    def _toggle_play(self) -> None:
        if self._autoplay.at is None:
            if self.table.result:
                self._go(0)
            self._play_on()
        else:
            self._autoplay.clear()

    def _play_on(self) -> None:
        self._step(1)
        if self.table.moves < len(self._record.moves) and not self._loader.fault:
            self._autoplay.set(max(self.game.dwell(self.table.events), 0.6), self._play_on)
        self.navigator.changed()
