"""One person's record: games, wins, ratings and keys."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lobby.views import Outcome
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.leaderboard import SETTLING
from tui.pages.name import ask_for_name
from tui.question import Choice, Question

_LOOKED_BACK = 50
_FORM = 10


class GameRecord(NamedTuple):
    title: str
    played: int
    won: int
    rating: int | None
    form: tuple[Outcome, ...]
    """The latest first."""
    provisional: bool = False


class ProfilePage(Page):
    """The person's record in each game, and their keys."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        session = navigator.session
        stats = {game_stats.game: game_stats for game_stats in session.stats()}
        recent = session.history(_LOOKED_BACK)
        records = []
        for name, game in navigator.session.games.items():
            form = tuple([played.outcome for played in recent if played.game == name][:_FORM])
            if game_stats := stats.get(name):
                rating = game_stats.standing.rating if game_stats.standing else None
                provisional = game_stats.standing is not None and game_stats.standing.provisional
                records.append(GameRecord(game.title, game_stats.played, game_stats.won, rating, form, provisional))
            else:
                records.append(GameRecord(game.title, 0, 0, None, form))
        self.records = tuple(records)
        if session.me.kind == "account":
            keys = [f"Key: {key}" for key in session.ssh_keys()]
            mark = SETTLING if navigator.connection.plain else f"? means provisional. {SETTLING}"
            settling = [mark] if any(record.provisional for record in records) else []
            rated = "A rated game has two or more people with SSH keys, its full length and no coach."
            self.remarks = (rated, *settling, *keys)
        elif navigator.connection.ssh:
            self.remarks = ("Guests play unrated and are not remembered. An SSH key gives you an account.",)
        else:
            self.remarks = ("Games in this terminal are unrated, and are forgotten when you quit.",)

    def heading(self) -> Heading:
        return Heading("Last Call", "profile", self._navigator.session.me.name)

    def question(self) -> Question:
        navigator = self._navigator
        choices = [Choice("Back", navigator.back), Choice("New name", lambda: ask_for_name(navigator), "n")]
        return Question("", choices, back=navigator.back, extras=(Choice("", navigator.back, "q"),))

    def describe(self) -> Sequence[str]:
        return [f"Profile of {self._navigator.session.me.name}.", *map(_in_words, self.records), *self.remarks]


def _in_words(record: GameRecord) -> str:
    if not record.played:
        return f"{record.title}: not played yet."
    provisional = ", provisional" if record.provisional else ""
    rating = "No rating yet." if record.rating is None else f"Rated {record.rating:,}{provisional}."
    form = f" Latest first: {', '.join(record.form)}." if record.form else ""
    return f"{record.title}: {record.played:,} played, {record.won:,} won. {rating}{form}"
