"""Hearts, a tiny game that the source knows nothing of. It has no deck, and a kind of prompt of its own.

In turn, each player rolls a die for that many hearts, or takes a sure three. The first to twelve wins.
"""

from msgspec.structs import replace

from engine.game import Deckless, IllegalAction, Prompt, PromptKind, Result, Review, Seat, Tagged, Value
from engine.luck import Luck
from engine.registry import GAMES

GOAL = 12
SURE_HEARTS = 3


class Options(Value, frozen=True):
    pass


class Roll(Tagged, frozen=True):
    pass


class Take(Tagged, frozen=True):
    pass


class Gained(Tagged, frozen=True):
    seat: Seat
    hearts: int


class View(Value, frozen=True):
    hearts: tuple[int, ...]
    active: Seat


class State(Value, frozen=True):
    hearts: tuple[int, ...]
    turn: int
    luck: Luck

    @property
    def active(self):
        return self.turn % len(self.hearts)


class Hearts(Deckless):
    name = "hearts"
    title = "Hearts"
    blurb = "Roll for hearts or take three. The first to twelve wins."
    rules_version = 1
    min_seats = 2
    max_seats = 3
    has_coach = False
    options_type = Options
    action_type = Roll | Take

    def __init__(self):
        self.prompt_kinds = {"gamble": PromptKind("auction")}

    def table_options(self, deck):
        return ()

    def start(self, options, deck, seats, seed):
        return State((0,) * seats, 0, Luck(seed)), ()

    def awaited(self, state):
        return () if self.result(state) else (state.active,)

    def prompt(self, state, seat):
        return Prompt(state.turn, "gamble", Take()) if seat in self.awaited(state) else None

    def legal_actions(self, state, seat):
        return (Take(), Roll()) if seat in self.awaited(state) else ()

    def is_late(self, state, seat, prompt_id, action):
        return prompt_id != state.turn

    def apply(self, state, seat, action):
        if action not in self.legal_actions(state, seat):
            raise IllegalAction("It is not your turn.")
        gain, luck = state.luck.draw(6) if action == Roll() else (SURE_HEARTS, state.luck)
        hearts = tuple(held + gain if other == seat else held for other, held in enumerate(state.hearts))
        return replace(state, hearts=hearts, turn=state.turn + 1, luck=luck), (Gained(seat, gain),)

    def view(self, state, seat):
        return View(state.hearts, state.active)

    def result(self, state):
        if max(state.hearts) < GOAL:
            return None
        places = tuple(1 + sum(other > held for other in state.hearts) for held in state.hearts)
        return Result((places.index(1),), places, "The first to twelve hearts wins.")

    def is_out(self, state, seat):
        return False

    def narrate(self, event, names):
        return f"{names[event.seat]} gains {event.hearts}."

    def dwell(self, events):
        return 0.5

    def choose(self, level, view, legal, rng):
        return rng.choice(legal)

    def thinks_long(self, level, view):
        return False

    def trait(self, state, seat):
        return None

    def review(self, steps, names):
        return Review("Hearts", "", tuple(zip(*(step.state.hearts for step in steps), strict=True)), ())


HEARTS = Hearts()
THREE_GAMES = {**GAMES, HEARTS.name: HEARTS}
