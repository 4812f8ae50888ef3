"""Showing a line as it is edited, on a terminal that may know only backspace and newline."""

from engine.text_width import graphemes, whole_graphemes, width_of


class LineEcho:
    """Remembers the row that the cursor is on, and gives the output that brings it up to date.

    A backspace cannot go up a row, so a caret that leaves the row begins a new one.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self.reset()

    def reset(self) -> None:
        """The cursor is at the start of an empty row."""
        self._start = self._caret = 0
        self._row = ""

    def update(self, text: str, caret: int) -> str:
        out = ""
        if caret < self._start:
            self.reset()
            out, self._start = "\r\n", len(whole_graphemes(text, caret - self.width // 4))
        while caret > self._start + len(row := self._first_row(text[self._start :])):
            out += self._rewrite(row, len(row)) + "\r\n"
            self._start, self._row, self._caret = self._start + len(row), "", 0
        return out + self._rewrite(row, caret - self._start)

    def _first_row(self, text: str) -> str:
        length = cells = 0
        for grapheme in graphemes(text):
            cells += width_of(grapheme)
            if length and cells >= self.width:
                break
            length += len(grapheme)
        return text[:length]

    def _rewrite(self, row: str, caret: int) -> str:
        old, was = self._row, self._caret
        self._row, self._caret = row, caret
        if row == old:
            return old[was:caret] + "\b" * width_of(old[caret:was])
        same = next((at for at in range(was) if old[at] != row[at : at + 1]), was)
        if same < len(old):  # A mark is taken off a letter only by writing the letter again.
            same = min(len(whole_graphemes(old, same)), len(whole_graphemes(row, same)))
        spare = max(width_of(old) - width_of(row), 0)
        return "\b" * width_of(old[same:was]) + row[same:] + " " * spare + "\b" * (spare + width_of(row[caret:]))
