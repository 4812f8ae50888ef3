"""One person's finished games, each of which opens as a replay."""

from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from engine.game import Refused
from engine.lobby.store import Played
from tui.kit.question import Choice, Field
from tui.pages.listpage import ListPage
from tui.pages.replay import ReplayPage

if TYPE_CHECKING:
    from tui.usher import Usher

_PAGE = 50
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def open_history(usher: "Usher", offset: int = 0) -> None:
    played = usher.store.history(usher.visit.person.id, _PAGE + 1, offset)
    choices = [_match(usher, one) for one in played[:_PAGE]]
    if len(played) > _PAGE:
        choices.append(Choice("Earlier games", partial(open_history, usher, offset + _PAGE)))
    by_id = partial(usher.ask, Field("Match id:", partial(_replay, usher), 40))
    choices.append(Choice("Replay by id", by_id, hint="Any finished game from a public table, or one of your own."))
    title = "Your games, latest first (UTC)" if played else "You have not finished a game yet"
    usher.open(
        ListPage(usher, "history", title, lambda: choices, width=100 if played else 62, default=0 if played else 1)
    )


def _match(usher: "Usher", played: Played) -> Choice:
    when = datetime.fromtimestamp(played.ended, UTC).strftime("%Y-%m-%d %H:%M")
    change = "" if played.rating_change is None else f" · {played.rating_change:+}"
    outcome = (
        f"{played.place}{_SUFFIXES.get(played.place, 'th')} of {len(played.players)}"
        if played.outcome == "lost"
        else played.outcome
    )
    return Choice(
        f"{when}  {usher.visit.lobby.game(played.game).title}",
        partial(_replay, usher, played.id),
        hint=f"Replay {played.id}: {', '.join(played.players)}",
        aside=", ".join([name for seat, name in enumerate(played.players) if seat != played.seat]),
        detail=f"{outcome}{change}",
    )


def _replay(usher: "Usher", match_id: str) -> None:
    record = usher.store.record(match_id.strip().lower(), usher.visit.person.id)
    if record is None:
        raise Refused("There is no finished match with that id that you may see.")
    usher.open(ReplayPage(usher, record))
