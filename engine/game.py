"""The one protocol through which the lobby, the bots and the tools know a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")
Event = TypeVar("Event")
Options = TypeVar("Options")
Deck = TypeVar("Deck")

Seat = int
"""A place at the table, counted from 0, clockwise."""

Level = Literal["easy", "normal", "expert"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "expert")

Wait = Literal["decision", "auction", "window", "arranging"]
"""The clocks that a table has. Each kind of prompt runs on one of them."""

OptionValue = int | bool | str

Preset = Literal["people", "tournament"]
"""The kinds of table that a game may give default options of their own."""


class Refused(Exception):
    """Something asked for cannot be done. The message is one plain sentence for whoever asked."""


class IllegalAction(Refused):
    """The rules do not allow this action now. Nothing has changed."""


class LateAction(IllegalAction):
    """The action answers a prompt that has closed."""


class DeckError(Refused):
    """A deck file is ambiguous or unplayable. The message names the row and the cause."""


class Value(Struct, frozen=True, cache_hash=True):
    """The base of states and views: immutable, and hashed once, since screens use them as cache keys."""


class Tagged(Value, frozen=True, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    """The base of actions, events and phases. In JSON the class name, in lower case, is the `type`."""


class Prompt(Value, Generic[Action], frozen=True):
    """A question that waits for one seat."""

    id: int
    """Changes when the question does, which restarts the seat's clock. Never goes down, and tells no secret."""
    wait: str
    """Its kind: a key of the game's `prompt_kinds`."""
    default: Action
    """The safe answer, which the clock gives for a silent player. Records are checked against it: it is a rule."""


class PromptKind(Value, frozen=True):
    """How a table treats one kind of prompt."""

    clock: Wait
    is_reaction: bool = False
    """A chance to react, put to seats that may have nothing to react with. If only one action is legal, the table
    answers for the seat, after a pause that hides this from the others. Bots answer quickly."""


DEFAULT_PROMPT_KINDS: Mapping[str, PromptKind] = {
    "decision": PromptKind("decision"),
    "auction": PromptKind("auction"),
    "window": PromptKind("window", is_reaction=True),
    "arranging": PromptKind("arranging"),
}


class Result(Value, frozen=True):
    winners: tuple[Seat, ...]
    places: tuple[int, ...]
    """Each seat's place, 1 being the best. Tied seats share one."""
    reason: str
    """Why, as a sentence that names nobody."""


class Step(Struct, Generic[State, Action, Event], frozen=True):
    """One move of a match and where it led. The first step of a match is its set-up, which has no seat."""

    seat: Seat | None
    action: Action | None
    state: State
    events: tuple[Event, ...]


class Review(Value, frozen=True):
    """A finished match, looked back on."""

    measure: str
    """What the chart counts, such as "Chips"."""
    unit: str
    """Goes before each figure: "$" or nothing."""
    series: tuple[tuple[int, ...], ...]
    """For each seat, the measure at the start and after each round."""
    turning_points: tuple[str, ...]
    verdicts: tuple[str, ...] = ()
    """For each seat, how much was luck and how much was decisions, where the game can tell."""


class TableOption(Value, frozen=True):
    """A field of a game's options that the host of a table may set."""

    field: str
    label: str
    about: str
    values: tuple[OptionValue, ...]
    """Numbers, both booleans, or names in lower case with underscores for spaces."""


class Game(Protocol[State, Action, View, Event, Options, Deck]):
    """A game as pure functions.

    A state is a `Value` with a field `luck: Luck`, its only source of chance. Every event is public.
    Calling `luck.for_turn` as a seat's turn begins keeps the choices of other turns from shifting its dice.
    Options, decks, actions, views and events can be written as JSON and read back, and the JSON is a promise.

    A game may declare `prompt_kinds`, a mapping of names to `PromptKind`. Otherwise it has `DEFAULT_PROMPT_KINDS`.
    It may declare `presets`, a mapping of `Preset` to options. See `preset_options`.
    It may declare `has_real_choice` and `solo_pace`, which the functions of those names describe.
    It may declare `analysis`, an `engine.analysis.Analysis`, to have its decisions reviewed.
    With that, it may declare `puzzles`, each an `engine.puzzles.PuzzleKind`, for the daily five.
    A game whose options can shorten it may declare `is_standard_length(options)`. A shorter match is not rated.
    It may declare `standing_orders`, for answers given in advance. See engine/standing_orders.py.
    A game with no deck inherits from `Deckless`, and leaves out `deck_type`, `warm` and the four deck functions.
    """

    name: str
    title: str
    blurb: str
    rules_version: int
    min_seats: int
    max_seats: int
    has_coach: bool
    options_type: type[Options]
    """Every field has a default."""
    deck_type: type[Deck]
    action_type: Any
    """The union of the game's actions."""

    def builtin_deck(self) -> Deck: ...

    def read_deck(self, data: bytes) -> Deck:
        """Read a deck file, or raise `DeckError`."""

    def write_deck(self, deck: Deck) -> str: ...

    def describe_deck(self, deck: Deck) -> Sequence[str]:
        """Lines for the deck's owner to check their typing against."""

    def table_options(self, deck: Deck) -> tuple[TableOption, ...]: ...

    def warm(self, deck: Deck) -> None:
        """Fill caches before play, so that no table waits for them."""

    def start(self, options: Options, deck: Deck, seats: int, seed: bytes) -> tuple[State, tuple[Event, ...]]:
        """Set a match up, or raise `Refused` if these options or this many seats cannot be played."""

    def awaited(self, state: State) -> tuple[Seat, ...]:
        """The seats that have a prompt. This is public."""

    def prompt(self, state: State, seat: Seat) -> Prompt[Action] | None: ...

    def legal_actions(self, state: State, seat: Seat) -> Sequence[Action]:
        """Everything the seat may do. Where that is any order of many cards, a few orders stand for the rest."""

    def is_late(self, state: State, seat: Seat, prompt_id: int, action: Action) -> bool:
        """Whether an action sent in answer to `prompt_id` would land on a different question."""

    def apply(self, state: State, seat: Seat, action: Action) -> tuple[State, tuple[Event, ...]]:
        """The next state and what happened on the way, or `IllegalAction`."""

    def view(self, state: State, seat: Seat | None) -> View:
        """What a seat may know, or with `None` what a spectator may."""

    def result(self, state: State) -> Result | None: ...

    def is_out(self, state: State, seat: Seat) -> bool:
        """Whether the seat has been knocked out, so that leaving is no longer walking out."""

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        """The event as a plain sentence for the log. Empty if it deserves none."""

    def dwell(self, events: Sequence[Event]) -> float:
        """Seconds that a person needs to take these events in before a bot moves."""

    def choose(self, level: Level, view: View, legal: Sequence[Action], whim: Random) -> Action:
        """A bot's move. `whim` is its source of randomness, which has nothing to do with the dice."""

    def thinks_long(self, level: Level, view: View) -> bool:
        """Whether `choose` may need over 2 ms here, and so belongs in a worker. Never so for "normal"."""

    def trait(self, state: State, seat: Seat) -> str | None:
        """What sets a seat apart by lot, such as an ability, for statistics."""

    def review(self, steps: Sequence[Step[State, Action, Event]], names: Sequence[str]) -> Review: ...


AnyGame = Game[Any, Any, Any, Any, Any, Any]


class NoDeck(Value, frozen=True, forbid_unknown_fields=True):
    """What a game with no deck is given as its deck. In a record it is `{}`."""


class Deckless:
    """The base of a game that has no deck."""

    title: str
    deck_type = NoDeck

    def builtin_deck(self) -> NoDeck:
        return NoDeck()

    def read_deck(self, data: bytes) -> NoDeck:
        raise DeckError(f"{self.title} has no deck.")

    def write_deck(self, deck: NoDeck) -> str:
        raise DeckError(f"{self.title} has no deck.")

    def describe_deck(self, deck: NoDeck) -> Sequence[str]:
        return ()

    def warm(self, deck: NoDeck) -> None:
        pass


def has_deck(game: AnyGame) -> bool:
    return game.deck_type is not NoDeck


def preset_options(game: AnyGame, preset: Preset) -> Any:
    """The options that such a table starts with. A tournament falls back on people's, and those on the plain ones."""
    presets: Mapping[Preset, object] = getattr(game, "presets", {})
    return presets.get(preset, presets.get("people", game.options_type()))


def has_real_choice(game: AnyGame, view: Any, seat: Seat) -> bool:
    """Whether the seat's open reaction is worth asking a person about. Always, unless the game has this method.

    Given a view that is not the seat's own, it says whether that might be so, on what this view knows.
    """
    test: Callable[[Any, Seat], bool] | None = getattr(game, "has_real_choice", None)
    return test is None or test(view, seat)


def solo_pace(game: AnyGame) -> float:
    """Scales `dwell` and the animations for someone alone with bots. 1, unless the game has this attribute."""
    pace: float = getattr(game, "solo_pace", 1.0)
    return pace


def prompt_kind(game: AnyGame, prompt: Prompt[Any]) -> PromptKind:
    kinds: Mapping[str, PromptKind] = getattr(game, "prompt_kinds", DEFAULT_PROMPT_KINDS)
    if prompt.wait not in kinds:
        raise LookupError(f"{game.title} does not list {prompt.wait!r} in its prompt_kinds")
    return kinds[prompt.wait]
