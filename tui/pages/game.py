"""What a live table, a replay and a tutorial share: the game's own panes, its animations and the log."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from engine.lobby.views import Entry, TableView
from tui.page import Cursor, Page
from tui.pages.help import open_rules
from tui.pages.review import verdict
from tui.presenter import Animation, AnimationFrame, Scene
from tui.question import Choice
from tui.registry import GAME_UIS
from tui.render.pane import Box, Pane
from tui.widgets.log import merged, talk_pane

if TYPE_CHECKING:
    from tui.navigator import Navigator

SKIPPING = "Enter skips ahead."
_CHAT_APART_FROM = 110


class GamePage(Page):
    def __init__(self, navigator: "Navigator", table: TableView) -> None:
        self.table = table
        self.navigator = navigator
        self.game = navigator.session.lobby.game(table.game)
        self.presenter = GAME_UIS[table.game].presenter(self.send)
        self._pace = 0.0 if navigator.connection.plain else navigator.session.lobby.context.time_control.pace
        self._playing: tuple[Animation, AnimationFrame, float] | None = None

    def send(self, action: object) -> None:
        raise NotImplementedError

    def advance(self, table: TableView) -> None:
        """Show the table after a change, with an animation if it is the very next move and deserves one."""
        before, self.table = self.table, table
        if table.moves == before.moves or not self._pace:
            return
        if table.moves != before.moves + 1:
            self._playing = None
        elif (animation := self.presenter.animation(table)) and self.navigator.setting("animations") == "on":
            self._playing = animation, AnimationFrame(table.events, before, 0), self.navigator.clock.now()

    def suspense(self) -> AnimationFrame | None:
        """The animation in progress, while it has yet to show how things came out."""
        moment = self._moment()[0]
        return moment if moment and self._playing and moment.frame < self._playing[0].suspense else None

    def suspense_seconds(self) -> float:
        """How long the animation just begun keeps the outcome back."""
        return sum(self._playing[0].beats[: self._playing[0].suspense]) * self._pace if self._playing else 0.0

    def seconds_left(self) -> int | None:
        return None

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        moment = self._moment()[0]
        scene = Scene(self.table, cursor.choice, cursor.amount, moment, self.seconds_left(), self.navigator.caps.ascii)
        panes, rest = self.presenter.panes(scene, area)
        return [*panes, *self.talk_panes(rest)]

    def talk_panes(self, box: Box) -> Sequence[Pane]:
        suspense = self.suspense()
        log, chat = (suspense.before if suspense else self.table).log, self.table.chat
        if box.width >= _CHAT_APART_FROM and box.height >= 5 and self.table.code:
            left, right = box.split_left(box.width * 3 // 5)
            return talk_pane("log", left, "Log", log), talk_pane("chat", right, "Chat", chat, "Press t to chat.")
        return (talk_pane("log", box, "Log and chat" if self.table.code else "Log", _with_fresh_chat(log, chat, box)),)

    def describe(self) -> Sequence[str]:
        return self.presenter.describe(self.table)

    def brief(self) -> Sequence[str]:
        return self.presenter.brief(self.table)

    def news(self) -> Sequence[Entry]:
        return merged(self.table.log, self.table.chat)

    def wake_in(self) -> float | None:
        return self._moment()[1]

    def interrupt(self) -> bool:
        held_back, self._playing = self.suspense() is not None, None
        return held_back

    def point_at(self, click_target: Hashable) -> None:
        self.presenter.point_at(self.table, click_target)

    def dismantle(self) -> None:
        vars(self.presenter).clear()
        super().dismantle()

    def rules_key(self) -> Choice:
        def show() -> None:
            table = self.table
            open_rules(self.navigator, table.game, self.presenter.topic(table), table if table.seal else None)

        return Choice("rules", show, "?")

    def verdict(self) -> str:
        assert self.table.result is not None
        return verdict(self.table.result, self.table.names, self.table.seat)

    def _moment(self) -> tuple[AnimationFrame | None, float | None]:
        """The frame to show now, and how long it still lasts."""
        if self._playing is None:
            return None, None
        animation, moment, began = self._playing
        left = began - self.navigator.clock.now()
        for frame, beat in enumerate(animation.beats):
            left += beat * self._pace
            if left > 0.002:
                return moment._replace(frame=frame), left
        self._playing = None
        return None, None


def _with_fresh_chat(log: tuple[Entry, ...], chat: tuple[Entry, ...], box: Box) -> tuple[Entry, ...]:
    """In a short log a few moves would push a message out unread, so the latest one lingers at the foot."""
    entries = merged(log[-box.height :], chat[-box.height :])
    if chat and len(log) and (len(log) < 8 or chat[-1].serial > log[-8].serial):
        return (*[entry for entry in entries if entry is not chat[-1]], chat[-1])
    return entries
