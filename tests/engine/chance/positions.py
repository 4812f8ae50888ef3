"""Positions that can be read in a test: players by name, cards and dice as text."""

from hashlib import sha256
from random import Random

import pytest

from engine.chance import (
    LAST_CHANCE,
    Betting,
    Bid,
    Card,
    Naming,
    NoBet,
    Options,
    Player,
    Roll,
    Rolling,
    SitOut,
    prepare,
)
from engine.game import IllegalAction, Step
from engine.match import Match

GAME = LAST_CHANCE
WON_CARD = Card.of("66666", 5, 3_600)


def card(text):
    """From text such as `11JJJ in 3 pays 3100`."""
    pattern, _, rolls, _, payoff = text.split()
    return Card.of(pattern, int(rolls), int(payoff))


def holder(cash, last_chance=True):
    """A player who has won a card."""
    return Player(cash, (WON_CARD,), last_chance)


def spent(cash):
    """A player who has called LAST CHANCE before."""
    return Player(cash, last_chance=False)


class ScriptedGame:
    """Players sit in the order given, each as their cash or a `Player`. The first is the banker unless one is named."""

    def __init__(self, *cards, dice="", banker=None, side_bets_required=False, open_bets=False, **players):
        players = players or {"ada": 5_000, "lin": 5_000, "kim": 5_000}
        self.names = list(players)
        state, events = prepare(
            [card(text) for text in cards or ("12345 in 2 pays 3000",) * 2],
            [Player(player) if isinstance(player, int) else player for player in players.values()],
            banker=self.seat(banker) if banker else 0,
            dice=[int(face) for face in dice if face.isdigit()],
            side_bets_required=side_bets_required,
            open_bets=open_bets,
        )
        self.match = Match(GAME, len(players), state, events)
        self.steps = [Step(None, None, state, events)]

    def seat(self, name):
        return self.names.index(name)

    def play(self, name, action, prompt_id=None):
        seat = self.seat(name)
        self.match = self.match.play(seat, action) if prompt_id is None else self.match.answer(seat, prompt_id, action)
        self.steps.append(Step(seat, action, self.match.state, self.match.events))
        return self

    def refuses(self, name, action, because):
        with pytest.raises(IllegalAction, match=because):
            self.match.play(self.seat(name), action)
        return action not in self.legal(name)

    def sell(self, name, amount):
        """The others sit the auction out."""
        if name not in self.awaited:
            self.play(self.awaited[0], SitOut())
        self.play(name, Bid(amount))
        while self.view().sale is None:
            self.play(self.awaited[0], SitOut())
        return self

    def bet(self, **bets):
        """Those not named make no bet."""
        while isinstance(self.view().phase, Betting):
            self.play(self.awaited[0], bets.get(self.awaited[0], NoBet()))
        return self

    def throw(self):
        return self.play(self.awaited[0], Roll())

    def roll_out(self):
        """Throw until the settlement, with the best joker choices."""
        turn = self.view().turn
        while isinstance(self.view().phase, Rolling | Naming) and self.view().turn == turn:
            self.time_out(self.awaited[0])
        return self

    def turn(self, name, amount, **bets):
        return self.sell(name, amount).bet(**bets).roll_out()

    def time_out(self, name):
        return self.play(name, self.prompt(name).default)

    def view(self, name=None):
        return self.match.view(self.seat(name) if name else None)

    def prompt(self, name):
        return self.match.prompt(self.seat(name))

    def legal(self, name):
        return self.match.legal_actions(self.seat(name))

    def player(self, name):
        return self.view(name).me

    @property
    def awaited(self):
        return [self.names[seat] for seat in self.match.awaited]

    @property
    def roller(self):
        return self.names[self.view().sale.roller]

    @property
    def cash(self):
        return {name: self.player(name).cash for name in self.names}

    @property
    def on_card(self):
        """The dice that lie on the card, with a dot for an open slot."""
        board = self.view().board
        return "".join(str(face) if filled else "." for face, filled in zip(board.faces, board.filled, strict=True))

    @property
    def winners(self):
        return [self.names[seat] for seat in self.match.result.winners]

    @property
    def log(self):
        return [line for step in self.steps for event in step.events if (line := GAME.narrate(event, self.names))]


def seed(label):
    return sha256(str(label).encode()).digest()


def played(levels, number, options=None, deck=None):
    """Every step of a seeded game between bots."""
    rng = Random(number)
    state, events = GAME.start(options or Options(), deck or GAME.builtin_deck(), len(levels), seed(number))
    steps = [Step(None, None, state, events)]
    while awaited := GAME.awaited(state):
        seat = rng.choice(awaited)
        action = GAME.choose(levels[seat], GAME.view(state, seat), GAME.legal_actions(state, seat), rng)
        state, events = GAME.apply(state, seat, action)
        steps.append(Step(seat, action, state, events))
    return steps
