"""What the games' screens share: the reactive view of the table, the log, the chat and the lesson."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from textual.geometry import Size

from tui.pages.game import GamePage
from tui.presenter import Scene
from tui.screens.base import Chrome, PageScreen
from tui.textual_patches import Slice
from tui.widgets.lesson import LessonPanel, LessonProps
from tui.widgets.log import ChatPanel, LogPanel, LogProps
from tui.widgets.panel import Group, Panel

_MOST_SHARED_VIEWS = 256


class GameView(NamedTuple):
    """The table as one viewer sees it now, in slices for the panels."""

    chrome: Chrome
    table: Any
    """The presenter's props for the game's own panels."""
    log: LogProps
    chat: LogProps | None
    lesson: LessonProps | None


_shared_views: dict[Hashable, GameView] = {}


class GameScreen(PageScreen[GamePage]):
    """A live table, a replay or a lesson. A game's subclass composes its panels, and fills them in `show_table`."""

    view: Slice[GameView | None] = Slice(None)

    chat: ChatPanel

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
        if self.view:
            self._show_messages(self.view)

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

    def prepare_for_input(self, size: Size) -> None:
        super().prepare_for_input(size)
        self._can_share = False

    def update_panels(self) -> None:
        """Spectators who see the same take the view that the first of them made."""
        navigator = self.navigator
        key = None if navigator.notice or navigator.field or navigator.inbox_count else self.page.shared_view_key()
        key = key and (key, self._is_large, self._chat_apart)
        if key and self._can_share and (view := _shared_views.get(key)):
            self.view = view
            return
        self._update_cursor()
        view = self._make_view()
        self._can_share = bool(key) and not self.cursor.question.choices
        if self._can_share:
            view = _reusing(self.view, view, depth=2)
            if len(_shared_views) >= _MOST_SHARED_VIEWS:
                _shared_views.clear()
            _shared_views[key] = view
        self.view = view

    def watch_view(self, view: GameView | None) -> None:
        if view is None:
            return
        self.show_chrome(view.chrome)
        self.show_table(view.table)
        self._show_messages(view)

    def _show_messages(self, view: GameView) -> None:
        self.log_panel.show_entries(view.log._replace(chat=()) if self.enlarged is self.log_panel else view.log)
        self.chat.show_entries(view.chat)
        self.lesson.props = view.lesson

    def _make_view(self) -> GameView:
        page, cursor = self.page, self.cursor
        table, log, caps = page.table, page.shown_table().log, self.navigator.caps
        look = caps.ascii, self._is_large, caps.depth in ("16", "none")
        scene = Scene(table, cursor.choice, cursor.amount, page.playback(), page.seconds_left(), *look)
        chat = LogProps("Chat", table.chat, "Press t to chat.") if table.code else None
        log_props = LogProps("Log", log, chat=() if self._chat_apart else table.chat)
        lesson = None if page.lesson_text is None else LessonProps(page.lesson_title, page.lesson_text)
        return GameView(self.chrome(), page.presenter.props(scene), log_props, chat, lesson)


def _reusing(old: Any, new: Any, depth: int) -> Any:
    """The new view, made of the old one's slices where they are equal, so that each spectator compares them at once."""
    if old == new:
        return old
    if depth and type(old) is type(new) and hasattr(new, "_make"):
        return new._make([_reusing(was, now, depth - 1) for was, now in zip(old, new, strict=True)])
    return new
