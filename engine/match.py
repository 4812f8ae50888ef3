"""A match in play: a game's state, moved on one action at a time."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.game import AnyGame, IllegalAction, LateAction, Level, Prompt, Result, Seat
from engine.luck import Draw, Luck

MAX_ACTIONS = 20_000


class Match(Struct, frozen=True):
    """A game's state after some moves. Playing an action gives the next match."""

    game: AnyGame
    seats: int
    state: Any
    events: tuple[Any, ...]
    """What the latest move caused."""
    moves: int = 0

    @classmethod
    def start(cls, game: AnyGame, options: object, deck: object, seats: int, seed: bytes) -> "Match":
        return cls(game, seats, *game.start(options, deck, seats, seed))

    @property
    def result(self) -> Result | None:
        result = self.game.result(self.state)
        if result is None and self.moves >= MAX_ACTIONS:
            return Result((), (1,) * self.seats, f"The match reached {MAX_ACTIONS:,} actions, so nobody wins.")
        return result

    @property
    def awaited(self) -> tuple[Seat, ...]:
        return self.game.awaited(self.state) if self.moves < MAX_ACTIONS else ()

    @property
    def draws(self) -> tuple[Draw, ...]:
        """What the latest move drew from the seed. Secret until the match is over."""
        return self.luck.drawn

    @property
    def luck(self) -> Luck:
        luck: Luck = self.state.luck
        return luck

    def with_luck(self, luck: Luck) -> "Match":
        return replace(self, state=replace(self.state, luck=luck))

    def prompt(self, seat: Seat) -> Prompt[Any] | None:
        return self.game.prompt(self.state, seat) if self.moves < MAX_ACTIONS else None

    def legal_actions(self, seat: Seat) -> Sequence[Any]:
        return self.game.legal_actions(self.state, seat) if self.moves < MAX_ACTIONS else ()

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def play(self, seat: Seat, action: object, entropy: str = "") -> "Match":
        if self.result is not None:
            raise IllegalAction("The game is over.")
        if not 0 <= seat < self.seats:
            raise IllegalAction("There is no such seat.")
        state, events = self.game.apply(replace(self.state, luck=self.state.luck.for_move(entropy)), seat, action)
        return Match(self.game, self.seats, state, events, self.moves + 1)

    def answer(self, seat: Seat, prompt_id: int, action: object) -> "Match":
        """Play an action that names its prompt, so that a late one never lands on the next question."""
        if self.result is None and self.game.is_late(self.state, seat, prompt_id, action):
            raise LateAction("Too late: the game has moved on.")
        return self.play(seat, action)


def choose_move(game: AnyGame, level: Level, view: Any, legal: Sequence[Any]) -> Any:
    """A bot's move, with fresh randomness."""
    return game.choose(level, view, legal, Random())


def read_action(game: AnyGame, plain: object) -> Any:
    """An action from its JSON form."""
    try:
        return msgspec.convert(plain, game.action_type)
    except msgspec.ValidationError as error:
        raise IllegalAction(f"That is not an action of {game.title}: {error}.") from None
