"""One person's finished games, each of which opens as a replay."""

from datetime import UTC, datetime
from functools import partial

from engine.game import Refused, Seat
from engine.lobby.views import HistoryEntry
from engine.wording import ordinal
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.replay import ReplayPage
from tui.question import Choice, Field

_PAGE = 50


def open_history(navigator: Navigator, offset: int = 0) -> None:
    played = navigator.session.account.history(_PAGE + 1, offset)
    choices = [_match(navigator, one) for one in played[:_PAGE]]
    if len(played) > _PAGE:
        choices.append(Choice("Earlier games", partial(open_history, navigator, offset + _PAGE)))
    by_id = partial(navigator.ask, Field("Match id:", partial(open_replay, navigator), 40))
    choices.append(Choice("Replay by id", by_id, hint="Any finished game from a public table, or one of your own."))
    title = "Your games, latest first (UTC)" if played else "You have not finished a game yet"
    navigator.open(
        MenuPage(navigator, "history", title, lambda: choices, wide=bool(played), default=0 if played else 1)
    )


def _match(navigator: Navigator, played: HistoryEntry) -> Choice:
    when = datetime.fromtimestamp(played.ended, UTC).strftime("%Y-%m-%d %H:%M")
    change = "" if played.rating_change is None else f" · {played.rating_change:+}"
    outcome = f"{ordinal(played.place)} of {len(played.players)}" if played.outcome == "lost" else played.outcome
    return Choice(
        f"{when}  {navigator.session.game(played.game).title}",
        partial(open_replay, navigator, played.id, played.seat),
        hint=f"Replay {played.id}: {', '.join(played.players)}",
        aside=", ".join([name for seat, name in enumerate(played.players) if seat != played.seat]),
        detail=f"{outcome}{change}",
    )


def open_replay(navigator: Navigator, match_id: str, seat: Seat | None = None) -> None:
    record = navigator.session.account.record(match_id.strip().lower())
    if record is None:
        raise Refused("There is no finished match with that id that you may see.")
    navigator.open(ReplayPage(navigator, record, seat))
