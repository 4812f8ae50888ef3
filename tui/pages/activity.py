"""The game being played now and the latest public results, in words and as a list to choose from."""

from functools import partial

from engine.lobby.session import Session
from engine.lobby.views import LiveGame, LobbyView, PublicResult
from engine.wording import listed
from tui.navigator import Navigator
from tui.pages.history import open_replay
from tui.pages.menu import MenuPage
from tui.question import Choice


def live_lines(session: Session, live: LiveGame | None) -> tuple[str, ...]:
    if live is None:
        return ()
    return f"{session.games[live.listing.game].title}: {listed(live.listing.players)}", live.latest


def result_line(session: Session, result: PublicResult) -> str:
    losers = [name for name in result.players if name not in result.winners]
    outcome = f"beat {listed(losers)}" if losers else "drew"
    return f"{session.games[result.game].title}: {listed(result.winners)} {outcome}"


def open_activity(navigator: Navigator, view: LobbyView) -> None:
    session = navigator.session
    choices = [
        Choice(result_line(session, result), partial(open_replay, navigator, result.id), hint=f"Replay {result.id}.")
        for result in view.results
    ]
    if view.live:
        playing, latest = live_lines(session, view.live)
        choices.insert(0, Choice(playing, partial(session.watch, view.live.listing.code), hint=latest, detail="live"))
    title = "Public games, latest first" if choices else "No public game has been played yet"
    navigator.open(MenuPage(navigator, "results", title, lambda: choices, wide=bool(choices)))
