"""Naming a bid limit, changing it and withdrawing it."""

from collections.abc import Callable
from functools import partial

from engine.chance import CHIP, View
from engine.chance.orders import Order, possible_limits
from engine.lobby.views import TableView
from engine.wording import dollars
from tui.question import AmountInput, Choice, Question

LIMIT_KEY = "m"


def auction_topic(view: View) -> tuple[str, int]:
    return "auction", view.turn


def with_limit_key(question: Question, table: TableView, ask: Callable[[], None]) -> Question:
    """A lesson and a replay have no table to keep a limit, and a slow game plans the whole turn."""
    if table.code and not table.time_control.is_slow and possible_limits(table.position):
        question.topic = auction_topic(table.position)
        question.extras = (*question.extras, Choice("limit", ask, LIMIT_KEY))
        if table.order:
            question.note = f"The table bids for you up to {dollars(table.order.bid_limit)}."
    return question


def ask_for_limit(table: TableView, give: Callable[[Order | None], None], back: Callable[[], None]) -> Question:
    view: View = table.position
    limits, order = possible_limits(view), table.order
    choices = [
        Choice(
            "Limit",
            lambda amount: give(Order(view.turn, amount)),
            hint=lambda amount: f"The table tops each bid by ${CHIP} for you, up to {dollars(amount)}. It is secret.",
            amount_input=AmountInput(limits, order.bid_limit if order else limits.start, "$"),
        )
    ]
    if order:
        choices.append(Choice("Withdraw", partial(give, None), "d", "The bids made so far stand.", lasts=True))
    text = "How far should the table bid for you?"
    return Question(text, choices, id="limit", back=back, topic=auction_topic(view))
