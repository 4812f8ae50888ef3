"""What every screen has: the header, the prompt, the hint and the keys, around a body of its own."""

from collections.abc import Hashable
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size
from textual.widget import Widget

from tui.cursor import Cursor
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.render.block import Frame
from tui.screens.frame import FrameBuilder
from tui.textual_patches import PaintedScreen
from tui.widgets.choices import PAGE_STEP, ArrowTarget, ChoicesPanel, ChoiceTarget, KeyTarget
from tui.widgets.editor import EditorPanel, EditorProps, editor_props
from tui.widgets.footer import FooterPanel, FooterProps, footer_props
from tui.widgets.header import HeaderPanel
from tui.widgets.hint import HintPanel, HintProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.prompt import PromptPanel, PromptProps, prompt_props

P = TypeVar("P", bound=Page)

_WHEEL_LINES = 3


class Chrome(NamedTuple):
    """The props of the panels that every screen has."""

    heading: Heading
    prompt: PromptProps | None
    hint: HintProps
    footer: FooterProps
    editor: EditorProps | None


class PageScreen(PaintedScreen, Generic[P]):
    """Shows one kind of page. A subclass composes the body, and fills its panels in `update_body`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("up", "line(-1)"),
        Binding("down", "line(1)"),
        Binding("pageup", f"scroll_text(-{PAGE_STEP})", priority=True),
        Binding("pagedown", f"scroll_text({PAGE_STEP})", priority=True),
    ]
    HAS_PROMPT: ClassVar[bool] = True
    """False where the body shows the choices, as menus."""

    def __init__(self, navigator: Navigator, cursor: Cursor, size: Size) -> None:
        super().__init__()
        self.navigator = navigator
        self.cursor = cursor
        self.header, self.hint, self.footer, self.editor = HeaderPanel(), HintPanel(), FooterPanel(), EditorPanel()
        self.prompt = PromptPanel(cursor) if self.HAS_PROMPT else None
        self.editor.display = False
        self._frame_builder = FrameBuilder()
        self._given_focus: Widget | None = None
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

    def scroll_text(self, lines: int) -> bool:
        """False if there is nothing to scroll."""
        return False

    # From the page to a frame

    def compose(self) -> ComposeResult:
        yield self.header
        yield Group(*self.compose_body(), id="body")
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

    def frame(self, size: Size) -> Frame:
        self._follow_page(size)
        self.update_panels()
        # Some props depend on a panel's size, as how much of a list is in view, and some sizes on the props.
        while self.run_due_layout():
            self._frame_builder.place(self.widget_regions())
            self.update_panels()
        return self._frame_builder.build(self.navigator.caps)

    @property
    def is_typing(self) -> bool:
        """Whether the keys go to a field, ours or a stock widget's, and not to the choices."""
        return not (self.focused is None or isinstance(self.focused, ChoicesPanel))

    def caret(self) -> Offset | None:
        return self.editor.caret(self.navigator.caps.depth) if self._given_focus is self.editor else None

    def update_panels(self) -> None:
        self._update_cursor()
        self.show_chrome(self.chrome())
        self.update_body()
        self.page.presented()

    def chrome(self) -> Chrome:
        navigator, cursor = self.navigator, self.cursor
        question, choice, editor = cursor.question, cursor.choice, navigator.editor(cursor.question)
        if editor:
            hint = question.note if question.field else "Enter sends it. Esc puts it away."
        else:
            hint = (choice and choice.explain(cursor.amount)) or question.note
        return Chrome(
            navigator.heading(),
            prompt_props(cursor, self.page.countdown()) if self.prompt else None,
            HintProps(navigator.notice or hint, bool(navigator.notice)),
            footer_props(cursor),
            editor_props(editor),
        )

    def show_chrome(self, chrome: Chrome) -> None:
        self.header.props, prompt, self.hint.props, self.footer.props, self.editor.props = chrome
        if self.prompt:
            self.prompt.props = prompt

    def _bind(self, size: Size) -> None:
        self.page, self._window = cast(P, self.navigator.page), size
        classes = self.breakpoint_classes(size) | self.page_classes() | (set() if self.HAS_PROMPT else {"-menu"})
        classes |= {name for name, unless in (("-narrow", "-w80"), ("-short", "-h24")) if unless not in classes}
        if classes != self.classes:
            self.set_classes(classes)

    def _follow_page(self, size: Size) -> None:
        if not self.is_current_for(size):
            if size != self._window:
                self.invalidate_layout()
            self._bind(size)
            self.page_changed()

    def _update_cursor(self) -> None:
        """The focus is with the open field, or else with the highlight. Any other widget keeps it once given it."""
        self.cursor.update()
        question, choice = self.cursor.question, self.cursor.choice
        wanted: Widget | None = self.prompt or self._menus.get(choice.group if choice else 0)
        if editor := self.navigator.editor(question):
            wanted, self.editor.editor = self.editor, editor
        if wanted is not self._given_focus:
            self._given_focus = wanted
            self.editor.display = editor is not None
            self.footer.display = editor is None or question.field is not None
            self.set_focus(wanted, scroll_visible=False)

    # From input to a choice

    def prepare_for_input(self, size: Size) -> None:
        self._follow_page(size)
        self._update_cursor()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is not self.editor

    def on_key(self, event: events.Key) -> None:
        """A question's hot keys change with it, so they are looked up here, before the bindings get the key."""
        if not self.is_typing:
            key = event.character.lower() if event.character and event.is_printable else event.key
            if self.navigator.session.is_match_starting or self._press_hot_key(key):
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
        self.cursor.choose()

    def on_editor_panel_submitted(self) -> None:
        self.navigator.submit(self.editor.editor.field, self.editor.editor.text)

    def on_editor_panel_cancelled(self) -> None:
        self.navigator.field = None

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        message.stop()
        if isinstance(message.target, KeyTarget):
            self.app.post_message(events.Key(message.target.key, None).set_sender(self.app))
        elif not (self.navigator.session.is_match_starting or self.page.interrupt() or message.target is None):
            self._click(message.target)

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
        if not self.scroll_text(step):
            self.cursor.move(step)

    def action_scroll_text(self, lines: int) -> None:
        if not self.scroll_text(lines):
            raise SkipAction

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
        if isinstance(target, ChoiceTarget | ArrowTarget):
            if target.choice >= len(choices):
                return
            if target.choice != cursor.index:
                cursor.move_to(target.choice)
                if isinstance(target, ChoiceTarget) and choices[target.choice].amount_input:
                    return  # Its amount needs a look first.
            if isinstance(target, ArrowTarget):
                self._menus[choices[target.choice].group].action_sideways(target.step)
            else:
                cursor.choose()
        elif cursor.choice and cursor.choice.click_target == target:
            cursor.choose()
        elif (index := next((n for n, one in enumerate(choices) if one.click_target == target), None)) is not None:
            cursor.move_to(index)
        else:
            self.page.click(target)

    def _wheel(self, step: int) -> None:
        if not (self.scroll_text(_WHEEL_LINES * step) or (self.prompt and self.cursor.turn_amount(-step))):
            self.cursor.move(step)
