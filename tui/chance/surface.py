"""A frame whose inside has a colour of its own: the card's claret, or the tray's felt."""

from collections.abc import Sequence

from tui.kit.lines import BLANK, Line, centre
from tui.kit.shapes import rule
from tui.kit.theme import Ink


def edge(width: int, ink: Ink, left: Line = (), right: Line = ()) -> Line:
    """The top or the foot of a surface of this width, between its corners."""
    return rule(width - 2, left, right, ink)


def surface(top: Line, body: Sequence[Line], foot: Line, width: int, height: int, ink: Ink) -> list[Line]:
    """The body is centred both ways."""
    spare = height - 2 - len(body)
    rows = [*[BLANK] * (spare // 2), *body, *[BLANK] * (spare - spare // 2)]
    return [
        (("╭", ink), *top, ("╮", ink)),
        *[(("│", ink), *centre(row, width - 2, ink), ("│", ink)) for row in rows],
        (("╰", ink), *foot, ("╯", ink)),
    ]


def in_a_row(blocks: Sequence[Sequence[Line]], between: int, ink: Ink) -> list[Line]:
    spacer = (" " * between, ink)
    return [tuple([span for line in row for span in (spacer, *line)][1:]) for row in zip(*blocks, strict=True)]
