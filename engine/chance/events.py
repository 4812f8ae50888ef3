"""What happens at the table. Everyone sees every event."""

from engine.chance.board import Board, Throw
from engine.chance.cards import Card
from engine.chance.money import Dollars
from engine.chance.stakes import Bet, Sale, Settlement
from engine.game import Result, Seat, Tagged


class BankerChosen(Tagged, frozen=True, tag="banker_chosen"):
    seat: Seat


class CardTurned(Tagged, frozen=True, tag="card_turned"):
    card: Card
    number: int
    of: int


class AuctionOpened(Tagged, frozen=True, tag="auction_opened"):
    turn: int
    board: Board


class BidMade(Tagged, frozen=True, tag="bid_made"):
    seat: Seat
    amount: Dollars


class Passed(Tagged, frozen=True):
    seat: Seat


class SatOut(Tagged, frozen=True, tag="sat_out"):
    seat: Seat


class PricedOut(Tagged, frozen=True, tag="priced_out"):
    """The player can neither bid nor call LAST CHANCE, and is passed for the rest of the auction."""

    seat: Seat


class LastChanceCalled(Tagged, frozen=True, tag="last_chance_called"):
    seat: Seat
    stake: Dollars


class Sold(Tagged, frozen=True):
    sale: Sale


class BetSealed(Tagged, frozen=True, tag="bet_sealed"):
    """The player has answered. Even whether they bet at all stays secret for now."""

    seat: Seat


class BetShown(Tagged, frozen=True, tag="bet_shown"):
    seat: Seat
    bet: Bet | None


class Thrown(Tagged, frozen=True):
    seat: Seat
    throw: Throw
    board: Board
    """With the dice landed."""


class JokerNamed(Tagged, frozen=True, tag="joker_named"):
    seat: Seat
    face: int
    throw: Throw
    board: Board


class JokerDeclined(Tagged, frozen=True, tag="joker_declined"):
    seat: Seat


class Settled(Tagged, frozen=True):
    settlement: Settlement


class BetSettled(Tagged, frozen=True, tag="bet_settled"):
    bet: Bet
    won: bool


class WentBroke(Tagged, frozen=True, tag="went_broke"):
    seat: Seat


class GameEnded(Tagged, frozen=True, tag="game_ended"):
    result: Result


Call = BidMade | Passed | SatOut | PricedOut | LastChanceCalled
"""A line in an auction's history."""

Event = (
    BankerChosen
    | CardTurned
    | AuctionOpened
    | Call
    | Sold
    | BetSealed
    | BetShown
    | Thrown
    | JokerNamed
    | JokerDeclined
    | Settled
    | BetSettled
    | WentBroke
    | GameEnded
)
