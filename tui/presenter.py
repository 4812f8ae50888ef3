"""What a game supplies in order to be shown. The table page adds the header, log, chat, prompt and clock."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from textual.screen import Screen

from engine.game import Seat, Value
from engine.lobby.views import SeatView, TableView
from engine.match import Match
from tui.question import Choice, Question

TABLE_KEYS = ("t", "q", "?", "w", "escape", "enter", "space")
"""The table page's own, which no game may use as hot keys."""


class Animation(NamedTuple):
    beats: tuple[float, ...]
    """How many seconds each frame lasts. Few frames, since each is sent to every viewer."""
    suspense: int = 0
    """For this many frames the log and the prompt are held back, so as not to give the outcome away."""


class AnimationFrame(Value, frozen=True):
    """An animation in progress."""

    events: tuple[Any, ...]
    before: TableView
    """The table before those events."""
    frame: int
    is_suspense: bool = False
    """It has yet to show how things came out."""


class Scene(Value, frozen=True):
    table: TableView
    focus: Choice | None = None
    """The highlighted choice."""
    amount: int | None = None
    """The amount that goes with it."""
    playback: AnimationFrame | None = None
    seconds_left: int | None = None
    """Of the running clock. Counts down from 5 for everyone, and is None until then."""
    ascii: bool = False
    """The terminal has no block glyphs, so letters built of them cannot be read."""
    large: bool = False
    """The screen has its large layout."""
    few_colours: bool = False
    """The terminal has 16 colours or none, so two shades cannot share a cell."""


class GiveOrder(NamedTuple):
    """Sent in place of an action, to leave a standing order with the table. None withdraws it."""

    order: Any


class Presenter:
    """One viewer's side of one match. It may keep a half-made action, but only while that is legal.

    Every `TableView` that it is given has a `position`. Some may be skipped, and a replay goes backwards too.
    """

    def __init__(self, send: Callable[[Any], object]) -> None:
        """`send` plays an action in answer to the open prompt."""
        self._send = send

    def heading(self, table: TableView) -> str:
        """Where the game stands, in a few words for the header."""
        raise NotImplementedError

    def question(self, table: TableView) -> Question:
        """With no prompt, says what is happening and who is awaited. With one, Enter alone sends its default."""
        raise NotImplementedError

    def default_played(self, table: TableView) -> str:
        """What the clock does in answer to this table's prompt, to follow "the clock"."""
        return "gave the safe answer"

    def props(self, scene: Scene) -> Hashable:
        """What the game's screen hands out to its panels."""
        raise NotImplementedError

    def click(self, table: TableView, target: Hashable) -> None:
        """A click on something that is not a choice."""

    def animation(self, table: TableView) -> Animation | None:
        """For `table.events`, if they deserve one."""
        return None

    def describe(self, table: TableView) -> Sequence[str]:
        """All that the panels show, as sentences for a screen reader."""
        raise NotImplementedError

    def brief(self, table: TableView) -> Sequence[str]:
        """The one to three sentences of it that the present question turns on."""
        return self.describe(table)

    def news(self, table: TableView) -> Sequence[str] | None:
        """`table.events` in few words, for a player in plain mode. With None, the log is read as it is."""
        return None

    def reminders(self, table: TableView) -> Sequence[str]:
        """What that player cannot answer without. Each is said only when it has changed."""
        return self.brief(table)

    def spoken_label(self, table: TableView, choice: Choice) -> str:
        """For a choice whose label means little without its hint."""
        return choice.label

    def topic(self, table: TableView) -> str:
        """The title of the rules that apply now."""
        return ""


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    """One that starts with "TERM: " has that term picked out."""


def is_command(text: str) -> bool:
    return text.startswith("ssh ")


class LessonStep(NamedTuple):
    """A step of a lesson."""

    says: str
    moves: tuple[tuple[Seat, Any], ...] = ()
    """Played in order. If the first is seat 0's, the learner makes it, and finds it highlighted."""
    accepts: Callable[[Any], bool] | None = None
    """Which other actions the learner may make in its place."""


class Lesson(NamedTuple):
    opponents: tuple[str, ...]
    match: Callable[[], Match]
    steps: tuple[LessonStep, ...]
    coach: bool = False


class GameUi(NamedTuple):
    """All that the screens and plain mode need of a game."""

    presenter: type[Presenter]
    screen: type[Screen[None]]
    """A subclass of `GameScreen`."""
    rules: tuple[Topic, ...]
    hot_key: str = ""
    """Chooses the game in the lobby."""
    lesson: Lesson | None = None


def coach_chooses(table: TableView) -> bool:
    """Whether the highlight is the coach's. A lesson, which has no code, highlights its own moves."""
    return table.coach and bool(table.code)


def seat_tag(seat: SeatView, *, mine: bool) -> str:
    """What goes in brackets after a name: at most 8 letters. Every seat that a machine plays says so."""
    if seat.kind in ("bot", "program"):
        return "bot"
    if seat.presence in ("stand-in", "left"):
        return "stand-in"
    if seat.has_poor_link:
        return "you, lag" if mine else "lag"
    return "you" if mine else "away" if seat.presence == "away" else ""


def seat_label(seat: SeatView, *, mine: bool) -> str:
    return f"{seat.name} ({tag})" if (tag := seat_tag(seat, mine=mine)) else seat.name
