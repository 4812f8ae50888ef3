"""A waiting table's choice of clock."""

from engine.game import Refused
from engine.lobby.session import Session
from engine.lobby.tables.time_control import CLOCKS
from tui.question import Choice

_ABOUT = {
    "brisk": "30 seconds for a decision, and 8 for a bid or a card.",
    "relaxed": "90 seconds for a decision, and 20 for a bid or a card.",
    "none": "Take as long as you like, while you stay connected.",
    "slow": "A day for each answer. Come and go as you please.",
}


def clock_choice(session: Session) -> Choice:
    names, now = list(CLOCKS), session.clock_name()

    def turn(step: int = 1) -> None:
        place = names.index(now) if now in names else -1
        following = names[(place + step) % len(names)]
        try:
            session.hosting().set_clock(following)
        except Refused:
            # Someone may have no room for a slow game, and that must not bar the way to the clocks beyond it.
            if following == "slow":
                session.hosting().set_clock(names[(place + 2 * step) % len(names)])
            raise

    return Choice("Clock", turn, hint=_ABOUT.get(now, ""), detail=now, turn=turn)
