"""A whole match at one moment, secrets included."""

from engine.chance.board import Board, Throw
from engine.chance.cards import Card
from engine.chance.events import Call, Event
from engine.chance.money import STARTING_CASH, Dollars
from engine.chance.phases import Phase
from engine.chance.stakes import Bet, Settlement
from engine.game import Seat, Value
from engine.luck import Luck

DEFAULT_CARDS = 7
MAX_GAME_CARDS = 36


class Options(Value, frozen=True, forbid_unknown_fields=True):
    cards: int = DEFAULT_CARDS
    side_bets_required: bool = False
    open_bets: bool = False
    """Each side bet is shown as it is placed."""


class Player(Value, frozen=True):
    """One seat's cash, cards and LAST CHANCE chip."""

    cash: Dollars = STARTING_CASH
    cards: tuple[Card, ...] = ()
    last_chance: bool = True
    """Whether the LAST CHANCE chip is unspent."""
    out_on_turn: int | None = None

    @property
    def out(self) -> bool:
        return self.out_on_turn is not None


class State(Value, frozen=True):
    """A whole match, including what is secret."""

    luck: Luck
    pile: tuple[Card, ...]
    """The cards still face down, the next one first. Secret."""
    options: Options
    players: tuple[Player, ...]
    banker: Seat
    board: Board
    phase: Phase
    card_number: int = 1
    turn: int = 0
    """Counts auctions, from 1."""
    prompt_id: int = 0
    auction_id: int = 0
    """The first prompt id of the latest auction."""
    calls: tuple[Call, ...] = ()
    sealed: tuple[Bet, ...] = ()
    """Side bets that are not shown yet. Secret."""
    throw: Throw | None = None
    settlement: Settlement | None = None

    @property
    def living(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.out_on_turn is None)


Transition = tuple[State, tuple[Event, ...]]
"""The next state, and the events on the way to it."""


def with_events(events: tuple[Event, ...], transition: Transition) -> Transition:
    """The transition, with the events that led to it put first."""
    return transition[0], events + transition[1]


def clockwise(players: tuple[Player, ...], first: Seat) -> tuple[Seat, ...]:
    """The seats still in the game, going round from `first`."""
    seats = (seat % len(players) for seat in range(first, first + len(players)))
    return tuple(seat for seat in seats if not players[seat].out)


def richest(players: tuple[Player, ...], banker: Seat) -> Seat:
    """Who gets a card that nobody bids on. Of equals, the first going round from the banker."""
    return max(clockwise(players, banker), key=lambda seat: players[seat].cash)
