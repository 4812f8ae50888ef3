"""One viewer's side of a match of Last Stand."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from engine.lobby.views import TableView
from engine.stand import CARD_TEXTS, Board
from tui.kit import theme
from tui.kit.lines import Line, pad
from tui.kit.pane import Box, Pane
from tui.kit.presenter import Animation, Scene, listed
from tui.kit.question import Choice, Question
from tui.stand.reference import TURN


def _draw(facts: tuple[str, Board], width: int, height: int) -> list[Line]:
    name, board = facts
    rows = ["".join(pad(CARD_TEXTS[c[-n]].short if len(c) >= n else "", 13) for c in board) for n in (1, 2, 3)]
    return [((name, theme.GOLD),), *[((row, theme.TEXT),) for row in rows]]


class StandPresenter:
    def __init__(self, send: Callable[[object], object]) -> None:
        self._send = send

    def heading(self, table: TableView) -> str:
        return f"turn {table.position.turn}"

    def question(self, table: TableView) -> Question:
        if table.prompt is None:
            return Question(f"Waiting for {listed([table.names[seat] for seat in table.awaited])}.")
        actions = dict.fromkeys((table.prompt.default, *table.legal))
        choices = [Choice(type(action).__name__, partial(self._send, action)) for action in actions]
        return Question("Your move.", choices, id=table.prompt.id)

    def automatic(self, table: TableView) -> object | None:
        return None

    def panes(self, scene: Scene, area: Box) -> tuple[Sequence[Pane], Box]:
        panes = []
        for seat, player in enumerate(scene.table.position.players):
            box, area = area.split_top(4)
            panes.append(Pane(f"columns-{seat}", box, _draw, (scene.table.names[seat], player.board)))
        return panes, area

    def point_at(self, table: TableView, spot: Hashable) -> None:
        return None

    def animation(self, table: TableView) -> Animation | None:
        return None

    def describe(self, table: TableView) -> Sequence[str]:
        return [f"{n} has {p.cards_left} cards." for n, p in zip(table.names, table.position.players, strict=True)]

    def brief(self, table: TableView) -> Sequence[str]:
        return self.describe(table)

    def topic(self, table: TableView) -> str:
        return TURN.title
