"""What the games' screens share: the reactive view of the table, the log, the chat and the lesson."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace
from textual.geometry import Size

from engine.game import Value
from tui.pages.game import GamePage
from tui.presenter import AnimationFrame, Scene
from tui.screens.base import Chrome, PageScreen
from tui.textual_patches import Slice
from tui.widgets.lesson import LessonPanel, LessonProps
from tui.widgets.log import ChatPanel, LogPanel, LogProps
from tui.widgets.panel import Group, Panel

_MOST_SHARED_VIEWS = 256


class Messages(Value, frozen=True):
    log: LogProps
    chat: LogProps | None
    lesson: LessonProps | None


class GameView(Value, frozen=True, eq=False):
    """The table as one viewer sees it now, in slices for the panels."""

    chrome: Chrome
    table: Any
    """The presenter's props for the game's own panels."""
    messages: Messages
    scene: Scene
    """What those props were made from."""


_shared_views: dict[Hashable, GameView] = {}


class GameScreen(PageScreen[GamePage]):
    """A live table, a replay or a lesson. A game's subclass composes its panels, and fills them in `show_table`."""

    view: Slice[GameView | None] = Slice(None)

    chat: ChatPanel

    _shown: GameView | None = None
    _can_share = False
    """The page offered no choice when its view was last made, and there has been no input since."""

    def show_table(self, props: Any) -> None:
        """Hand each of the game's panels its slice of what `Presenter.props` gave."""
        raise NotImplementedError

    @staticmethod
    def is_large(size: Size, seats: int) -> bool:
        """Whether the window has room for the game's large layout, if it has one."""
        return False

    def has_room_for_chat(self) -> bool:
        """In a panel of its own, beside the log."""
        return self.has_class("-w110", "-h26")

    def compose_messages(self) -> Group:
        """The log and the chat, for a game to put where it has room."""
        self.lesson, self.chat = LessonPanel(), ChatPanel()
        self.log_panel = LogPanel(self.chat)
        self.messages = Group(self.lesson, self.log_panel, self.chat, id="messages")
        return self.messages

    def enlargeable(self) -> Sequence[Panel]:
        return self.lesson, self.chat, self.log_panel

    def enlarge(self, panel: Panel | None) -> None:
        super().enlarge(panel)
        if self._shown:
            self._show_messages(self._shown.messages)

    def page_classes(self) -> set[str]:
        table = self.page.table
        flags = {
            "-large": self.is_large(self.app.size, len(table.seats)),
            "-coach": table.coach,
            "-lesson": self.page.lesson_text is not None,
        }
        return {f"-seats-{len(table.seats)}", *(name for name, is_set in flags.items() if is_set)}

    def page_changed(self) -> None:
        self._can_share, self._is_large = False, self.has_class("-large")
        self._chat_apart = bool(self.page.table.code) and self.has_room_for_chat()
        self.chat.display = self._chat_apart
        self.view = None

    def keeps_question(self, size: Size) -> bool:
        return self.is_current_for(size) and self.page.is_steady and not self._can_share

    def prepare_for_input(self, size: Size) -> None:
        super().prepare_for_input(size)
        self._can_share = False

    def update_panels(self) -> None:
        self._show(self._make_view)

    def update_for_time(self) -> None:
        self._show(self._move_view_on if self.page.is_steady else self._make_view)

    def watch_view(self, view: GameView | None) -> None:
        old, self._shown = self._shown, view
        if view is None:
            return
        if old is None or view.chrome is not old.chrome:
            self.show_chrome(view.chrome)
        if old is None or view.table is not old.table or view.scene.table is not old.scene.table:
            self.show_table(view.table)
        if old is None or view.messages is not old.messages:
            self._show_messages(view.messages)

    def _show(self, make_view: Callable[[], GameView]) -> None:
        """Spectators who see the same take the view that the first of them made."""
        key, navigator = self.page.shared_view_key(), self.navigator
        if key is None or navigator.notice or navigator.field or navigator.inbox_count:
            self._can_share = False
            self.view = make_view()
            return
        key = key, self._is_large, self._chat_apart
        if self._can_share and (view := _shared_views.get(key)):
            self.view = view
            return
        view = make_view()
        self._can_share = not self.cursor.question.choices
        if self._can_share:
            view = _reusing(self._shown, view)
            if len(_shared_views) >= _MOST_SHARED_VIEWS:
                _shared_views.clear()
            _shared_views[key] = view
        self.view = view

    def _show_messages(self, messages: Messages) -> None:
        log_panel = self.log_panel
        log_panel.show_entries(replace(messages.log, chat=()) if self.enlarged is log_panel else messages.log)
        self.chat.show_entries(messages.chat)
        self.lesson.props = messages.lesson

    def _make_view(self) -> GameView:
        self._update_cursor()
        page, cursor, caps = self.page, self.cursor, self.navigator.caps
        table, text = page.table, page.lesson_text
        look = caps.ascii, self._is_large, caps.depth in ("16", "none")
        scene = Scene(table, cursor.choice, cursor.amount, page.playback(), page.seconds_left(), *look)
        messages = Messages(
            LogProps("Log", page.shown_table().log, chat=() if self._chat_apart else table.chat),
            LogProps("Chat", table.chat, "Press t to chat.") if table.code else None,
            None if text is None else LessonProps(page.lesson_title, text),
        )
        if (old := self._shown) and old.messages == messages:
            messages = old.messages
        return GameView(self.chrome(), page.presenter.props(scene), messages, scene)

    def _move_view_on(self) -> GameView:
        """More than half of all frames only take an animation or a countdown a step further."""
        page, old = self.page, self._shown
        playback, seconds_left, countdown = page.playback(), page.seconds_left(), page.countdown()
        if old is None or old.chrome.prompt is None or _is_suspense(playback) != _is_suspense(old.scene.playback):
            return self._make_view()
        chrome, table, scene = old.chrome, old.table, old.scene
        if countdown != old.chrome.prompt.countdown:
            chrome = replace(chrome, prompt=replace(old.chrome.prompt, countdown=countdown))
        if playback is not scene.playback or seconds_left != scene.seconds_left:
            scene = replace(scene, playback=playback, seconds_left=seconds_left)
            table = page.presenter.props(scene)
        return GameView(chrome, table, old.messages, scene)


def _is_suspense(playback: AnimationFrame | None) -> bool:
    return playback is not None and playback.is_suspense


def _reusing(old: GameView | None, new: GameView) -> GameView:
    """The new view, made of the old one's slices where they are equal, so that each spectator compares them at once."""
    if old is None:
        return new
    return replace(new, chrome=_merged(old.chrome, new.chrome), table=_merged(old.table, new.table))


def _merged(old: Any, new: Any) -> Any:
    if old == new:
        return old
    if type(old) is not type(new) or not isinstance(new, Struct):
        return new
    return type(new)(*[was if was == now else now for was, now in zip(astuple(old), astuple(new), strict=True)])
