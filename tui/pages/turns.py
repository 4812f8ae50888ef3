"""Going from one slow game that awaits a person to the next."""

from engine.lobby.views import Turn
from engine.wording import counted, time_left
from tui.navigator import Navigator
from tui.question import Choice

NEXT_GAME_KEY = "g"


def next_game_key(navigator: Navigator, here: str) -> Choice:
    """For the slow table with this code."""

    def go() -> None:
        session = navigator.session
        if turn := next((turn for turn in session.turns() if turn.code != here), None):
            session.join(turn.code)
        else:
            session.go_to_lobby()
            navigator.inform("No other game awaits you.")

    return Choice("go to next", go, NEXT_GAME_KEY)


def your_turn_choice(navigator: Navigator, first: Turn, count: int) -> Choice:
    """For the top of the lobby's menu."""
    session, left = navigator.session, time_left(first.deadline - navigator.clock.now())
    hint = f"{session.games[first.game].title} at table {first.code}, with {left} left."
    return Choice("Your turn", lambda: session.join(first.code), NEXT_GAME_KEY, hint, detail=counted(count, "game"))
