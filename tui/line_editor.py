"""Typing one line."""

from engine.game import Refused
from engine.lobby.sanitize import sanitize
from tui.question import Field

EDITING_KEYS = ("backspace", "delete", "ctrl+u", "ctrl+w", "left", "right", "home", "end", "ctrl+a", "ctrl+e")


class LineEditor:
    """The text of a field and its caret, changed by editing keys."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.text = field.start
        self.caret = len(field.start)
        self.offered = bool(field.start) and not field.start.endswith(" ")
        """The text is still the one offered, and typing replaces it. One that ends in a space is to be continued."""

    def insert(self, typed: str) -> None:
        if self.offered:
            self.text, self.caret, self.offered = "", 0, False
        room = self.field.limit - len(self.text)
        self.text = self.text[: self.caret] + typed[:room] + self.text[self.caret :]
        self.caret += len(typed[:room])
        if len(typed) > room:
            raise Refused(f"There is room for {self.field.limit} characters.")

    def paste(self, text: str) -> None:
        self.insert(sanitize(text))

    def edit(self, key: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl+u":
                before = ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
        self.text, self.caret, self.offered = before + after, len(before), False
