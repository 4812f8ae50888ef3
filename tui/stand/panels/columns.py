"""The table: the others' boards, and under them the viewer's. Or one board, close up."""

from functools import lru_cache

from textual.geometry import Region, Size

from engine.game import Seat, Value
from tui.render.lines import Line, gap, line_width
from tui.stand.panels.banners import BANNER_ROWS, LEAST_BANNER_ROWS, Banner, draw_banner
from tui.stand.panels.boards import BoardProps, draw_board, place_at
from tui.stand.panels.close_up import CloseUp, close_up_target, draw_close_up
from tui.stand.panels.mat import FRAMED_FROM, laid_over
from tui.stand.questions.click_targets import ClickScope, InPile, OnBoard
from tui.widgets.panel import Panel

_WHOLE_TITLES = 98
"""From this width, any title fits a column in one row."""
_WRAPPED_TITLES = 74
_LEAST_ROWS = 5
"""A board's title, its numbers and three cards."""
_OWN_EXTRA_ROWS = 3


class ColumnsProps(Value, frozen=True):
    boards: tuple[BoardProps, ...]
    """In the order of play, ending with the viewer's."""
    close_up: CloseUp | None
    click_scope: ClickScope
    click_board: Seat | None
    """Whose columns a click can pick, where that is the scope."""
    banner: Banner | None = None


def draw_boards(props: ColumnsProps, width: int, height: int) -> list[Line]:
    if props.close_up is not None:
        return draw_close_up(props.boards[0], props.close_up, width, height)
    lines: list[Line] = [()] * height
    regions, ends = board_regions(props, width, height), [0] * height
    for board, (left, top, across, down) in zip(props.boards, regions, strict=True):
        drawn = draw_board(board, across, down)[:down]
        rows, between = slice(top, top + len(drawn)), (gap(left - ends[top]),) if left > ends[top] else ()
        lines[rows] = [row + between + line for row, line in zip(lines[rows], drawn, strict=True)] if left else drawn
        ends[rows] = [left + across] * len(drawn)
    if props.banner is None:
        return lines
    under = _under_banner(props.banner, props.boards, regions) or Region(0, 0, width, height)
    room = min(max(under.height, LEAST_BANNER_ROWS), height)
    banner = draw_banner(props.banner, width, room, ascii=props.boards[0].glyphs == "ascii")
    size = line_width(banner[0])
    x, y = under.x + (under.width + 1 - size) // 2, under.y + (under.height + 1 - len(banner)) // 2
    x, y = min(max(x, 0), width - size), min(max(y, 0), height - len(banner))
    return laid_over([(*line, gap(width - end)) for line, end in zip(lines, ends, strict=True)], banner, x, y)


def _under_banner(banner: Banner, boards: tuple[BoardProps, ...], regions: tuple[Region, ...]) -> Region | None:
    """The board that it is about. If it would hide that one's name, the foot of a board that has rows to spare."""
    seats = [one.board.seat for one in boards]
    if banner.over not in seats:
        return None
    own, tallest = regions[seats.index(banner.over)], max(regions, key=lambda region: region.height)
    if own.height > BANNER_ROWS or tallest.height <= 2 * BANNER_ROWS:
        return own
    return Region(tallest.x, tallest.bottom - BANNER_ROWS - 1, tallest.width, BANNER_ROWS)


def board_regions(props: ColumnsProps, width: int, height: int) -> tuple[Region, ...]:
    tallest = tuple([0 if one.board.notice else max(one.board.tallest, 1) for one in props.boards])
    return _regions(tallest, width, height, has_own=props.boards[-1].mine)


@lru_cache(maxsize=1024)
def _regions(tallest: tuple[int, ...], width: int, height: int, *, has_own: bool) -> tuple[Region, ...]:
    """The boards lie one under another if each can then show its titles. Otherwise the others' lie side by side."""
    count = len(tallest)
    least = _LEAST_ROWS if width >= _WHOLE_TITLES else _LEAST_ROWS + 1
    if width >= _WRAPPED_TITLES and height >= count * least + has_own:
        heights = _stacked_heights(tallest, height, least, has_own=has_own)
        return tuple([Region(0, sum(heights[:place]), width, rows) for place, rows in enumerate(heights)])
    if not has_own:
        across = 1 if count == 2 and height >= 8 else 2
        bands = -(-count // across)
        tops = [height * band // bands for band in range(bands + 1)]
        return tuple(
            region
            for band in range(bands)
            for region in _side_by_side(min(across, count - band * across), width, tops[band], tops[band + 1])
        )
    # The viewer's board takes the 12 rows in which it is whole, as soon as that leaves the others their piles.
    rows = height // 2 if height < 14 else min(max(height - 12, 5 if width < _WRAPPED_TITLES else 6), 9)
    return *_side_by_side(count - 1, width, 0, rows), Region(0, rows, width, height - rows)


def _stacked_heights(tallest: tuple[int, ...], height: int, least: int, *, has_own: bool) -> list[int]:
    """Rows go first to the boards whose columns would be cut, and then to the viewer's."""
    extra = [*[0] * (len(tallest) - 1), _OWN_EXTRA_ROWS if has_own else 0]
    wanted = [max(3 + cards, 8) if more else 2 + cards for cards, more in zip(tallest, extra, strict=True)]
    others = [(least if least > _LEAST_ROWS else min(least, 2 + cards)) if cards else 2 for cards in tallest]
    heights = [least + 1 if cards and more else rows for rows, cards, more in zip(others, tallest, extra, strict=True)]
    living = [place for place, cards in enumerate(tallest) if cards]
    for _ in range(height - sum(heights)):
        cut = [place for place in living if heights[place] < wanted[place]]
        heights[min(reversed(cut or living), key=lambda place: heights[place] - 1.5 * extra[place])] += 1
    return heights


def _side_by_side(count: int, width: int, top: int, bottom: int) -> list[Region]:
    """Boards have a cell between them if they have no border, or if that makes them all as wide as each other."""
    between = 1 if width // count < FRAMED_FROM or (count > 1 and (width + 1) % count == 0) else 0
    lefts = [(width + between) * place // count for place in range(count + 1)]
    return [Region(lefts[n], top, lefts[n + 1] - lefts[n] - between, bottom - top) for n in range(count)]


class ColumnsPanel(Panel):
    """Each player's columns of cards."""

    draw = draw_boards

    def target_at(self, props: ColumnsProps, size: Size, x: int, y: int) -> OnBoard | InPile | None:
        target: OnBoard | InPile | None = None
        if props.close_up is not None:
            target = close_up_target(props.boards[0], props.close_up, *size, x, y)
        else:
            for board, region in zip(props.boards, board_regions(props, *size), strict=True):
                if region.contains(x, y):
                    target = place_at(board, *region.size, x - region.x, y - region.y)
        if not isinstance(target, OnBoard) or props.click_scope == "card":
            return target
        return OnBoard(target.seat, target.column) if target.seat == props.click_board else OnBoard(target.seat)
