"""What everyone but the roller is asked before the dice are thrown."""

from collections.abc import Callable
from functools import partial

from engine.chance import CHIP, MAX_SIDE_BET, Action, NoBet, Player, Sale, Side, SideBet, View
from engine.game import Prompt
from engine.lobby.views import TableView
from engine.wording import dollars
from tui.chance.questions.advice import coach_advice, give_reason, highlighted
from tui.chance.wording import signed_average
from tui.question import AmountInput, Choice, Question


def ask_for_bet(
    table: TableView, prompt: Prompt[Action], me: Player, sale: Sale, send: Callable[[Action], object]
) -> Question:
    view: View = table.position
    suggested = highlighted(table, prompt.default)
    roller, default = table.seats[sale.roller].name, suggested.action
    amounts = range(CHIP, min(me.cash, MAX_SIDE_BET) + 1, CHIP)

    def amount_input(on: Side) -> AmountInput:
        """The coach's stake is for the coach's side alone."""
        return AmountInput(amounts, default.amount if isinstance(default, SideBet) and default.on == on else CHIP, "$")

    def hint(on: Side, amount: int) -> str:
        bet = f"Win {dollars(amount)} if {roller} {'makes it' if on == 'yes' else 'misses'}"
        risk = "else you are out" if amount >= me.cash else "else lose it"
        advice = coach_advice(table)
        return f"{bet}, {risk}." + (f" On average {signed_average(advice.bet_worth(on, amount))}." if advice else "")

    choices = (
        Choice(
            "Skip",
            partial(send, NoBet()),
            "s",
            f"Risk nothing on this turn. Bets {'are open' if view.open_bets else 'stay secret until all are in'}.",
            "Side bets are required at this table." if view.side_bets_required else "",
        ),
        Choice(
            "Bet Yes",
            lambda amount: send(SideBet("yes", amount)),
            "y",
            partial(hint, "yes"),
            amount_input=amount_input("yes"),
        ),
        Choice(
            "Bet No",
            lambda amount: send(SideBet("no", amount)),
            "n",
            partial(hint, "no"),
            amount_input=amount_input("no"),
        ),
    )
    place = (1 if default.on == "yes" else 2) if isinstance(default, SideBet) else 0
    give_reason(choices[place], suggested.why)
    text = f"Side bet: will {roller} make the card in {view.board.card.rolls} rolls?"
    return Question(text, choices, place, prompt.id)
