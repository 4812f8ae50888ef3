"""The coach's figures, worked out once for a view however many keys are pressed on it."""

from functools import lru_cache

from engine.chance import Advice, View, advise
from engine.lobby.views import TableView

advice_on = lru_cache(maxsize=4096)(advise)


def coaching(table: TableView) -> Advice | None:
    view: View = table.position
    return advice_on(view) if table.coach else None
