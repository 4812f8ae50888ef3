"""What a live table, a replay and a lesson share: the game's presenter and its animations."""

from collections.abc import Hashable, Sequence

from engine.lobby.records.outcome import verdict
from engine.lobby.views import Entry, TableView
from tui.entries import merged
from tui.navigator import Navigator
from tui.page import Page
from tui.pages.help import open_rules
from tui.presenter import Animation, AnimationFrame
from tui.question import Choice

SKIPPING = "Enter skips ahead."


class GamePage(Page):
    """A page that shows a game's table, and plays each move's animation."""

    lesson_title = "Lesson"

    def __init__(self, navigator: Navigator, table: TableView) -> None:
        self.table = table
        self.navigator = navigator
        self.game = navigator.session.game(table.game)
        self.ui = navigator.game_uis[table.game]
        self.presenter = self.ui.presenter(self.send)
        self._pace = self._pace_for_mode()
        self._animation_pace = self._pace
        self._playing: tuple[Animation, AnimationFrame, float] | None = None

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
            self._playing = None
        elif (animation := self.presenter.animation(table)) and self.navigator.setting("animations") == "on":
            self._playing = animation, AnimationFrame(table.events, before, 0), self.navigator.clock.now()
            self._animation_pace = self._pace * table.pace_factor

    def playback(self) -> AnimationFrame | None:
        """The animation in progress."""
        return self._current_frame()[0] if self._playing else None

    def shown_table(self) -> TableView:
        """The table before the latest move, while its animation has yet to show how things came out."""
        suspense = self.suspense()
        return suspense.before if suspense else self.table

    def shared_view_key(self) -> Hashable:
        """Equal for all viewers to whom the page looks the same while it offers no choice. None if it is one's own."""
        return None

    def suspense(self) -> AnimationFrame | None:
        """The animation in progress, while it has yet to show how things came out."""
        playback = self.playback()
        return playback if playback and self._playing and playback.frame < self._playing[0].suspense else None

    def suspense_seconds(self) -> float:
        """How long the animation just begun keeps the outcome back."""
        return sum(self._playing[0].beats[: self._playing[0].suspense]) * self._animation_pace if self._playing else 0.0

    def seconds_left(self) -> int | None:
        return None

    def describe(self) -> Sequence[str]:
        return self.presenter.describe(self.table)

    def brief(self) -> Sequence[str]:
        return self.presenter.brief(self.table)

    def entries(self) -> Sequence[Entry]:
        return merged(self.table.log, self.table.chat)

    def next_frame_in(self) -> float | None:
        return self._current_frame()[1]

    def interrupt(self) -> bool:
        held_back, self._playing = self.suspense() is not None, None
        return held_back

    def click(self, target: Hashable) -> None:
        self.presenter.click(self.table, target)

    def mode_switched(self) -> None:
        self._pace, self._playing = self._pace_for_mode(), None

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

    def _current_frame(self) -> tuple[AnimationFrame | None, float | None]:
        """The frame to show now, and how long it still lasts."""
        if self._playing is None:
            return None, None
        animation, playback, began = self._playing
        left = began - self.navigator.clock.now()
        for frame, beat in enumerate(animation.beats):
            left += beat * self._animation_pace
            if left > 0.002:
                return playback._replace(frame=frame), left
        self._playing = None
        return None, None
