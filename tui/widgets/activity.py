"""What is going on in the room: the game being played now, and the latest results."""

from typing import NamedTuple

from textual.geometry import Size

from tui.render import theme
from tui.render.lines import Line, fit
from tui.render.shapes import framed
from tui.widgets.choices import KeyTarget
from tui.widgets.panel import Panel


class ActivityProps(NamedTuple):
    live: tuple[str, ...]
    """Who is playing what, and the latest thing that happened there. Empty with no live game."""
    results: tuple[str, ...]
    most_rows: int


def _body(props: ActivityProps) -> list[Line]:
    """The live game's second line is the first to go."""
    live: list[Line] = [(("● ", theme.GOOD), (text, theme.STRONG)) for text in props.live[:1]]
    if props.most_rows > 2 or not props.results:
        live += [((f"  {text}", theme.TEXT),) for text in props.live[1:]]
    return [*live, *[((text, theme.MUTED),) for text in props.results]][: props.most_rows]


def draw_activity(props: ActivityProps, width: int, height: int) -> list[Line]:
    body = [fit(line, width - 4) for line in _body(props._replace(most_rows=height - 2))]
    return framed(body, width, height, "Now" if props.live else "Latest", (("e more", theme.MUTED),))


class ActivityPanel(Panel):
    """A click on it opens the list from which the game can be watched, and each result replayed."""

    draw = draw_activity

    def content_height(self, props: ActivityProps, available: Size) -> int:
        return len(_body(props)) + 2

    def target_at(self, props: object, size: Size, x: int, y: int) -> KeyTarget:
        return KeyTarget("e")
