"""One person's record."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Size

from tui.pages.profile import GameRecord, ProfilePage
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, paragraph
from tui.render.shapes import framed
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.panel import Group, Panel

_WIDTH = 78
_MARKS = {"won": ("W ", theme.GREAT), "unfinished": ("· ", theme.FAINT)}
_LOSS = ("L ", theme.BAD)


def _body(records: Sequence[GameRecord], remarks: Sequence[str], width: int) -> list[Line]:
    body: list[Line] = [((f"{'':<14}{'played':>8}{'won':>8}{'rating':>10}    latest first", theme.MUTED),)]
    for title, played, won, rating, form in records:
        figures = f"{played:>8,}{won:>8,}{'none' if rating is None else f'{rating:,}':>10}    "
        marks = [_MARKS.get(outcome, _LOSS) for outcome in form]
        body.append(((pad(title, 14), theme.STRONG), (figures, theme.TEXT), *marks))
    return [*body, BLANK, *[line for remark in remarks for line in paragraph(remark, width, theme.MUTED)]]


class ProfileProps(NamedTuple):
    name: str
    records: tuple[GameRecord, ...]
    remarks: tuple[str, ...]


def draw_profile(props: ProfileProps, width: int, height: int) -> list[Line]:
    name, records, remarks = props
    return framed(_body(records, remarks, width - 4), width, height, name)


class ProfilePanel(Panel):
    """Games, wins, ratings and recent results."""

    draw = draw_profile

    def content_height(self, props: ProfileProps, available: Size) -> int:
        return len(_body(props.records, props.remarks, available.width - 4)) + 2


class ProfileScreen(PageScreen[ProfilePage]):
    """The profile in the middle of the window, under the banner if there is room."""

    CSS_PATH = "profile.tcss"

    def compose_body(self) -> ComposeResult:
        self.banner, self.profile = BannerPanel(), ProfilePanel()
        yield self.banner
        yield Group(self.profile, classes="centred")

    def update_body(self) -> None:
        self.profile.props = props = ProfileProps(self.navigator.session.me.name, self.page.records, self.page.remarks)
        height = self.profile.content_height(props, Size(_WIDTH, 0))
        self.banner.props = BannerProps((), self.navigator.caps.ascii, height)
