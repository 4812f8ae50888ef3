"""The best rated players of each game."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lobby.session import RECORD_MATCHES, SETTLING_MATCHES, SETTLING_OPPONENTS
from engine.lobby.views import LeaderboardRow
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.question import Choice, Question

_LEADERS = 50
SETTLING = (
    f"To be ranked, play {SETTLING_MATCHES} rated games, and meet {SETTLING_OPPONENTS} people "
    f"who have played {RECORD_MATCHES}."
)


class GameRanking(NamedTuple):
    title: str
    rows: tuple[LeaderboardRow, ...]
    mine: LeaderboardRow | None


class LeaderboardPage(Page):
    """Each game's ranking, as it stood when the page was opened."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        mine = {stats.game: stats.standing for stats in navigator.session.account.stats()}
        self.rankings = [
            GameRanking(game.title, tuple(navigator.session.leaderboard(name, _LEADERS)), mine.get(name))
            for name, game in navigator.session.games.items()
        ]

    def heading(self) -> Heading:
        return Heading("Last Call", "leaderboard", self._navigator.session.me.name)

    def question(self) -> Question:
        back, note = self._navigator.back, SETTLING
        return Question("", [Choice("Back", back)], back=back, note=note, extras=(Choice("", back, "q"),))

    def describe(self) -> Sequence[str]:
        lines = []
        for title, rows, mine in self.rankings:
            lines.append(f"{title} leaderboard:" if rows else f"{title} leaderboard: nobody is ranked yet.")
            lines += [
                f"Place {n}: {s.name}, rated {s.rating}, won {s.wins} of {s.games}." for n, s in enumerate(rows, 1)
            ]
            lines += [f"Your rating is {mine.rating}{', provisional' if mine.provisional else ''}."] if mine else []
        return [*lines, SETTLING]
