"""Looking back: finished games, a profile and the leaderboard."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from engine.game import Refused
from engine.lobby.store import Played, Standing, Tally
from tui.kit import theme
from tui.kit.lines import BLANK, Line, pad, paragraph
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.presenter import Topic
from tui.kit.question import Choice, Field, Question
from tui.kit.shapes import framed
from tui.pages.listpage import ListPage
from tui.pages.reader import ReaderPage
from tui.pages.replay import ReplayPage

if TYPE_CHECKING:
    from tui.usher import Usher

_PAGE = 50
_LEADERS = 25


def open_history(usher: "Usher", offset: int = 0) -> None:
    played = usher.store.history(usher.visit.person.id, _PAGE + 1, offset)
    choices = [_match(usher, one) for one in played[:_PAGE]]
    if len(played) > _PAGE:
        choices.append(Choice("Earlier games", partial(open_history, usher, offset + _PAGE)))
    by_id = partial(usher.ask, Field("Match id:", partial(_replay, usher), 40))
    choices.append(Choice("Replay by id", by_id, hint="Any finished game from a public table, or one of your own."))
    title = "Your games, latest first" if played else "You have not finished a game yet"
    usher.open(ListPage(usher, "history", title, lambda: choices, width=78))


def _match(usher: "Usher", played: Played) -> Choice:
    when = datetime.fromtimestamp(played.ended, UTC).strftime("%Y-%m-%d %H:%M UTC")
    change = "" if played.rating_change is None else f" · {played.rating_change:+}"
    return Choice(
        f"{when}  {usher.visit.lobby.game(played.game).title}",
        partial(_replay, usher, played.id),
        hint=f"Replay {played.id}: {', '.join(played.players)}",
        detail=f"{played.outcome} · {played.place} of {len(played.players)}{change}",
    )


def _replay(usher: "Usher", match_id: str) -> None:
    record = usher.store.record(match_id.strip().lower(), usher.visit.person.id)
    if record is None:
        raise Refused("There is no finished match with that id that you may see.")
    usher.open(ReplayPage(usher, record))


def open_profile(usher: "Usher") -> None:
    person, games = usher.visit.person, usher.visit.lobby.house.games
    tallies = {tally.game: tally for tally in usher.store.tallies(person.id)}
    lines = [f"{game.title}: {_career(tallies.get(name))}" for name, game in games.items()]
    if person.kind == "account":
        lines.append("A game is rated when two or more people with SSH keys play it with the coach off.")
        lines += [f"Key: {key}" for key in usher.store.keys_of(person.id)]
    else:
        lines.append("Guests play unrated, and are forgotten when they go. Connect with an SSH key to keep a record.")
    usher.open(ReaderPage(usher, "profile", Topic(person.name, tuple(lines))))


def _career(tally: Tally | None) -> str:
    if tally is None or not tally.played:
        return "not played yet."
    standing = tally.standing
    rating = f"Rated {standing.rating:,} after {standing.games:,} rated." if standing else "No rating yet."
    return f"{tally.played:,} played, {tally.won:,} won. {rating}"


def open_leaderboard(usher: "Usher") -> None:
    usher.open(LeaderboardPage(usher))


class LeaderboardPage(Page):
    def __init__(self, usher: "Usher") -> None:
        self._usher = usher
        games = usher.visit.lobby.house.games.values()
        self._boards = [(game.title, tuple(usher.store.leaderboard(game.name, _LEADERS))) for game in games]

    def heading(self) -> Heading:
        return Heading("Last Call", "leaderboard", self._usher.visit.person.name)

    def question(self) -> Question:
        back, note = self._usher.back, "Games against bots alone do not count."
        return Question("", [Choice("Back", back)], back=back, note=note, extras=(Choice("", back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        area, panes = area.centred(40 * len(self._boards), _LEADERS + 3), []
        width = area.width // len(self._boards)
        for title, standings in self._boards:
            box, area = area.split_left(width)
            panes.append(Pane(title, box, _draw_leaders, (title, standings, self._usher.visit.person.name)))
        return panes

    def describe(self) -> Sequence[str]:
        lines = []
        for title, standings in self._boards:
            lines.append(f"{title} leaderboard:" + " nobody is rated yet." * (not standings))
            lines += [
                f"Place {n}: {s.name}, rated {s.rating}, won {s.wins} of {s.games}." for n, s in enumerate(standings, 1)
            ]
        return lines


def _draw_leaders(facts: tuple[str, tuple[Standing, ...], str], width: int, height: int) -> list[Line]:
    title, standings, me = facts
    body: list[Line] = [((f"{'':<17}{'rating':>7}{'won':>6}{'of':>6}", theme.MUTED),)]
    for place, one in enumerate(standings, 1):
        ink = theme.GREAT if one.name == me else theme.TITLE if place == 1 else theme.TEXT
        mark = "▸" if one.name == me else " "
        body.append(((f"{mark}{place:>2}  {pad(one.name, 12)}{one.rating:>7,}{one.wins:>6,}{one.games:>6,}", ink),))
    if not standings:
        body = [BLANK, *paragraph("Nobody is rated yet. Play someone with an SSH key to be first.", width - 4)]
    return framed(body, width, height, title)
