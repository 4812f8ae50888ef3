"""What a game supplies in order to be shown. The table page adds the header, log, chat, prompt and clock."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol

from engine.game import Seat
from engine.lobby.views import SeatView, TableView
from engine.match import Match
from tui.question import Choice, Question
from tui.render.pane import Box, Pane

TABLE_KEYS = ("t", "q", "?", "w", "escape", "enter", "space")
"""The table page's own, which no game may use as hot keys."""


class Animation(NamedTuple):
    beats: tuple[float, ...]
    """How many seconds each frame lasts. Few frames, since each is sent to every viewer."""
    suspense: int = 0
    """For this many frames the log and the prompt are held back, so as not to give the outcome away."""


class AnimationFrame(NamedTuple):
    """An animation in progress."""

    events: tuple[Any, ...]
    before: TableView
    """The table before those events."""
    frame: int


class Scene(NamedTuple):
    table: TableView
    focus: Choice | None = None
    """The highlighted choice."""
    amount: int | None = None
    """Where its dial stands."""
    moment: AnimationFrame | None = None
    seconds_left: int | None = None
    """Of the running clock. Counts down from 5 for everyone, and is None until then."""
    ascii: bool = False
    """The terminal has no block glyphs, so letters built of them cannot be read."""


class Presenter(Protocol):
    """One viewer's side of one match. It may keep a half-made action, and must drop it when the prompt changes.

    Every `TableView` that it is given has a `position`. Some may be skipped, and a replay goes backwards too.
    """

    def heading(self, table: TableView) -> str:
        """Where the game stands, in a few words for the header."""

    def question(self, table: TableView) -> Question:
        """With no prompt, says what is happening and who is awaited. With one, Enter alone sends its default."""

    def automatic(self, table: TableView) -> object | None:
        """An answer to the prompt that the player gave in advance, if they did."""

    def panes(self, scene: Scene, area: Box) -> tuple[Sequence[Pane], Box]:
        """Lay the game out in an area of at least 80 by 19, and say what is left for the log and the chat."""

    def point_at(self, table: TableView, click_target: Hashable) -> None:
        """A click on something that is not a choice."""

    def animation(self, table: TableView) -> Animation | None:
        """For `table.events`, if they deserve one."""

    def describe(self, table: TableView) -> Sequence[str]:
        """All that the panes show, as sentences for a screen reader."""

    def brief(self, table: TableView) -> Sequence[str]:
        """The one to three sentences of it that the present question turns on."""

    def topic(self, table: TableView) -> str:
        """The title of the rules that apply now."""


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    """One that starts with "TERM: " has that term picked out."""


class LessonStep(NamedTuple):
    """A step of a tutorial."""

    says: str
    moves: tuple[tuple[Seat, Any], ...] = ()
    """Played in order. If the first is seat 0's, the learner makes it, and finds it highlighted."""
    accepts: Callable[[Any], bool] | None = None
    """Which other actions the learner may make in its place."""


class Lesson(NamedTuple):
    opponents: tuple[str, ...]
    match: Callable[[], Match]
    stages: tuple[LessonStep, ...]
    coach: bool = False


class GameUi(NamedTuple):
    presenter: Callable[[Callable[[Any], object]], Presenter]
    """Takes the function that sends an action in answer to the open prompt."""
    rules: tuple[Topic, ...]
    lesson: Lesson


def is_forced(table: TableView) -> bool:
    """The table passes by itself for a player who is awaited only because a card of theirs is unknown."""
    return table.prompt is not None and table.prompt.wait == "window" and len(table.legal) == 1


def seat_tag(seat: SeatView, *, mine: bool) -> str:
    """What goes in brackets after a name: at most 8 letters. Every seat that a machine plays says so."""
    if seat.kind in ("bot", "program"):
        return "bot"
    if seat.presence in ("stand-in", "left"):
        return "stand-in"
    return "you" if mine else "away" if seat.presence == "away" else ""


def seat_label(table: TableView, seat: Seat) -> str:
    tag = seat_tag(table.seats[seat], mine=seat == table.seat)
    return f"{table.seats[seat].name} ({tag})" if tag else table.seats[seat].name
