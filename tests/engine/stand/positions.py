"""A prepared game that a test plays move by move. Boards are written by column, each from the bottom up."""

from hashlib import sha256
from random import Random

import pytest
from msgspec.structs import replace

from engine.game import IllegalAction
from engine.match import Match
from engine.stand import (
    LAST_STAND,
    PASS,
    Ability,
    AbilityOffer,
    Assign,
    Assigning,
    Card,
    CardWindow,
    NopeWindow,
    Options,
    Place,
    Reroll,
    Rerolling,
    Secret,
    board_of,
    prepare,
)
from engine.stand.board import in_columns

ADA, LIN, KIM, RAJ = range(4)
NAMES = ("ada", "lin", "kim", "raj")

PLAIN = Card.NOPE
"""For cards whose title does not matter. A NOPE in hand never opens a card window."""


def full():
    return {column: [PLAIN] * 3 for column in range(1, 7)}


def player(board=None, *, hand=(), drawn=(), discards=(), aside=(), ability=Ability.ALTERNATE_REALITY):
    """With nothing set aside, the default ability is never on offer."""
    columns = full() if board is None else board
    return Place(ability, board_of(columns), tuple(hand), tuple(drawn), tuple(discards), tuple(aside))


class ScriptedGame:
    """Plays a prepared position move by move, and keeps its events."""

    def __init__(self, *players, **how):
        self.first = self.match = Match(LAST_STAND, len(players), *prepare(players, **how))
        self.events = list(self.match.events)

    @property
    def table(self):
        return self.match.state.table

    @property
    def phase(self):
        return self.table.phase

    @property
    def awaited(self):
        return self.match.awaited

    @property
    def faces(self):
        return [die.face for die in self.table.dice]

    @property
    def log(self):
        return [line for event in self.events if (line := LAST_STAND.narrate(event, NAMES))]

    def view(self, seat):
        return self.match.view(seat)

    def legal(self, seat):
        return self.match.legal_actions(seat)

    def board(self, seat):
        return {column: list(cards) for column, cards in enumerate(self.table.players[seat].board, 1) if cards}

    def heights(self, seat):
        return [len(cards) for cards in self.table.players[seat].board]

    def hand(self, seat):
        return list(self.view(seat).hand)

    def discards(self, seat):
        return list(self.table.players[seat].discards)

    def play(self, seat, action):
        self.match = self.match.play(seat, action)
        self.events += self.match.events
        return self

    def unopposed(self, seat, card):
        """Play a card, and let nobody NOPE it."""
        return self.play(seat, card).pass_while(NopeWindow)

    def pass_while(self, *phases):
        """Everyone passes, up to the next step."""
        step = self.table.turn, self.table.step
        while isinstance(self.phase, phases) and (self.table.turn, self.table.step) == step:
            self.play(self.awaited[0], PASS)
        return self

    def roll(self):
        return self.pass_while(NopeWindow, CardWindow) if self.table.step == 1 else self

    def aim(self, *targets):
        """Roll, keep the roll and assign it. With one opponent there is nothing to name."""
        if isinstance(self.roll().phase, Rerolling):
            self.play(self.table.active, Reroll())
        if isinstance(self.phase, Assigning):
            self.play(self.table.active, Assign(targets))
        return self

    def land(self):
        """Everyone passes until the dice of turn 1 have landed."""
        while self.table.turn == 1 and isinstance(self.phase, AbilityOffer | CardWindow | NopeWindow):
            self.play(self.awaited[0], PASS)
        return self

    def refusal(self, seat, action):
        with pytest.raises(IllegalAction) as caught:
            self.match.play(seat, action)
        return str(caught.value)


def dealt(seats, label):
    return Match.start(LAST_STAND, Options(), LAST_STAND.builtin_deck(), seats, sha256(str(label).encode()).digest())


def random_game(number):
    """Each position of a seeded game, with the seat and action that follow it. Every ability meets every size."""
    rng, match = Random(number), dealt(2 + number % 3, number)
    while match.result is None:
        seat = rng.choice(match.awaited)
        legal = match.legal_actions(seat)
        kind = rng.choice(list(dict.fromkeys(map(type, legal))))
        action = rng.choice([action for action in legal if type(action) is kind])
        yield match, seat, action
        match = match.play(seat, action)


def with_other_secrets(match, viewer, rng):
    """The same match, with every card that `viewer` may not know drawn afresh."""
    secrets = list(match.state.secrets)
    for seat, own in enumerate(match.state.table.players):
        if seat != viewer and secrets[seat].draft:
            secrets[seat] = Secret(draft=in_columns(tuple(rng.sample(own.unseen, 18))))
        elif seat != viewer:
            secrets[seat] = Secret(tuple(rng.sample(own.unseen, own.unknown)))
    return replace(match, state=replace(match.state, secrets=tuple(secrets)))
