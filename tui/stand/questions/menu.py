"""One step of a question. An option either is an action or leads to another step."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from engine.game import Seat
from engine.lobby.views import TableView
from engine.stand import Action, Board, View
from engine.stand.coach import suggest
from tui.presenter import coach_chooses
from tui.stand.questions.click_targets import NO_HIGHLIGHT, ClickScope, Highlight

DIE_KEYS = "abcdef"
"""Letters, since a digit beside a die would be read as its face."""


class PromptContext(NamedTuple):
    """What every menu needs to know of the open prompt."""

    view: View
    seat: Seat
    names: tuple[str, ...]
    default: Action
    """Every step highlights the option that leads here, if one does. A lesson may make it any action."""
    coach_says: str = ""
    """Why, if the default is the coach's."""
    guided: bool = False
    """In a lesson, the learner takes each step of aiming that a real game would have taken for them."""
    unaided: bool = False
    """In a puzzle, no card or target is recommended."""

    @property
    def board(self) -> Board:
        return self.view.players[self.seat].board

    def who(self, seat: Seat) -> str:
        return "you" if seat == self.seat else self.names[seat]

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.seat else f"{self.names[seat]}'s"


def prompt_context(table: TableView, seat: Seat, default: Action) -> PromptContext:
    if coach_chooses(table) and (suggestion := suggest(table.position)):
        return PromptContext(table.position, seat, table.names, suggestion.action, f"Coach: {suggestion.why}")
    guided = not (table.code or table.match_id)
    return PromptContext(table.position, seat, table.names, default, guided=guided, unaided=table.unaided)


class MenuOption(NamedTuple):
    """An action to send, or the way to the next menu."""

    label: str
    then: "Action | Callable[[], MoveMenu]"
    key: str = ""
    hint: str | Callable[[int], str] = ""
    highlight: Highlight = NO_HIGHLIGHT
    """Its cursor is also what a click must hit to choose the option."""
    why_not: str = ""


class MoveMenu(NamedTuple):
    """One step of making a move: its question and its options."""

    text: str
    options: Sequence[MenuOption]
    default: int = 0
    board: Seat | None = None
    """The board that the options lie on."""
    click_scope: ClickScope = "card"
    close_up: bool = False
    """That board is shown alone, to its full depth."""


def digit(place: int) -> str:
    """The hot key of an option, counted from 0."""
    return str(place + 1) if place < 9 else ""


def first(matches: Iterable[bool]) -> int:
    return next((place for place, match in enumerate(matches) if match), 0)
