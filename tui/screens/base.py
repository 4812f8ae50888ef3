"""What every screen has: the header, the prompt, the hint and the keys, around a body of its own."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, Generic, TypeVar, cast

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size
from textual.widget import Widget

from engine.game import Value
from engine.text_width import width_of
from tui.cursor import Cursor
from tui.navigator import INBOX_KEY, Navigator
from tui.page import Heading, Page
from tui.pages.inbox import open_inbox
from tui.render.block import Frame
from tui.screens.frame import FrameBuilder
from tui.screens.phone_keys import key_meant_by
from tui.textual_patches import PaintedScreen
from tui.widgets.choices import ArrowTarget, ChoicesPanel, ChoiceTarget, HighlightTarget, KeyTarget
from tui.widgets.editor import EditorPanel, EditorProps, editor_props
from tui.widgets.footer import MORE_KEYS, FooterKey, FooterKeys, FooterPanel, footer_keys
from tui.widgets.header import HeaderPanel
from tui.widgets.hint import HintPanel, HintProps
from tui.widgets.log import ChatPanel, EntriesPanel
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import EnlargeTarget, Group, Panel, ScrollTarget
from tui.widgets.prompt import PromptPanel, PromptProps, prompt_props
from tui.widgets.row_plan import REST, Rows

P = TypeVar("P", bound=Page)

_WHEEL_LINES = 3
_LEAST_TYPING_ROOM = 20
_ENLARGE_KEY = "z"
_MORE = FooterKey(_ENLARGE_KEY, "more", _ENLARGE_KEY)
_CLOSE = FooterKey("Esc", "close", "escape")


class Chrome(Value, frozen=True):
    """The props of the panels that every screen has."""

    heading: Heading
    prompt: PromptProps | None
    hint: HintProps
    footer: FooterKeys
    editor: EditorProps | None


class PageScreen(PaintedScreen, Generic[P]):
    """Shows one kind of page. A subclass composes the body, and fills its panels in `update_body`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("up", "line(-1)"),
        Binding("down", "line(1)"),
        Binding("pageup", "scroll_text(-1)", priority=True),
        Binding("pagedown", "scroll_text(1)", priority=True),
    ]
    HAS_PROMPT: ClassVar[bool] = True
    """False where the body shows the choices, as menus."""
    SHOWS_QUESTION: ClassVar[bool] = True

    chat: ChatPanel | None = None
    """On a screen that has one, what the keys scroll back."""
    enlarged: Panel | None = None
    """The panel that has been given the whole body."""

    def __init__(self, navigator: Navigator, cursor: Cursor, size: Size) -> None:
        super().__init__()
        self.navigator = navigator
        self.cursor = cursor
        self.header, self.hint, self.footer, self.editor = HeaderPanel(), HintPanel(), FooterPanel(), EditorPanel()
        self.prompt = PromptPanel(cursor) if self.HAS_PROMPT else None
        self.editor.display = False
        self._frame_builder = FrameBuilder()
        self._given_focus: Widget | None = None
        self._shows_hint = True
        self._bind(size)

    # For subclasses

    def compose_body(self) -> ComposeResult:
        yield from ()

    def update_body(self) -> None:
        """Set the props of the body's panels from `self.page`."""

    def page_classes(self) -> set[str]:
        """For the stylesheet. Asked again when the page or the window changes."""
        return set()

    def page_changed(self) -> None:
        """A new page of the same kind is shown, or the window has a new size."""

    def text_panel(self) -> Panel | None:
        """The panel that the arrows, the page keys and the wheel scroll."""
        return None

    def enlargeable(self) -> Sequence[Panel]:
        """The panels that a small window shortens or leaves out. A key or a click gives each the whole body."""
        return ()

    def screen_keys(self) -> FooterKeys:
        """For the footer, after the question's keys."""
        return (_MORE,) if self.is_small and self.enlargeable() else ()

    @property
    def is_small(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-short")

    def enlarge(self, panel: Panel | None) -> None:
        if isinstance(self.enlarged, EntriesPanel):
            self.enlarged.show_the_latest()
        self.enlarged = panel
        self.body.plan_rows(None if panel is None else (Rows(panel, 1, REST),))
        self.footer.show_screen_keys(self.screen_keys() if panel is None else (_MORE, _CLOSE))

    # From the page to a frame

    def compose(self) -> ComposeResult:
        yield self.header
        self.body = Group(*self.compose_body(), id="body")
        yield self.body
        if self.prompt:
            yield self.prompt
        yield from (self.hint, self.footer, self.editor)

    def on_mount(self) -> None:
        self._menus = {menu.group: menu for menu in self.walk_children(MenuPanel)} if self.prompt is None else {}
        self._window = Size(0, 0)  # So that `page_changed` is called, now that there are widgets to change.

    def is_current_for(self, size: Size) -> bool:
        return self.page is self.navigator.page and size == self._window

    def request_frame(self) -> None:
        self.navigator.changed()

    def frame(self, size: Size, only_time: bool) -> Frame:
        """`only_time` says that nothing has happened since the last frame but the passing of time."""
        if not self.is_current_for(size):
            self._follow_page(size)
            self.update_panels()
        elif only_time:
            self.update_for_time()
        else:
            self.update_panels()
        # Some props depend on a panel's size, as how much of a list is in view, and some sizes on the props.
        while self.run_due_layout():
            self._frame_builder.place(self.widget_regions())
            self.update_panels()
        return self._frame_builder.build(self.navigator.caps)

    @property
    def is_typing(self) -> bool:
        """Whether the keys go to a field, ours or a stock widget's, and not to the choices."""
        return (focused := self.focused) is not None and not isinstance(focused, ChoicesPanel)

    def caret(self) -> Offset | None:
        return self.editor.caret(self.navigator.caps.depth) if self._given_focus is self.editor else None

    def update_panels(self) -> None:
        self._update_cursor()
        self.show_chrome(self.chrome())
        self.update_body()

    def update_for_time(self) -> None:
        self.update_panels()

    def chrome(self) -> Chrome:
        navigator, cursor = self.navigator, self.cursor
        question, choice, editor = cursor.question, cursor.choice, navigator.editor(cursor.question)
        line = editor_props(editor)
        if line:
            hint = question.note if question.field else ""
            if width_of(line.label) > self._window.width - _LEAST_TYPING_ROOM:
                hint, line = line.label, line._replace(label=">")
        else:
            hint = (choice and choice.explain(cursor.amount)) or question.note
        return Chrome(
            navigator.heading(),
            prompt_props(cursor, self.page.countdown()) if self.prompt else None,
            HintProps(navigator.notice or hint, bool(navigator.notice)),
            footer_keys(cursor, typing=line is not None),
            line,
        )

    def show_chrome(self, chrome: Chrome) -> None:
        self.header.props, self.hint.props, self.editor.props = chrome.heading, chrome.hint, chrome.editor
        self.footer.show_keys(chrome.footer)
        if (shows_hint := bool(chrome.hint.text) or not chrome.editor) != self._shows_hint:
            self.hint.display = self._shows_hint = shows_hint
        if self.prompt:
            self.prompt.props = chrome.prompt

    def _bind(self, size: Size) -> None:
        self.page, self._window = cast(P, self.navigator.page), size
        classes = self.breakpoint_classes(size) | self.page_classes() | (set() if self.HAS_PROMPT else {"-menu"})
        classes |= {name for name, unless in (("-narrow", "-w80"), ("-short", "-h24")) if unless not in classes}
        if classes != self.classes:
            self.set_classes(classes)

    def _follow_page(self, size: Size) -> None:
        if size != self._window:
            self.invalidate_layout()
        same_page = self.page is self.navigator.page
        self._bind(size)
        self.page_changed()
        self.enlarge(self.enlarged if same_page else None)

    def _update_cursor(self) -> None:
        """The focus is with the open field, or else with the highlight. Any other widget keeps it once given it."""
        self.cursor.update()
        wanted: Widget | None = self.prompt or self._menus.get(choice.group if (choice := self.cursor.choice) else 0)
        if editor := self.navigator.editor(self.cursor.question):
            wanted, self.editor.editor = self.editor, editor
        if wanted is not self._given_focus:
            self._given_focus = wanted
            self.editor.display = editor is not None
            self.set_focus(wanted, scroll_visible=False)

    # From input to a choice

    def keeps_question(self, size: Size) -> bool:
        """Whether the last frame's question still stands, given that nothing has asked for another frame."""
        return False

    def prepare_for_input(self, size: Size) -> None:
        if not self.is_current_for(size):
            self._follow_page(size)
        self._update_cursor()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is not self.editor or action == "scroll_text"

    def on_key(self, event: events.Key) -> None:
        """A question's hot keys change with it, so they are looked up here, before the bindings get the key."""
        if not self.is_typing:
            key = event.character.lower() if event.character and event.is_printable else event.key
            if (
                self.navigator.session.is_match_starting
                or self._press_inbox_key(key)
                or self._press_key_while_enlarged(key)
                or self._press_hot_key(key)
                or self._press_screen_key(key)
            ):
                event.stop()

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text is never taken for keys: where there is chat, it becomes a message to look over."""
        event.stop()
        if chat := next((extra for extra in self.cursor.question.extras if extra.key == "t"), None):
            chat.choose()
        if editor := self.navigator.editor(self.cursor.question):
            editor.insert(event.text)

    def on_choices_panel_chosen(self, message: ChoicesPanel.Chosen) -> None:
        message.stop()
        if self.enlarged:
            self.enlarge(None)
        self.cursor.choose()

    def on_editor_panel_submitted(self) -> None:
        """An empty line is put away, for a keyboard that has no Esc."""
        editor = self.editor.editor
        if editor.text or self.navigator.field is None:
            self.navigator.submit(editor.field, editor.text)
        else:
            self.navigator.field = None

    def on_editor_panel_cancelled(self) -> None:
        self.navigator.cancel_field()

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        message.stop()
        match message.target:
            case KeyTarget(key):
                self._press(key)
            case ScrollTarget(panel, direction):
                _scroll_screenful(panel, direction)
            case _ if self.navigator.session.is_match_starting or self.page.interrupt():
                pass
            case EnlargeTarget(panel) if self.enlarged is None:
                self.enlarge(panel)
            case None if self.enlarged is None and self.is_small and message.panel in self.enlargeable():
                self.enlarge(message.panel)
            case None | EnlargeTarget():
                self.enlarge(None)
            case target:
                self._click(target)

    def on_panel_wheeled(self, message: Panel.Wheeled) -> None:
        """The panel under the pointer scrolls. A log or a chat with too few rows for that is enlarged first."""
        message.stop()
        if isinstance(message.target, EnlargeTarget) and isinstance(message.panel, EntriesPanel):
            if message.step < 0:
                self.enlarge(message.target.panel)
        elif not message.panel.scroll_lines(_WHEEL_LINES * message.step):
            self._wheel(message.step)

    def on_mouse_down(self) -> None:
        self.post_message(Panel.Clicked(None))

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def action_back(self) -> None:
        if self.cursor.digits:
            self.cursor.move_to(self.cursor.index)
        elif self.cursor.question.back:
            self.cursor.question.back()

    def action_line(self, step: int) -> None:
        if not self._scroll_text(step):
            self.cursor.move(step)

    def action_scroll_text(self, direction: int) -> None:
        panel = self.enlarged or (self.chat if self.focused is self.editor else self.text_panel())
        if not self._page_through(panel, direction):
            raise SkipAction

    def _scroll_text(self, lines: int) -> bool:
        panel = self.enlarged or self.text_panel()
        return panel is not None and panel.scroll_lines(lines)

    def _page_through(self, panel: Panel | None, direction: int) -> bool:
        """A chat that is not on the screen, or has too few rows to scroll in, is enlarged first."""
        if panel is None:
            return False
        if panel.region and _scroll_screenful(panel, direction):
            return True
        if is_chat := panel.props is not None and panel is self.chat and direction < 0:
            self.enlarge(panel)
        return is_chat

    def _press(self, key: str) -> None:
        self.app.post_message(events.Key(key, key if len(key) == 1 else None).set_sender(self.app))

    def _press_inbox_key(self, key: str) -> bool:
        if key == INBOX_KEY:
            open_inbox(self.navigator)
        return key == INBOX_KEY

    def _press_key_while_enlarged(self, key: str) -> bool:
        """A prompt stays in view and can be answered. A menu is hidden, so its keys only bring it back."""
        if self.enlarged is None or key in (_ENLARGE_KEY, MORE_KEYS, "<", ">"):
            return False
        if key in ("up", "down") and self._scroll_text(1 if key == "down" else -1):
            return True
        hidden = self.prompt is None and not any(extra.key == key for extra in self.cursor.question.extras)
        if closes := hidden or key == "escape" or (key == "backspace" and not self.cursor.digits):
            self.enlarge(None)
        return closes

    def _press_screen_key(self, key: str) -> bool:
        if key == MORE_KEYS:
            self.footer.next_page()
        elif key == _ENLARGE_KEY:
            panels = [None, *[panel for panel in self.enlargeable() if panel.props is not None], None]
            self.enlarge(panels[panels.index(self.enlarged) + 1] if self.enlarged in panels else None)
        elif key in ("<", ">"):
            self._page_through(self.enlarged or self.chat or self.text_panel(), 1 if key == ">" else -1)
        elif not (key == "backspace" and self.cursor.digits) and (meant := key_meant_by(key, in_menu=not self.prompt)):
            self._press(meant)
        else:
            return False
        return True

    def _press_hot_key(self, key: str) -> bool:
        question = self.cursor.question
        if extra := next((extra for extra in question.extras if extra.key == key), None):
            extra.choose()
            return True
        if self.page.interrupt():
            return True
        index = next((index for index, choice in enumerate(question.choices) if choice.key == key), None)
        if index is None:
            return False
        if question.choices[index].amount_input is None:
            question.choices[index].choose()  # The highlight stays where it was, on something safe.
        else:
            self._highlight_or_choose(index)
        return True

    def _highlight_or_choose(self, index: int) -> None:
        if index == self.cursor.index:
            self.cursor.choose()
        else:
            self.cursor.move_to(index)

    def _click(self, target: Hashable) -> None:
        cursor, choices = self.cursor, self.cursor.question.choices
        if isinstance(target, ChoiceTarget | ArrowTarget | HighlightTarget):
            if target.choice >= len(choices):
                return
            if target.choice != cursor.index:
                cursor.move_to(target.choice)
                if isinstance(target, ChoiceTarget) and choices[target.choice].amount_input:
                    return  # Its amount needs a look first.
            if isinstance(target, ArrowTarget):
                (self.prompt or self._menus[choices[target.choice].group]).action_sideways(target.step)
            elif isinstance(target, ChoiceTarget):
                self.enlarge(None)
                cursor.choose()
        elif cursor.choice and cursor.choice.click_target == target:
            cursor.choose()
        elif (index := next((n for n, one in enumerate(choices) if one.click_target == target), None)) is not None:
            cursor.move_to(index)
        else:
            self.page.click(target)

    def _wheel(self, step: int) -> None:
        if not (self._scroll_text(_WHEEL_LINES * step) or (self.prompt and self.cursor.turn_amount(-step))):
            self.cursor.move(step)


def _scroll_screenful(panel: Panel, direction: int) -> bool:
    """One line stays in view, besides the frame."""
    return panel.scroll_lines(direction * max(panel.outer_size.height - 3, 1))
