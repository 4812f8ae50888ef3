"""The line that a field is typed on."""

from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType

from engine.text_width import width_of
from tui.line_editor import EDITING_KEYS, LineEditor
from tui.render import theme
from tui.render.lines import Line, Span, fit
from tui.textual_patches import InputMessage
from tui.widgets.panel import Panel


class EditorProps(NamedTuple):
    label: str
    text: str
    caret: int
    offered: bool


def editor_props(editor: LineEditor | None) -> EditorProps | None:
    return EditorProps(editor.field.label, editor.text, editor.caret, editor.offered) if editor else None


def draw_editor(props: EditorProps, width: int, height: int) -> list[Line]:
    label: Span = (f" {props.label} ", theme.BAR_TITLE)
    if props.offered:
        return [fit((label, (props.text, theme.BAR_STRONG), (" ", theme.CARET)), width, theme.BAR)]
    before, after = props.text[: props.caret], props.text[props.caret :] + " "
    while width_of(before) > width - width_of(label[0]) - 6:
        before = before[1:]
    caret = after[0] if width_of(after[0]) else " "
    return [
        fit((label, (before, theme.BAR_STRONG), (caret, theme.CARET), (after[1:], theme.BAR_STRONG)), width, theme.BAR)
    ]


class EditorPanel(Panel, can_focus=True):
    """Takes the keys while a field is open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit"),
        Binding("escape", "cancel"),
        *(Binding(key, f"edit('{key}')") for key in EDITING_KEYS),
    ]

    draw = draw_editor
    editor: LineEditor
    """Set before the panel gets the focus."""

    class Submitted(InputMessage):
        """Enter was pressed."""

    class Cancelled(InputMessage):
        """Esc was pressed."""

    def on_key(self, event: events.Key) -> None:
        if event.character is not None and event.is_printable:
            event.stop()
            self.editor.insert(event.character)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.editor.paste(event.text)

    def action_edit(self, key: str) -> None:
        self.editor.edit(key)

    def action_submit(self) -> None:
        self.post_message(self.Submitted())

    def action_cancel(self) -> None:
        self.post_message(self.Cancelled())
