"""A first visit."""

from textual.app import ComposeResult

from tui.pages.welcome import TAGLINE, WelcomePage
from tui.render import theme
from tui.render.lines import BLANK, Line, pad
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.panel import Group, Panel


def draw_blurbs(games: tuple[tuple[str, str], ...], width: int, height: int) -> list[Line]:
    return [
        line
        for title, blurb in games
        for line in (BLANK, ((pad(title, width, "^"), theme.STRONG),), ((pad(blurb, width, "^"), theme.TEXT),))
    ]


def draw_instruction(text: str, width: int, height: int) -> list[Line]:
    return [((pad(text, width, "^"), theme.GOLD),)]


class BlurbsPanel(Panel):
    """The games, in a line each."""

    draw = draw_blurbs


class InstructionPanel(Panel):
    """What to do with the name that is offered."""

    draw = draw_instruction


class WelcomeScreen(PageScreen[WelcomePage]):
    """The banner and the games, above the field for a name."""

    CSS_PATH = "welcome.tcss"
    HAS_PROMPT = False

    def compose(self) -> ComposeResult:
        """The field is in the middle of the page, and not at its foot."""
        self.banner, self.blurbs, self.instruction = BannerPanel(), BlurbsPanel(), InstructionPanel()
        field = Group(self.editor, classes="centred")
        yield self.header
        yield Group(Group(self.banner, self.blurbs, field, self.instruction, id="welcome"), id="body")
        yield from (self.hint, self.footer)

    def update_body(self) -> None:
        self.banner.props = BannerProps((TAGLINE,), self.navigator.caps.ascii)
        self.blurbs.props = self.page.blurbs
        self.instruction.props = self.cursor.question.text
