"""The top row of every screen."""

from collections.abc import Iterator

from msgspec.structs import replace
from textual.geometry import Size

from engine.text_width import width_of
from tui.navigator import INBOX_KEY
from tui.page import Heading
from tui.render import theme
from tui.render.lines import Line, spread
from tui.widgets.choices import KeyTarget
from tui.widgets.panel import Panel


def draw_header(heading: Heading, width: int, height: int) -> list[Line]:
    if heading.badge:
        (rest,) = draw_header(replace(heading, badge=""), width - len(heading.badge) - 2, height)
        return [(*rest, (f" {heading.badge} ", theme.ON_GOOD))]
    for title, detail, aside in _shortenings(heading):
        if width_of(title + detail + aside) <= width:
            break
    return [spread(((title, theme.BAR_TITLE), (detail, theme.BAR_STRONG)), ((aside, theme.BAR),), width, theme.BAR)]


def _shortenings(heading: Heading) -> Iterator[tuple[str, str, str]]:
    """The title, the detail and the aside, with more and more left out."""
    title, detail, parts = f" {heading.title.upper()}  ", heading.detail, heading.aside.split(" · ")
    asides = [f"  {' · '.join(parts[:count])} " for count in range(len(parts), 0, -1)]
    if heading.keeps_aside:
        for left in ((title, detail), (title, ""), (" ", "")):
            yield *left, asides[0]
    yield from ((title, detail, aside) for aside in (*asides, ""))
    yield " ", detail, ""
    yield " ", detail.partition(" · ")[0], ""


class HeaderPanel(Panel):
    """Where the person is, and whether anything waits in their inbox, which a click then opens."""

    draw = draw_header

    def target_at(self, props: Heading, size: Size, x: int, y: int) -> KeyTarget | None:
        return KeyTarget(INBOX_KEY) if props.badge else None
