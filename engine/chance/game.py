"""Last Chance as the lobby knows it."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from engine.chance import bots, deck, narration, odds, rules
from engine.chance.actions import Action
from engine.chance.analysis import ChanceAnalysis
from engine.chance.cards import Deck
from engine.chance.events import Event
from engine.chance.orders import ChanceOrders
from engine.chance.phases import Over
from engine.chance.puzzles import PUZZLES
from engine.chance.review import review
from engine.chance.state import DEFAULT_CARDS, MAX_GAME_CARDS, Options, State
from engine.chance.view import View, view_of
from engine.game import Game, Level, PromptKind, Result, Seat, TableOption


class LastChanceGame:
    """Implements `Game` for Last Chance."""

    name = "chance"
    title = "Last Chance"
    blurb = "Bid for the dice, bet on the roller, and finish richest."
    rules_version = 1
    min_seats = rules.MIN_SEATS
    max_seats = rules.MAX_SEATS
    has_coach = True
    analysis = ChanceAnalysis()
    puzzles = PUZZLES
    options_type = Options
    deck_type = Deck
    action_type: Any = Action
    prompt_kinds = MappingProxyType({"decision": PromptKind("decision"), "auction": PromptKind("auction")})
    presets = MappingProxyType({"people": Options(side_bets_required=True)})
    standing_orders = ChanceOrders()

    builtin_deck = staticmethod(deck.builtin_deck)
    read_deck = staticmethod(deck.read_deck)
    write_deck = staticmethod(deck.write_deck)
    describe_deck = staticmethod(deck.describe_deck)
    start = staticmethod(rules.start)
    awaited = staticmethod(rules.awaited)
    prompt = staticmethod(rules.prompt)
    legal_actions = staticmethod(rules.legal_actions)
    apply = staticmethod(rules.apply)
    view = staticmethod(view_of)
    narrate = staticmethod(narration.narrate)
    dwell = staticmethod(narration.dwell)
    review = staticmethod(review)

    def table_options(self, deck: Deck) -> tuple[TableOption, ...]:
        lengths = tuple(range(1, min(len(deck.cards), MAX_GAME_CARDS) + 1))
        return (
            TableOption("cards", "Cards", "How many cards the game lasts.", lengths),
            TableOption("side_bets_required", "Side bets required", "As in the rulebook, nobody skips.", (False, True)),
            TableOption("open_bets", "Open bets", "Each side bet is shown as it is placed.", (False, True)),
        )

    def is_standard_length(self, options: Options) -> bool:
        return options.cards >= DEFAULT_CARDS

    def warm(self, deck: Deck) -> None:
        odds.warm()

    def is_late(self, state: State, seat: Seat, prompt_id: int, action: Action) -> bool:
        return rules.is_late(state, prompt_id, action)

    def result(self, state: State) -> Result | None:
        return state.phase.result if isinstance(state.phase, Over) else None

    def choose(self, level: Level, view: View, legal: Sequence[Action], whim: Random) -> Action:
        return bots.choose(level, view, legal, whim)

    def thinks_long(self, level: Level, view: View) -> bool:
        return bots.thinks_long(level, view)

    def is_out(self, state: State, seat: Seat) -> bool:
        return state.players[seat].out

    def trait(self, state: State, seat: Seat) -> str | None:
        return None


LAST_CHANCE: Game[State, Action, View, Event, Options, Deck] = LastChanceGame()
