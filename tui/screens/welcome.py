"""A first visit."""

from textual.app import ComposeResult
from textual.geometry import Size

from tui.pages.welcome import TAGLINE, WelcomePage
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, wrap
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.panel import Group, Panel
from tui.widgets.row_plan import CONTENT, Rows


def _centred(text: str, width: int, style: theme.TextStyle) -> list[Line]:
    return [((pad(line, width, "^"), style),) for line in wrap(text, width - 2)]


def draw_blurbs(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    """Spaced out as far as there is room."""
    blurbs = [[*_centred(title, width, theme.STRONG), *_centred(text, width, theme.TEXT)] for title, text in games]
    spacer = [BLANK] if sum(map(len, blurbs)) + len(blurbs) < height else []
    return [line for blurb in blurbs for line in (*spacer, *blurb)]


def draw_instruction(text: str, width: int, height: int) -> list[Line]:
    return _centred(text, width, theme.GOLD)


class BlurbsPanel(Panel):
    """The games, in a line each."""

    draw = draw_blurbs

    def content_height(self, props: tuple[tuple[str, str], ...], available: Size) -> int:
        return len(draw_blurbs(props, available.width, 0)) + 1


class InstructionPanel(Panel):
    """What to do with the name that is offered."""

    draw = draw_instruction

    def content_height(self, props: str, available: Size) -> int:
        return len(draw_instruction(props, available.width, 0))


class WelcomeScreen(PageScreen[WelcomePage]):
    """The banner and the games, above the field for a name."""

    CSS_PATH = "welcome.tcss"
    HAS_PROMPT = False

    def compose(self) -> ComposeResult:
        """The field is in the middle of the page, and not at its foot."""
        self.banner, self.blurbs, self.instruction = BannerPanel(), BlurbsPanel(), InstructionPanel()
        self.field = Group(self.editor, classes="centred")
        self.welcome = Group(self.banner, self.blurbs, self.field, self.instruction, id="welcome")
        self.body = Group(self.welcome, id="body")
        yield from (self.header, self.body, self.hint, self.footer)

    def page_changed(self) -> None:
        needed = Rows(self.field, 1), Rows(self.instruction, CONTENT), Rows(self.blurbs, CONTENT)
        spare = Rows(self.banner, 3, 4), Rows(self.banner, 9 if self.has_class("-w60") else 5), Rows(self.blurbs, 1, 9)
        self.welcome.plan_rows((*needed, *spare) if self.is_small else None)

    def update_body(self) -> None:
        self.banner.props = BannerProps((TAGLINE,), self.navigator.caps.ascii)
        self.blurbs.props = self.page.blurbs
        self.instruction.props = self.cursor.question.text
