"""What a live table, a replay and a lesson share: the game's presenter and its animations."""

from collections.abc import Hashable, Sequence

from engine.lobby.records.outcome import verdict
from engine.lobby.views import Entry, TableView
from tui.entries import merged
from tui.navigator import Navigator
from tui.page import Page
from tui.pages.help import open_rules
from tui.presenter import AnimationFrame
from tui.question import Choice

SKIPPING = "Enter skips ahead."
_TOO_SHORT_TO_SHOW = 0.002


class GamePage(Page):
    """A page that shows a game's table, and plays each move's animation."""

    lesson_title = "Lesson"
    is_steady = False
    """Its heading and its question change with the passing of time only when a suspense ends."""

    def __init__(self, navigator: Navigator, table: TableView) -> None:
        self.table = table
        self.navigator = navigator
        self.game = navigator.session.game(table.game)
        self.ui = navigator.game_uis[table.game]
        self.presenter = self.ui.presenter(self.send)
        self._pace = self._pace_for_mode()
        self._frames: list[tuple[float, AnimationFrame]] = []
        """What is left of the animation, last frame first, each with the time at which it ends."""

    @property
    def lesson_text(self) -> str | None:
        return None

    def send(self, action: object) -> None:
        raise NotImplementedError

    def restart_presenter(self) -> None:
        """Drop any half-made action."""
        vars(self.presenter).clear()  # Its choices point back at it.
        self.presenter = self.ui.presenter(self.send)

    def advance(self, table: TableView) -> None:
        """Show the table after a change, with an animation if it is the very next move and deserves one."""
        before, self.table = self.table, table
        if table.moves == before.moves or not self._pace:
            return
        if table.moves != before.moves + 1 or not table.pace_factor:
            self._frames = []
        elif (animation := self.presenter.animation(table)) and self.navigator.setting("animations") == "on":
            ends_at, pace = self.navigator.clock.now(), self._pace * table.pace_factor
            self._frames = []
            for frame, beat in enumerate(animation.beats):
                ends_at += beat * pace
                self._frames.insert(
                    0, (ends_at, AnimationFrame(table.events, before, frame, frame < animation.suspense))
                )

    def playback(self) -> AnimationFrame | None:
        """The animation in progress."""
        while frames := self._frames:
            ends_at, frame = frames[-1]
            if ends_at - self.navigator.clock.now() > _TOO_SHORT_TO_SHOW:
                return frame
            frames.pop()
        return None

    def shown_table(self) -> TableView:
        """The table before the latest move, while its animation has yet to show how things came out."""
        suspense = self.suspense()
        return suspense.before if suspense else self.table

    def shared_view_key(self) -> Hashable:
        """Equal for all viewers to whom the page looks the same while it offers no choice. None if it is one's own."""
        return None

    def suspense(self) -> AnimationFrame | None:
        """The animation in progress, while it has yet to show how things came out."""
        playback = self.playback() if self._frames else None
        return playback if playback and playback.is_suspense else None

    def suspense_seconds(self) -> float:
        """How much longer the animation keeps the outcome back."""
        now = self.navigator.clock.now()
        return max([ends_at - now for ends_at, frame in self._frames if frame.is_suspense], default=0.0)

    def seconds_left(self) -> int | None:
        return None

    def describe(self) -> Sequence[str]:
        return self.presenter.describe(self.table)

    def brief(self) -> Sequence[str]:
        return self.presenter.brief(self.table)

    def entries(self) -> Sequence[Entry]:
        return merged(self.table.log, self.table.chat)

    def next_frame_in(self) -> float | None:
        return self._frames[-1][0] - self.navigator.clock.now() if self._frames and self.playback() else None

    def interrupt(self) -> bool:
        held_back, self._frames = self.suspense() is not None, []
        return held_back

    def click(self, target: Hashable) -> None:
        self.presenter.click(self.table, target)

    def mode_switched(self) -> None:
        self._pace, self._frames = self._pace_for_mode(), []

    def break_cycles(self) -> None:
        vars(self.presenter).clear()
        super().break_cycles()

    def rules_key(self) -> Choice:
        def show() -> None:
            table = self.table
            open_rules(self.navigator, table.game, self.presenter.topic(table), table if table.seal else None)

        return Choice("rules", show, "?")

    def verdict(self) -> str:
        table = self.table
        assert table.result is not None
        return f"Game over. {verdict(table.result, table.names, table.seat, by_forfeit=table.by_forfeit)}"

    def _pace_for_mode(self) -> float:
        pace = self.table.time_control.pace if self.table.code else self.navigator.session.pace
        return 0.0 if self.navigator.connection.plain else pace
