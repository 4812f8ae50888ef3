"""One viewer's side of a match of Last Chance."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.chance import (
    Auction,
    Betting,
    DeclineJoker,
    NameJoker,
    Naming,
    NoBet,
    Opening,
    Over,
    Roll,
    Rolling,
    SideBet,
    View,
)
from engine.chance.orders import Order, possible_limits
from engine.lobby.views import TableView
from engine.wording import dollars
from tui.chance import describe, digest
from tui.chance.animation import animation_of
from tui.chance.panels.props import TableProps, table_props
from tui.chance.questions.auction import ask_for_call, confirm_last_chance
from tui.chance.questions.bid_limit import ask_for_limit, with_limit_key
from tui.chance.questions.roll import ask_for_joker, ask_for_throw
from tui.chance.questions.side_bet import ask_for_bet
from tui.chance.questions.turn_plan import TurnPlanner
from tui.chance.questions.waiting import waiting_question
from tui.chance.rules_text import topic_of
from tui.presenter import Animation, GiveOrder, Presenter, Scene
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

    def __init__(self, send: Callable[[object], object]) -> None:
        super().__init__(send)
        self._confirming: int | None = None
        """The turn in which the player chose LAST CHANCE and has yet to confirm it."""
        self._limiting: int | None = None
        """The turn for which they are naming a bid limit."""
        self._planner = TurnPlanner(self._give_order)

    def heading(self, table: TableView) -> str:
        view: View = table.position
        return f"card {view.card_number} of {view.card_count} · {_STEPS[type(view.phase)]}"

    def question(self, table: TableView) -> Question:
        if table.time_control.is_slow and table.seat is not None and not table.result:
            return self._planner.question(table) or self._planner.with_key(self._question(table), table)
        return self._question(table)

    def _question(self, table: TableView) -> Question:
        view: View = table.position
        prompt, me = table.prompt, view.me
        if prompt is None or view.turn != self._confirming or not isinstance(view.phase, Auction):
            self._confirming = None
        if self._limiting == view.turn and possible_limits(view):
            return ask_for_limit(table, self._give_order, partial(self._set_limiting, None))
        open_limit = partial(self._set_limiting, view.turn)
        if prompt is None or me is None:
            return with_limit_key(waiting_question(table), table, open_limit)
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
                question = ask_for_call(table, prompt, me, self._send, lambda: self._set_confirming(view.turn))
                return with_limit_key(question, table, open_limit)

    def default_played(self, table: TableView) -> str:
        match table.prompt and table.prompt.default:
            case SideBet(on, amount):
                return f"bet {dollars(amount)} on {on.title()} for you"
            case NoBet():
                return "skipped your side bet"
            case Roll():
                return "rolled for you"
            case NameJoker(face):
                return f"named the joker {face} for you"
            case DeclineJoker():
                return "left the joker open"
        return "passed for you"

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

    def _set_confirming(self, turn: int | None) -> None:
        self._confirming = turn

    def _set_limiting(self, turn: int | None) -> None:
        self._limiting = turn

    def _give_order(self, order: Order | None) -> None:
        self._send(GiveOrder(order))
        self._limiting = None
