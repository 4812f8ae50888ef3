"""One person's record."""

from collections.abc import Sequence
from typing import cast

from textual.app import ComposeResult
from textual.geometry import Size

from tui.pages.profile import GameRecord, ProfilePage
from tui.presenter import Topic
from tui.render import theme
from tui.render.lines import Line, gap, pad
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel, ReaderProps

_WIDTH = 78
_MARKS = {"won": ("W ", theme.GREAT), "unfinished": ("· ", theme.FAINT)}
_LOSS = ("L ", theme.BAD)


def _record_table(records: Sequence[GameRecord], *, narrow: bool) -> tuple[Line, ...]:
    """In a narrow window the latest results have a line of their own."""
    name, won, rated = (13, 6, 8) if narrow else (14, 8, 10)
    headings = f"{'':<{name}}{'played':>8}{'won':>{won}}{'rating':>{rated}}"
    lines: list[Line] = [((headings if narrow else f"{headings}    latest first", theme.MUTED),)]
    for one in records:
        rating = "none" if one.rating is None else f"{one.rating:,}{'?' if one.provisional else ''}"
        row = (pad(one.title, name), theme.STRONG), (f"{one.played:>8,}{one.won:>{won},}{rating:>{rated}}", theme.TEXT)
        marks = [_MARKS.get(outcome, _LOSS) for outcome in one.form]
        if narrow:
            lines += [row, (("  latest first ", theme.MUTED), *marks)] if marks else [row]
        else:
            lines.append((*row, gap(4), *marks))
    return tuple(lines)


class ProfileScreen(PageScreen[ProfilePage]):
    """The profile in the middle of the window, under the banner if there is room."""

    CSS_PATH = "profile.tcss"

    def compose_body(self) -> ComposeResult:
        self.banner, self.profile = BannerPanel(), ReaderPanel()
        yield self.banner
        yield Group(self.profile, classes="centred")

    def update_body(self) -> None:
        narrow = self.has_class("-narrow")
        topic = Topic(self.page.name, self.page.remarks)
        self.profile.show_topic(topic, _record_table(self.page.records, narrow=narrow))
        height = self.profile.content_height(cast(ReaderProps, self.profile.props), Size(_WIDTH, 0))
        self.banner.props = None if narrow else BannerProps((), self.navigator.caps.ascii, height)

    def text_panel(self) -> Panel:
        return self.profile
