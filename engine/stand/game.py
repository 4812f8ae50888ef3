"""Last Stand behind the protocol that the lobby knows."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Any, get_args

from engine.game import Level, Prompt, PromptKind, Result, Seat, TableOption
from engine.stand import bots, deck, legal, narration, real_choice, review, suggestions
from engine.stand.actions import Action
from engine.stand.analysis import StandAnalysis
from engine.stand.deck import Deck
from engine.stand.events import Event, EventLog
from engine.stand.opening import MAX_SEATS, MIN_SEATS, deal
from engine.stand.puzzles import PUZZLES
from engine.stand.rules import act, result_of
from engine.stand.state import AbilityRule, Options, SaleRule, State
from engine.stand.view import View, view_of


class LastStand:
    """Implements `Game` for Last Stand."""

    name = "stand"
    title = "Last Stand"
    blurb = "Throw dice at the other boards. Every card you lose becomes a weapon."
    rules_version = 1
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    has_coach = True
    analysis = StandAnalysis()
    puzzles = PUZZLES
    solo_pace = 0.45
    options_type = Options
    deck_type = Deck
    action_type: Any = Action
    prompt_kinds = MappingProxyType(
        {
            "decision": PromptKind("decision"),
            "window": PromptKind("window", is_reaction=True),
            "arranging": PromptKind("arranging"),
        }
    )
    presets = MappingProxyType({"tournament": Options(abilities="one_for_all")})

    builtin_deck = staticmethod(deck.builtin_deck)
    read_deck = staticmethod(deck.read_deck)
    write_deck = staticmethod(deck.write_deck)
    describe_deck = staticmethod(deck.describe_deck)
    legal_actions = staticmethod(legal.legal_actions)
    has_real_choice = staticmethod(real_choice.has_real_choice)
    narrate = staticmethod(narration.narrate)
    dwell = staticmethod(narration.dwell)
    thinks_long = staticmethod(bots.thinks_long)
    review = staticmethod(review.review)

    def table_options(self, deck: Deck) -> tuple[TableOption, ...]:
        abilities = "Dealt as in the rulebook, the same for everyone, or none."
        sale = "Swap up to two cards one for one, or give up to two for a single card."
        return (
            TableOption("abilities", "Abilities", abilities, get_args(AbilityRule)),
            TableOption("garage_sale", "GARAGE SALE", sale, get_args(SaleRule)),
        )

    def warm(self, deck: Deck) -> None:
        pass

    def start(self, options: Options, deck: Deck, seats: int, seed: bytes) -> tuple[State, tuple[Event, ...]]:
        log: EventLog = []
        return deal(options, deck, seats, seed, log), tuple(log)

    def awaited(self, state: State) -> tuple[Seat, ...]:
        return state.table.awaited

    def prompt(self, state: State, seat: Seat) -> Prompt[Action] | None:
        return suggestions.prompt_for(state, seat)

    def is_late(self, state: State, seat: Seat, prompt_id: int, action: Action) -> bool:
        return prompt_id != state.table.question

    def apply(self, state: State, seat: Seat, action: Action) -> tuple[State, tuple[Event, ...]]:
        log: EventLog = []
        return act(state, seat, action, log), tuple(log)

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, seat)

    def result(self, state: State) -> Result | None:
        return result_of(state.table)

    def choose(self, level: Level, view: View, legal: Sequence[Action], whim: Random) -> Action:
        return bots.choose(level, view, legal, whim)

    def is_out(self, state: State, seat: Seat) -> bool:
        return state.table.players[seat].out

    def trait(self, state: State, seat: Seat) -> str | None:
        abilities = [player.ability for player in state.table.players]
        return str(abilities[seat]) if len(set(abilities)) > 1 else None


LAST_STAND = LastStand()
