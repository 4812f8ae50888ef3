"""Lines of styled text, measured in terminal cells."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from engine.text_width import char_width, whole_graphemes
from engine.text_width import width_of as width_of
from tui.render import theme
from tui.render.memo import memoized
from tui.render.theme import TextStyle

Span = tuple[str, TextStyle]
Line = tuple[Span, ...]
"""Text is never parsed: whatever a span holds is shown as it is."""

BLANK: Line = ()

span_width: Callable[[Span], int] = memoized(lambda span: width_of(span[0]), 8192)


def line_width(line: Iterable[Span]) -> int:
    return sum(map(span_width, line))


def cut(text: str, width: int) -> str:
    """As much of the start of the text as fits."""
    if width_of(text) <= width:
        return text
    if width_of(text) == len(text) and text.isascii():
        return text[: max(width, 0)]
    for index, letter in enumerate(text):
        width -= char_width(letter)
        if width < 0:
            return whole_graphemes(text, index) or text[:index]
    return text


def clip(text: str, width: int) -> str:
    """The text, with an ellipsis if it had to be cut."""
    return text if width_of(text) <= width else cut(text, width - 1) + "…" if width > 0 else ""


def pad(text: str, width: int, align: str = "<") -> str:
    """Exactly `width` cells, aligned by `<`, `^` or `>`."""
    text = clip(text, width)
    spare = width - width_of(text)
    before = {"<": 0, "^": spare // 2, ">": spare}[align]
    return " " * before + text + " " * (spare - before)


@lru_cache(maxsize=1024)
def gap(width: int, style: TextStyle = theme.TEXT) -> Span:
    return " " * width, style


def fit(line: Sequence[Span], width: int, fill: TextStyle = theme.TEXT) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - line_width(line)
    if spare >= 0:
        return (*line, gap(spare, fill)) if spare else tuple(line)
    kept: list[Span] = []
    for text, style in line:
        if width_of(text) >= width:
            return (*kept, (pad(text + "  ", width), style))
        kept.append((text, style))
        width -= width_of(text)
    return tuple(kept)


def centre(line: Sequence[Span], width: int, fill: TextStyle = theme.TEXT) -> Line:
    return fit((gap((width - line_width(line)) // 2, fill), *line), width, fill)


def spread(left: Sequence[Span], right: Sequence[Span], width: int, fill: TextStyle = theme.TEXT) -> Line:
    """One part at each end. The left one gives way."""
    return (*fit(left, max(width - line_width(right), 0), fill), *right)


def beside(blocks: Sequence[Sequence[Line]], between: int = 1) -> list[Line]:
    """Blocks side by side. Within a block all lines have one width, and all blocks have one height."""
    spacer = gap(between)
    return [tuple([span for line in row for span in (spacer, *line)][1:]) for row in zip(*blocks, strict=True)]


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Break at spaces, and inside any word that is too long. Later lines are indented."""
    lines: list[str] = []
    width = max(width, indent + 2)
    while width_of(text) > width:
        head = cut(text, width)
        space = text.rfind(" ", indent + 1, len(head) + 1)
        end = space if space > 0 else len(head)
        lines.append(text[:end].rstrip())
        text = " " * indent + text[end:].lstrip()
    return [*lines, text]


def paragraph(text: str, width: int, style: TextStyle = theme.TEXT) -> list[Line]:
    return [((line, style),) for line in wrap(text, width)]


def words_of(line: Iterable[Span]) -> str:
    return "".join([text for text, _ in line])
