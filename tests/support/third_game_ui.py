"""The screen of Hearts, the tiny game of third_game.py."""

from functools import partial

from tests.support.third_game import GOAL, Roll, Take
from tui.presenter import GameUi, Presenter, Topic
from tui.question import Choice, Question
from tui.registry import GAME_UIS
from tui.render import theme
from tui.render.shapes import framed
from tui.screens.game import GameScreen
from tui.widgets.panel import Panel


class HeartsPresenter(Presenter):
    def heading(self, table):
        return f"first to {GOAL}"

    def question(self, table):
        if table.prompt is None:
            return Question(f"Waiting for {table.names[table.position.active]}.")
        choices = [Choice("Take three", partial(self._send, Take())), Choice("Roll", partial(self._send, Roll()), "r")]
        return Question("Take or roll?", choices, id=table.prompt.id)

    def props(self, scene):
        return tuple(self.describe(scene.table))

    def describe(self, table):
        return [f"{name} has {hearts} hearts." for name, hearts in zip(table.names, table.position.hearts, strict=True)]


def draw_hearts(sentences, width, height):
    return framed([((sentence, theme.TEXT),) for sentence in sentences], width, height, "Hearts")


class HeartsPanel(Panel):
    draw = draw_hearts


class HeartsScreen(GameScreen):
    CSS = "HeartsPanel { height: 5; } #messages { height: 1fr; }"

    def compose_body(self):
        self.hearts = HeartsPanel()
        yield self.hearts
        yield self.compose_messages()

    def show_table(self, props):
        self.hearts.props = props


HEARTS_UI = GameUi(HeartsPresenter, HeartsScreen, (Topic("The goal", ("Be the first to twelve hearts.",)),), "y")
THREE_GAME_UIS = {**GAME_UIS, "hearts": HEARTS_UI}
