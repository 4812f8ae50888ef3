"""The coach's figures, worked out once for all who are given the same ones."""

from copy import copy
from functools import lru_cache

from msgspec.structs import replace

from engine.chance import MAX_SIDE_BET, Action, Advice, View, advise
from engine.chance.suggestions import Suggestion, suggest
from engine.lobby.views import TableView
from tui.presenter import coach_chooses
from tui.question import Choice

_advise = lru_cache(maxsize=2048)(advise)


def advice_on(view: View) -> Advice | None:
    """Only a player who is short of cash for a raise or a full side bet is told more than a spectator."""
    me = view.me
    personal = me is not None and (me.cash <= view.standing_bid or me.cash < MAX_SIDE_BET)
    return _advise(view if personal else replace(view, seat=None, sealed_bet=None))


def coach_advice(table: TableView) -> Advice | None:
    view: View = table.position
    return advice_on(view) if table.coach else None


def highlighted(table: TableView, default: Action) -> Suggestion:
    """The coach's choice and its reason, or with no coach the safe default and no reason."""
    advice = advice_on(table.position) if coach_chooses(table) else None
    suggestion = advice and suggest(table.position, advice)
    return Suggestion(suggestion.action, f"Coach: {suggestion.why}") if suggestion else Suggestion(default, "")


def give_reason(choice: Choice, why: str) -> None:
    """The reason takes the place of the hint, until the amount is changed."""
    explain, start = copy(choice).explain, choice.amount_input.start if choice.amount_input else 0
    if why:
        choice.hint = lambda amount: why if amount == start else explain(amount)
