"""The line that a field is typed on."""

from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset

from engine.text_width import graphemes, width_of
from tui.line_editor import EDITING_KEYS, LineEditor
from tui.render import theme
from tui.render.ansi import ansi_style
from tui.render.lines import Line, Span, fit
from tui.render.packed import unpack
from tui.render.terminal_caps import Depth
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
    excess, letters = width_of(before) - (width - width_of(label[0]) - 6), graphemes(before)
    while excess > 0 and (letter := next(letters, "")):
        before, excess = before[len(letter) :], excess - width_of(letter)
    caret = next(graphemes(after))
    caret, after = (caret, after[len(caret) :]) if width_of(caret) else (" ", after[len(caret) :])
    return [fit((label, (before, theme.BAR_STRONG), (caret, theme.CARET), (after, theme.BAR_STRONG)), width, theme.BAR)]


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

    def caret(self, depth: Depth) -> Offset | None:
        """Where it was last drawn on the screen."""
        if self.block is None or not self.block.rows:
            return None
        styles, wanted = unpack(self.block.rows[0]).styles, ansi_style(theme.CARET, depth)
        return self.block.region.offset + Offset(styles.index(wanted) if wanted in styles else len(styles) - 1, 0)

    def on_key(self, event: events.Key) -> None:
        if event.character is not None:
            event.stop()
            self.editor.insert(event.character)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.editor.insert(event.text)

    def action_edit(self, key: str) -> None:
        self.editor.edit(key)

    def action_submit(self) -> None:
        self.post_message(self.Submitted())

    def action_cancel(self) -> None:
        self.post_message(self.Cancelled())
