"""One viewer's side of a match of Last Chance."""

from collections.abc import Callable, Sequence

from engine.chance import Action, Auction, Betting, Naming, Opening, Over, Rolling, View
from engine.lobby.views import TableView
from tui.chance import describe, digest
from tui.chance.animation import animation_of
from tui.chance.panels.props import TableProps, table_props
from tui.chance.questions.auction import ask_for_call, confirm_last_chance
from tui.chance.questions.roll import ask_for_joker, ask_for_throw
from tui.chance.questions.side_bet import ask_for_bet
from tui.chance.questions.waiting import waiting_question
from tui.chance.rules_text import topic_of
from tui.presenter import Animation, Presenter, Scene
from tui.question import Question

_STEPS = {
    Opening: "auction",
    Auction: "auction",
    Betting: "side bets",
    Rolling: "rolling",
    Naming: "rolling",
    Over: "game over",
}


class ChancePresenter(Presenter):
    """Turns one viewer's table into questions, animations and descriptions."""

    def __init__(self, send: Callable[[Action], object]) -> None:
        super().__init__(send)
        self._confirming: int | None = None
        """The prompt at which the player chose LAST CHANCE and has yet to confirm it."""

    def heading(self, table: TableView) -> str:
        view: View = table.position
        return f"card {view.card_number} of {view.card_count} · {_STEPS[type(view.phase)]}"

    def question(self, table: TableView) -> Question:
        view: View = table.position
        prompt, me = table.prompt, view.me
        if prompt is None or prompt.id != self._confirming:
            self._confirming = None
        if prompt is None or me is None:
            return waiting_question(table)
        match view.phase:
            case Betting(sale):
                return ask_for_bet(table, prompt, me, sale, self._send)
            case Rolling(sale):
                return ask_for_throw(view, prompt, sale, self._send)
            case Naming():
                return ask_for_joker(table, prompt, view.phase, self._send)
            case _ if self._confirming is not None:
                return confirm_last_chance(table, prompt, me, self._send, lambda: self._set_confirming(None))
            case _:
                return ask_for_call(table, prompt, me, self._send, lambda: self._set_confirming(prompt.id))

    def props(self, scene: Scene) -> TableProps:
        return table_props(scene)

    def animation(self, table: TableView) -> Animation | None:
        return animation_of(table.events)

    def describe(self, table: TableView) -> Sequence[str]:
        return describe.describe(table)

    def brief(self, table: TableView) -> Sequence[str]:
        return describe.brief(table)

    def news(self, table: TableView) -> Sequence[str]:
        return digest.news(table)

    def reminders(self, table: TableView) -> Sequence[str]:
        return digest.reminders(table)

    def topic(self, table: TableView) -> str:
        return topic_of(table.position).title

    def _set_confirming(self, prompt_id: int | None) -> None:
        self._confirming = prompt_id
