"""What a bidder is asked, and the second question that guards LAST CHANCE."""

from collections.abc import Callable
from functools import partial

from engine.chance import CHIP, Action, Auction, Bid, LastChance, Pass, Player, SitOut, View
from engine.game import Prompt
from engine.lobby.views import TableView
from engine.wording import dollars, percent
from tui.chance.questions.advice import coach_advice, give_reason, highlighted
from tui.chance.questions.bid_limit import auction_topic
from tui.chance.wording import signed_average
from tui.question import AmountInput, Choice, Question

Send = Callable[[Action], object]

_CHOICE_INDEX = {Pass: 0, Bid: 1, SitOut: 2, LastChance: 3}


def ask_for_call(
    table: TableView, prompt: Prompt[Action], me: Player, send: Send, ask_to_confirm: Callable[[], None]
) -> Question:
    """`ask_to_confirm` is called in place of sending LAST CHANCE, which no single key may do."""
    view: View = table.position
    standing = view.standing_bid
    amounts = range(standing + CHIP, me.cash + 1, CHIP)
    suggested = highlighted(table, prompt.default)
    start = suggested.action.amount if isinstance(suggested.action, Bid) else amounts.start
    passing = (
        "Let this bid stand. A raise asks you again, unless you sit out."
        if standing
        else f"You may still top a later bid. If nobody bids, the richest rolls for ${CHIP}."
    )
    if view.card_number == view.card_count and not me.cards:
        passing = "Take care: this is the last card, and you cannot win without one."
    choices = (
        Choice("Pass", partial(send, Pass()), "p", passing),
        Choice(
            "Bid",
            lambda amount: send(Bid(amount)),
            "b",
            partial(_bid_hint, table, me),
            "" if amounts else f"You have {dollars(me.cash)}, which cannot top {dollars(standing)}.",
            AmountInput(amounts, start, "$") if amounts else None,
        ),
        Choice(
            "Sit out",
            partial(send, SitOut()),
            "s",
            "Pass for the rest of this auction. You can still side-bet.",
            lasts=True,
        ),
        Choice("LAST CHANCE", ask_to_confirm, "l", _last_chance_hint(table, me), _why_not_last_chance(me, standing)),
    )
    default = _CHOICE_INDEX[type(suggested.action)]
    give_reason(choices[default], suggested.why)
    return Question(_auction_text(table), choices, default, prompt.id, topic=auction_topic(view))


def confirm_last_chance(
    table: TableView, prompt: Prompt[Action], me: Player, send: Send, back: Callable[[], None]
) -> Question:
    payoff = dollars(table.position.board.card.payoff)
    advice = coach_advice(table)
    odds = f" ({percent(advice.chance)})" if advice else ""
    choices = (
        Choice("No, go back", back, "n", "Keep your LAST CHANCE chip, and return to the auction."),
        Choice(
            "Yes, stake it all",
            partial(send, LastChance()),
            "y",
            f"Make the card{odds} and win {payoff}. Miss, and you are out of the game.",
            lasts=True,
        ),
    )
    text = f"Call LAST CHANCE, and stake all your {dollars(me.cash)}?"
    suggested = highlighted(table, prompt.default).action
    default, topic = int(isinstance(suggested, LastChance)), ("last chance", table.position.turn)
    return Question(text, choices, default, (prompt.id, "sure"), back=back, topic=topic)


def _auction_text(table: TableView) -> str:
    phase = table.position.phase
    if not isinstance(phase, Auction):
        return "You are the banker, and speak first. Bid for the dice?"
    if phase.leader is None:
        return "No bids yet. Bid for the dice?"
    return f"{table.seats[phase.leader].name} bids {dollars(phase.bid)} for the dice. Your call."


def _bid_hint(table: TableView, me: Player, amount: int) -> str:
    payoff = dollars(table.position.board.card.payoff)
    loss = "go out" if amount >= me.cash else f"lose {dollars(amount)}"
    if advice := coach_advice(table):
        bid, side_bet = signed_average(advice.bid_worth(amount)), signed_average(advice.side_bet_worth)
        return f"Win {payoff} or {loss}. On average {bid}, and a side bet {side_bet}."
    return f"The top bidder rolls. Make the card: win {payoff}. Miss: {loss}."


def _last_chance_hint(table: TableView, me: Player) -> str:
    advice = coach_advice(table)
    if advice and advice.last_chance:
        return f"Coach: {advice.last_chance.why}"
    return f"Take the dice for all your {dollars(me.cash)}. A miss puts you out. Asks first."


def _why_not_last_chance(me: Player, standing: int) -> str:
    if not me.last_chance:
        return "You have spent your LAST CHANCE chip."
    return "LAST CHANCE is for when your cash cannot top the bid." if me.cash > standing else ""
