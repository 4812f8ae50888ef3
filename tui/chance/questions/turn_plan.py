"""Planning a whole turn of a slow game in one visit: the bid limit, the side bet and the throws."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.chance import CHIP, NoBet, Side, SideBet, View
from engine.chance.orders import Order, may_roll, possible_bets, possible_limits
from engine.lobby.views import TableView
from engine.wording import dollars, listed
from tui.chance.questions.advice import coach_advice
from tui.chance.questions.bid_limit import LIMIT_KEY
from tui.question import AmountInput, Choice, Question

_LIMIT, _BET, _THROWS = range(3)


class TurnPlanner:
    """Asks for one order in up to three steps. It opens by itself once in each auction, and again on its key."""

    def __init__(self, give: Callable[[Order | None], None]) -> None:
        self._give = give
        self._offered_in = 0
        self._drafts: list[tuple[int, Order]] = []
        """Each step reached so far, with what had been chosen before it."""

    def question(self, table: TableView) -> Question | None:
        """None unless a plan is being made."""
        view: View = table.position
        if self._offered_in != view.turn and possible_limits(view):
            self._offered_in = view.turn
            if table.order is None:
                self._open(view)
        if not self._drafts:
            return None
        step, draft = self._drafts[-1]
        if draft.turn != view.turn or step not in _steps(view):
            self._drafts.clear()
            return None
        question = (self._ask_for_limit, self._ask_for_bet, self._ask_for_throws)[step](table, draft)
        question.id = question.topic = "plan", view.turn, step
        question.back = self._drafts.pop if len(self._drafts) > 1 or step != _LIMIT else None
        return question

    def with_key(self, question: Question, table: TableView) -> Question:
        view: View = table.position
        if _steps(view):
            question.extras = (*question.extras, Choice("plan", partial(self._open, view), LIMIT_KEY))
        if table.order and not question.choices:
            question.note = _describe(table.order)
        return question

    def _open(self, view: View) -> None:
        self._drafts = [(_steps(view)[0], Order(view.turn, 0, passes=True))]

    def _go_on(self, view: View, draft: Order, **chosen: object) -> None:
        draft = replace(draft, **chosen)
        if later := [step for step in _steps(view) if step > self._drafts[-1][0]]:
            self._drafts.append((later[0], draft))
            return
        # A rival may have bid past the limit, or the auction ended, since the first step.
        limit = draft.bid_limit if draft.bid_limit in possible_limits(view) else 0
        self._give(replace(draft, bid_limit=limit, bet=draft.bet if possible_bets(view) else None))
        self._drafts.clear()

    def _play_by_hand(self, table: TableView) -> None:
        if table.order:
            self._give(None)
        self._drafts.clear()

    def _ask_for_limit(self, table: TableView, draft: Order) -> Question:
        view: View = table.position
        limits, advice, go_on = possible_limits(view), coach_advice(table), partial(self._go_on, view, draft)
        start = table.order.bid_limit if table.order else advice.best_bid_limit if advice else 0
        no_bid = "The table passes for you. Your side bet is next."
        if view.card_number == view.card_count and view.me and not view.me.cards:
            no_bid = "Take care: this is the last card, and you cannot win without one."
        choices = (
            Choice("No bid", go_on, "p", no_bid),
            Choice(
                "Bid up to",
                lambda amount: go_on(bid_limit=amount),
                "b",
                lambda amount: f"The table tops each bid by ${CHIP} for you, up to {dollars(amount)}. It is secret.",
                amount_input=AmountInput(limits, start if start in limits else limits.start, "$"),
            ),
            Choice("By hand", partial(self._play_by_hand, table), "h", "No plan: you are asked at every step."),
        )
        standing = f" The bid is {dollars(view.standing_bid)}." if view.standing_bid else ""
        return Question(f"Plan this turn.{standing} How far will you bid?", choices, int(start in limits))

    def _ask_for_bet(self, table: TableView, draft: Order) -> Question:
        view: View = table.position
        go_on = partial(self._go_on, view, draft)

        def bet(on: Side) -> Choice:
            def hint(amount: int) -> str:
                risk = "else you are out" if view.me and amount >= view.me.cash else "else lose it"
                return f"Win {dollars(amount)} if the roller {'makes it' if on == 'yes' else 'misses'}, {risk}."

            amounts = AmountInput(possible_bets(view), CHIP, "$")
            return Choice(f"Bet {on.title()}", lambda amount: go_on(bet=SideBet(on, amount)), on[0], hint, "", amounts)

        choices = [bet("no"), bet("yes"), Choice("Ask me", go_on, "a", "Decide once you know who rolls.")]
        if not view.side_bets_required:
            choices.insert(0, Choice("Skip", partial(go_on, bet=NoBet()), "s", "Risk nothing on this turn."))
        return Question("If another rolls, will they make the card?", choices)

    def _ask_for_throws(self, table: TableView, draft: Order) -> Question:
        go_on = partial(self._go_on, table.position, draft)
        choices = (
            Choice("Roll for me", partial(go_on, throws="roll and name"), "r", "A joker is named by the best odds."),
            Choice("Stop at a joker", partial(go_on, throws="roll"), "j", "The table rolls, and you name any joker."),
            Choice("Ask me", go_on, "a", "Come back to make each throw yourself."),
        )
        return Question("And if the dice are yours?", choices)


def _steps(view: View) -> list[int]:
    applies = {_LIMIT: possible_limits(view), _BET: possible_bets(view), _THROWS: may_roll(view)}
    return [step for step in applies if applies[step]]


def _describe(order: Order) -> str:
    parts = [f"bid up to {dollars(order.bid_limit)}" if order.bid_limit else "no bid"]
    if order.bet:
        bet = order.bet
        parts.append(f"{dollars(bet.amount)} on {bet.on.title()}" if isinstance(bet, SideBet) else "no side bet")
    if order.throws != "ask":
        parts.append("the table rolls")
    return f"Your plan: {listed(parts)}."
