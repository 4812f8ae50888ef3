"""An optional extension of the game protocol: what each action is worth, and who is likely to win.

Everything here reads a view and nothing else, so no secret can colour a figure. See docs/analysis.md.
"""

from collections.abc import Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from engine.game import Action, AnyGame, Value
from engine.wording import dollars

_View = TypeVar("_View", contravariant=True)

Unit = Literal["dollars", "points"]
"""Dollars are the average change in cash over this turn. Points are per cent of the chance to win the game."""

_WIN_CHANCE_MARGIN = 0.005
"""Estimates of the chance to win that are this close are taken as equal."""
_ROUNDING = 1e-9


class Price(Value, Generic[Action], frozen=True):
    """What one action is worth to the seat that takes it."""

    action: Action
    worth: float
    unit: Unit
    exact: bool
    """False if `worth` rests on a fitted model, or on a guess at what others will do."""
    reason: str
    """One sentence that names nobody."""
    win_chance: float
    """The seat's estimated chance to win the game after it, from 0 to 1."""


class Comparison(Value, Generic[Action], frozen=True):
    """An action beside the best alternative, which is the same one if none was better."""

    played: Price[Action]
    better: Price[Action]

    @property
    def cost(self) -> float:
        return self.better.worth - self.played.worth

    @property
    def exact(self) -> bool:
        return self.played.exact and self.better.exact


class Sharpness(Value, frozen=True):
    """The powers to which a bot's estimates are raised, to be shown as chances. See tests/bench/calibration.py."""

    crowd: float
    duel: float = 1.0

    def among(self, living: int) -> float:
        return self.crowd if living > 2 else self.duel


class Analysis(Protocol[Action, _View]):
    """What a game may offer as its `analysis` attribute."""

    unit: Unit
    least_cost: float
    """A smaller cost is too little, or too uncertain, to call a mistake."""

    def prices(self, view: _View, actions: Sequence[Action]) -> Sequence[Price[Action]]:
        """One for each of these legal actions of the viewer's, in their order. It can take 100 ms: run it as a job."""

    def win_chances(self, view: _View, *, among_experts: bool = False) -> tuple[float, ...]:
        """Each seat's estimated chance to win, from what is public in the view. They sum to 1, or 0 if nobody won.

        Experts turn on the leader, so among them a lead is worth less.
        """

    def odds(self, view: _View, names: Sequence[str]) -> str:
        """A short sentence on the exact odds of the moment, from what is public. Empty if there are none."""

    def describe(self, view: _View, action: Action, names: Sequence[str]) -> str:
        """The action as words that can follow "Better to", such as "bid $600"."""

    def is_alternative(self, view: _View, played: Action, other: Action) -> bool:
        """Whether `other` is worth comparing with `played`: not if it can still follow, or cannot be the best."""

    def is_superseded(self, view: _View, played: Action, next_view: _View) -> bool:
        """Whether the seat's next move, made in `next_view`, answers the same question again."""


AnyAnalysis = Analysis[Any, Any]


def analysis_of(game: AnyGame) -> AnyAnalysis | None:
    analysis: AnyAnalysis | None = getattr(game, "analysis", None)
    return analysis


def compare(analysis: Analysis[Action, Any], view: Any, legal: Sequence[Action], played: Action) -> Comparison[Action]:
    """An action is better only if it is worth more and does not lower the chance to win: money is not the goal."""
    others = [other for other in legal if other != played and analysis.is_alternative(view, played, other)]
    own, *prices = analysis.prices(view, [played, *others])
    best = own
    for price in prices:
        if price.worth > best.worth + _ROUNDING and price.win_chance >= own.win_chance - _WIN_CHANCE_MARGIN:
            best = price
    return Comparison(own, best)


def shares(weights: Sequence[float], power: float = 1.0) -> tuple[float, ...]:
    """The weights, raised to the power and scaled to sum to 1. If all are 0, they stay so."""
    most = max(weights) or 1.0
    raised: list[float] = [(weight / most) ** power for weight in weights]
    total = sum(raised) or 1.0
    return tuple([weight / total for weight in raised])


def cost_text(cost: float, unit: Unit, *, exact: bool) -> str:
    """Such as "$340" or "about 4.2 points"."""
    figure = dollars(round(cost)) if unit == "dollars" else f"{cost:.1f} points"
    return figure if exact else f"about {figure}"


def chances_line(chances: Sequence[float], names: Sequence[str]) -> str:
    """Such as "Estimated chance to win: ada 62%, lin 38%.", without those who have none."""
    shares = [f"{name} {chance_text(chance)}" for name, chance in zip(names, chances, strict=True) if chance]
    return f"Estimated chance to win: {', '.join(shares)}." if shares else ""


def chance_text(chance: float) -> str:
    """A chance to win, in whole per cent. Only what is settled is called 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
