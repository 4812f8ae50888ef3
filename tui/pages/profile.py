"""One person's record: games, wins, ratings and keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.lobby.views import Outcome
from tui.page import Cursor, Heading, Page
from tui.pages.name import ask_for_name
from tui.question import Choice, Question
from tui.render import theme
from tui.render.lines import BLANK, Line, pad, paragraph
from tui.render.pane import Box, Pane
from tui.render.shapes import framed
from tui.widgets.banner import under_the_sign

if TYPE_CHECKING:
    from tui.navigator import Navigator

_LOOKED_BACK = 50
_FORM = 10
_WIDTH = 78
_MARKS = {"won": ("W ", theme.GREAT), "unfinished": ("· ", theme.FAINT)}
_LOSS = ("L ", theme.BAD)


class Career(NamedTuple):
    title: str
    played: int
    won: int
    rating: int | None
    form: tuple[Outcome, ...]
    """The latest first."""


class ProfilePage(Page):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator
        person, store = navigator.session.person, navigator.store
        tallies = {tally.game: tally for tally in store.player_stats(person.id)}
        recent = store.history(person.id, _LOOKED_BACK)
        careers = []
        for name, game in navigator.session.lobby.context.games.items():
            form = tuple([played.outcome for played in recent if played.game == name][:_FORM])
            if tally := tallies.get(name):
                rating = tally.standing.rating if tally.standing else None
                careers.append(Career(game.title, tally.played, tally.won, rating, form))
            else:
                careers.append(Career(game.title, 0, 0, None, form))
        self._careers = tuple(careers)
        if person.kind == "account":
            keys = [f"Key: {key}" for key in store.keys_of(person.id)]
            self._remarks = ("A rated game has two or more people with SSH keys, and no coach.", *keys)
        elif navigator.connection.ssh:
            self._remarks = ("Guests play unrated and are not remembered. An SSH key gives you an account.",)
        else:
            self._remarks = ("Games in this terminal are unrated, and are forgotten when you quit.",)

    def heading(self) -> Heading:
        return Heading("Last Call", "profile", self._navigator.session.person.name)

    def question(self) -> Question:
        navigator = self._navigator
        choices = [Choice("Back", navigator.back), Choice("New name", lambda: ask_for_name(navigator), "n")]
        return Question("", choices, back=navigator.back, extras=(Choice("", navigator.back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        props = (self._navigator.session.person.name, self._careers, self._remarks)
        height = len(_body(self._careers, self._remarks, _WIDTH - 4)) + 2
        sign, box = under_the_sign(area, _WIDTH, height, ascii=self._navigator.caps.ascii)
        return *sign, Pane("profile", box, _draw, props)

    def describe(self) -> Sequence[str]:
        return [f"Profile of {self._navigator.session.person.name}.", *map(_in_words, self._careers), *self._remarks]


def _in_words(career: Career) -> str:
    if not career.played:
        return f"{career.title}: not played yet."
    rating = "No rating yet." if career.rating is None else f"Rated {career.rating:,}."
    form = f" Latest first: {', '.join(career.form)}." * bool(career.form)
    return f"{career.title}: {career.played:,} played, {career.won:,} won. {rating}{form}"


def _body(careers: Sequence[Career], remarks: Sequence[str], width: int) -> list[Line]:
    body: list[Line] = [((f"{'':<14}{'played':>8}{'won':>8}{'rating':>10}    latest first", theme.MUTED),)]
    for title, played, won, rating, form in careers:
        figures = f"{played:>8,}{won:>8,}{'none' if rating is None else f'{rating:,}':>10}    "
        marks = [_MARKS.get(outcome, _LOSS) for outcome in form]
        body.append(((pad(title, 14), theme.STRONG), (figures, theme.TEXT), *marks))
    return [*body, BLANK, *[line for remark in remarks for line in paragraph(remark, width, theme.MUTED)]]


def _draw(props: tuple[str, tuple[Career, ...], tuple[str, ...]], width: int, height: int) -> list[Line]:
    name, careers, remarks = props
    return framed(_body(careers, remarks, width - 4), width, height, name)
