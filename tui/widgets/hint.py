"""The lines under the choices."""

from functools import lru_cache

from textual.geometry import Size

from engine.game import Value
from tui.render import theme
from tui.render.lines import Line, clip, wrap
from tui.widgets.panel import Panel

_ROWS_FOR_THE_REST = 8
"""Of the window, which not even the longest notice takes."""


class HintProps(Value, frozen=True):
    text: str
    is_notice: bool


@lru_cache(maxsize=1024)
def _wrapped(hint: HintProps, width: int) -> list[str]:
    return wrap(f"▸ {hint.text}", width - 1, indent=2) if hint.is_notice else wrap(hint.text, width - 1)


def draw_hint(hint: HintProps, width: int, height: int) -> list[Line]:
    lines = _wrapped(hint, width)
    if len(lines) > height:
        lines = [*lines[: height - 1], clip(" ".join(lines[height - 1 :]), width - 1)]
    return [((f" {line}", theme.TITLE if hint.is_notice else theme.MUTED),) for line in lines]


class HintPanel(Panel):
    """What the highlighted choice will do, or a notice."""

    draw = draw_hint

    def content_height(self, props: HintProps, available: Size) -> int:
        return min(len(_wrapped(props, available.width)), available.height - _ROWS_FOR_THE_REST)
