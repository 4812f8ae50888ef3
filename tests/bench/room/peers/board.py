"""The board as stock Textual widgets: a `Static` for each column of cards, and one for each other part.

It imports nothing of ours, since textish runs it under another Python.
"""

import json
from itertools import pairwise
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.containers import Horizontal
from textual.reactive import reactive
from textual.widgets import Static

_WHOLE, _COLUMNS = (0, 80), (0, 14, 27, 40, 53, 66, 80)
BANDS = ((2, _WHOLE), *((1, _WHOLE), (3, _COLUMNS)) * 4, (2, _WHOLE), (2, _WHOLE), (1, _WHOLE), (1, _WHOLE))
"""From the top: each band's height, and where its widgets begin and end."""


class Playback:
    """Steps all the apps through a recording. Each widget's text is made once, which favours the widgets."""

    def __init__(self, recording):
        self.snapshots = [list(_parts(snapshot["rows"])) for snapshot in json.loads(Path(recording).read_text())]
        self.at = 0
        self.apps = []

    def advance(self):
        self.at = (self.at + 1) % len(self.snapshots)
        for app in self.apps:
            app.snapshot = self.at


def _parts(rows):
    lines = [
        Text.assemble(*((text, Style(color=fg, bgcolor=bg, bold=bold)) for text, fg, bg, bold in row)) for row in rows
    ]
    for height, edges in BANDS:
        band, lines = lines[:height], lines[height:]
        for left, right in pairwise(edges):
            yield Text("\n").join(line[left:right] for line in band)


class BoardApp(App):
    """Updates every widget from the view, as a tutorial would. A `careful` one updates only those that changed, and
    asks for no layout."""

    BINDINGS = (("n", "advance"),)
    CSS = "Static { text-wrap: nowrap; }"
    snapshot = reactive(0, repaint=False, init=False)

    def __init__(self, playback, careful, **options):
        super().__init__(**options)
        self._playback, self._careful, self._statics = playback, careful, []

    def compose(self):
        texts = iter(self._playback.snapshots[0])
        for height, edges in BANDS:
            with Horizontal() as band:
                band.styles.height = height
                for left, right in pairwise(edges):
                    self._statics.append(static := Static(next(texts)))
                    static.styles.width, static.styles.height = right - left, height
                    yield static

    def on_mount(self):
        self._playback.apps.append(self)

    def watch_snapshot(self, old, new):
        snapshots = self._playback.snapshots
        for static, was, text in zip(self._statics, snapshots[old], snapshots[new], strict=True):
            if not self._careful or text != was:
                static.update(text, layout=not self._careful)

    def action_advance(self):
        self._playback.advance()
