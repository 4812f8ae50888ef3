"""Typing one line."""

from collections.abc import Callable

from engine.game import Refused
from engine.lobby.sanitize import sanitize_keeping_spaces
from engine.text_width import graphemes, whole_graphemes
from tui.question import Field

_MOVES = {
    **dict.fromkeys(("left", "ctrl+b"), "back"),
    **dict.fromkeys(("right", "ctrl+f"), "forward"),
    **dict.fromkeys(("home", "ctrl+a"), "start"),
    **dict.fromkeys(("end", "ctrl+e"), "end"),
    "ctrl+left": "word back",
    "ctrl+right": "word forward",
}
_DELETIONS = {
    "backspace": "back",
    **dict.fromkeys(("delete", "ctrl+d"), "forward"),
    "ctrl+u": "start",
    "ctrl+k": "end",
    "ctrl+w": "word back",
    "ctrl+delete": "word forward",
}
EDITING_KEYS = (*_MOVES, *_DELETIONS)
NOT_ESCAPE = "not_escape"
"""A key that stands for the news that the last Esc was only the start of a sequence, which the network had split."""
_LONGEST_SPLIT = 1.0


class LineEditor:
    """The text of a field and its caret, changed by editing keys, a grapheme at a time."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.text = field.start
        self.caret = len(field.start)
        self.offered = bool(field.start) and not field.start.endswith(" ")
        """The text is still the one offered, and typing replaces it. One that ends in a space is to be continued."""

    def insert(self, typed: str) -> None:
        """A key or a paste. What is kept of it depends on the letters before it."""
        if self.offered:
            self.text, self.caret, self.offered = "", 0, False
        whole, after = sanitize_keeping_spaces(self.text[: self.caret] + typed), self.text[self.caret :]
        before = whole_graphemes(whole, self.field.limit - len(after))
        if len(before) >= self.caret or before == whole:
            self.text, self.caret = before + after, len(before)
        if before != whole:
            raise Refused(f"There is room for {self.field.limit} characters.")

    def edit(self, key: str) -> None:
        self.offered = False
        if key in _MOVES:
            self.caret = self._position(_MOVES[key])
        else:
            start, end = sorted((self.caret, self._position(_DELETIONS[key])))
            self.text, self.caret = self.text[:start] + self.text[end:], start

    def _position(self, move: str) -> int:
        before, after = self.text[: self.caret], self.text[self.caret :]
        match move:
            case "back":
                return len(whole_graphemes(before, len(before) - 1))
            case "forward":
                return self.caret + len(next(graphemes(after), ""))
            case "word back":
                return before.rstrip().rfind(" ") + 1
            case "word forward":
                return self.caret + f"{after} ".find(" ", len(after) - len(after.lstrip()))
        return 0 if move == "start" else len(self.text)


class CancelledLine:
    """Keeps a line that Esc has put away until the next key, which may show that it was no Esc."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._editor: LineEditor | None = None
        self._until = 0.0

    def keep(self, editor: LineEditor | None) -> None:
        self._editor, self._until = editor, self._now() + _LONGEST_SPLIT

    def restored_by(self, key: str) -> LineEditor | None:
        """The line, if this key brings it back. The key is then used up."""
        editor, self._editor = self._editor, None
        if editor is None or key not in (NOT_ESCAPE, "backspace") or self._now() > self._until:
            return None
        if key == "backspace":  # The second half of Alt+Backspace.
            editor.edit("ctrl+w")
        return editor
