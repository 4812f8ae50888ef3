"""One person's record: games, wins, ratings and keys."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lobby.people.views import Contact, HeadToHead
from engine.lobby.views import Outcome
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.ladder import progress
from tui.pages.leaderboard import SETTLING
from tui.pages.name import ask_for_name
from tui.pages.tournament_list import result_lines
from tui.question import Choice, Question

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
    """A person's record in each game. One's own has one's keys, and another's has one's record against them."""

    def __init__(self, navigator: Navigator, other: Contact | None = None) -> None:
        self._navigator = navigator
        session = navigator.session
        self._other = other
        self.person_id = other.id if other else session.me.id
        profile = session.contacts.profile(self.person_id)
        stats = {game_stats.game: game_stats for game_stats in profile.stats}
        records = []
        for name, game in navigator.session.games.items():
            form = tuple([outcome for played, outcome in profile.form if played == name][:_FORM])
            if game_stats := stats.get(name):
                rating = game_stats.standing.rating if game_stats.standing else None
                provisional = game_stats.standing is not None and game_stats.standing.provisional
                records.append(GameRecord(game.title, game_stats.played, game_stats.won, rating, form, provisional))
            else:
                records.append(GameRecord(game.title, 0, 0, None, form))
        self.records = tuple(records)
        ladders = [
            f"{game.title} ladder: {progress(game, stats[name].rung)} climbed."
            for name, game in session.games.items()
            if name in stats and stats[name].rung
        ]
        mark = SETTLING if navigator.connection.plain else f"? means provisional. {SETTLING}"
        settling = [mark] if any(record.provisional for record in records) else []
        if other:
            against = [
                _against(session.games[one.game].title, one) for one in profile.against if one.game in session.games
            ]
            self.remarks = (*(against or [f"You have not finished a game with {other.name} yet."]), *settling)
        elif session.me.kind == "account":
            keys = [f"Key: {key}" for key in session.account.ssh_keys()]
            rated = "A rated game has two or more people with SSH keys, its full length and no coach."
            self.remarks = (rated, *settling, *keys)
        elif navigator.connection.ssh:
            self.remarks = ("Guests play unrated and are not remembered. An SSH key gives you an account.",)
        else:
            self.remarks = ("Games in this terminal are unrated, and are forgotten when you quit.",)
        self.remarks = (*ladders, *result_lines(session, self.person_id), *self.remarks)

    @property
    def name(self) -> str:
        return self._other.name if self._other else self._navigator.session.me.name

    def heading(self) -> Heading:
        return Heading("Last Call", "profile", self._navigator.session.me.name)

    def question(self) -> Question:
        navigator = self._navigator
        choices = [Choice("Back", navigator.back)]
        if self._other is None:
            choices.append(Choice("New name", lambda: ask_for_name(navigator), "n"))
        return Question("", choices, back=navigator.back, extras=(Choice("", navigator.back, "q"),))

    def describe(self) -> Sequence[str]:
        return [f"Profile of {self.name}.", *map(_in_words, self.records), *self.remarks]


def _against(title: str, record: HeadToHead) -> str:
    return f"{title} together: {record.met:,}. You finished ahead in {record.ahead:,}, and behind in {record.behind:,}."


def _in_words(record: GameRecord) -> str:
    if not record.played:
        return f"{record.title}: not played yet."
    provisional = ", provisional" if record.provisional else ""
    rating = "No rating yet." if record.rating is None else f"Rated {record.rating:,}{provisional}."
    form = f" Latest first: {', '.join(record.form)}." if record.form else ""
    return f"{record.title}: {record.played:,} played, {record.won:,} won. {rating}{form}"
