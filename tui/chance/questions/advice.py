"""The coach's figures, worked out once for all who are given the same ones."""

from functools import lru_cache

from msgspec.structs import replace

from engine.chance import Advice, View, advise
from engine.lobby.views import TableView

_advise = lru_cache(maxsize=2048)(advise)


def advice_on(view: View) -> Advice | None:
    """Only a player who might call LAST CHANCE is told anything that a spectator is not."""
    me = view.me
    personal = me is not None and me.cash <= view.standing_bid
    return _advise(view if personal else replace(view, seat=None, sealed_bet=None))


def coach_advice(table: TableView) -> Advice | None:
    view: View = table.position
    return advice_on(view) if table.coach else None
