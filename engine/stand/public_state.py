"""All that is public. Whatever is worked out from a `Table` alone cannot give a secret away."""

from typing import Literal, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from engine.game import Seat, Value
from engine.stand.board import EMPTY_BOARD, Board
from engine.stand.cards import Ability, Cards
from engine.stand.phases import Arranging, CardWindow, NopeWindow, Over, Phase

BASE_DICE = 3
MAX_DICE = 6
HAND_LIMIT = 4


class Player(Value, frozen=True):
    """What everyone knows of one seat's cards."""

    ability: Ability | None
    """`None` at a table that plays without abilities."""
    board: Board = EMPTY_BOARD
    known: Cards = ()
    """The cards in hand that everyone saw picked up."""
    unknown: int = 0
    """How many more are in hand, drawn by ALTERNATE REALITY."""
    unseen: Cards = ()
    """The cards of this deck that have never been face up: those set aside, and the unknown ones among them."""
    discards: Cards = ()
    out_on_turn: int | None = None
    two_for_one: Literal[True] | UnsetType = UNSET
    """Their GARAGE SALE gives up to two cards for a single one. Unset, it is left out of the JSON."""

    @property
    def out(self) -> bool:
        return self.out_on_turn is not None

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.board))

    @property
    def hand_size(self) -> int:
        return len(self.known) + self.unknown

    @property
    def might_hold(self) -> Cards:
        return self.known + self.unseen if self.unknown else self.known


class Die(Value, frozen=True):
    face: int
    target: Seat | None = None
    doubled: bool = False
    """Marked by ONE REMOVES TWO."""


class Pickup(Value, frozen=True):
    seat: Seat
    column: int
    cards: Cards
    """The top card first."""


class Table(Value, frozen=True):
    """The public state of a match: the players, the phase and the dice."""

    players: tuple[Player, ...]
    phase: Phase
    question: int = 0
    """The id of the open prompts."""
    turn: int = 0
    """Counted from 1, extra turns included. 0 during set-up."""
    active: Seat = 0
    step: int = 0
    """1 to 5, or 0 during set-up."""
    dice_change: int = 0
    """The sum of this turn's ADD and LOSE cards."""
    dice: tuple[Die, ...] = ()
    no_odds: bool = False
    no_evens: bool = False
    ability_used: bool = False
    extra_turns: int = 0
    """Owed to the active player."""
    last_dice: tuple[Die, ...] = ()
    """The dice that landed last, and in `last_pickup` what they took."""
    last_pickup: tuple[Pickup, ...] = ()

    @property
    def awaited(self) -> tuple[Seat, ...]:
        phase = self.phase
        if isinstance(phase, (CardWindow, NopeWindow, Arranging)):
            return phase.waiting
        return () if isinstance(phase, Over) else (self.active,)

    @property
    def living(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, player in enumerate(self.players) if player.out_on_turn is None])

    @property
    def opponents(self) -> tuple[Seat, ...]:
        """Whom the active player may attack, clockwise from their left."""
        living = self.living
        place = living.index(self.active)
        return living[place + 1 :] + living[:place]

    @property
    def dice_due(self) -> int:
        """How many dice the active player starts with."""
        return max(0, min(MAX_DICE, BASE_DICE + self.dice_change))

    @property
    def doubles(self) -> bool:
        return len({die.face for die in self.dice}) < len(self.dice)

    def counts(self, face: int) -> bool:
        """Whether this number is spared by NO ODDS and NO EVENS."""
        return not (self.no_odds if face % 2 else self.no_evens)

    def with_player(self, seat: Seat, player: Player) -> Self:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_board(self, seat: Seat, board: Board) -> Self:
        return self.with_player(seat, replace(self.players[seat], board=board))
