"""What one seat, or a spectator, may know."""

from engine.chance.board import Board, Throw
from engine.chance.events import Call
from engine.chance.money import Dollars
from engine.chance.phases import Auction, Betting, Naming, Over, Phase, Rolling
from engine.chance.rules import awaited
from engine.chance.stakes import Bet, Sale, Settlement
from engine.chance.state import Player, State
from engine.game import Result, Seat, Value


class View(Value, frozen=True, omit_defaults=True):
    """A match as one seat, or a spectator, may see it."""

    seat: Seat | None
    """Whose view it is. `None` for a spectator."""
    players: tuple[Player, ...]
    banker: Seat
    side_bets_required: bool
    card_number: int
    card_count: int
    turn: int
    """Counts auctions, from 1."""
    board: Board
    phase: Phase
    awaited: tuple[Seat, ...]
    calls: tuple[Call, ...]
    """This turn's auction, call by call. It stays until the next one opens."""
    sealed_bet: Bet | None
    """The viewer's own side bet, until all are shown."""
    throw: Throw | None
    """The latest throw of this turn."""
    throws_used: int
    throws_left: int
    settlement: Settlement | None
    """The latest one, which stays through the next turn."""
    open_bets: bool = False

    @property
    def me(self) -> Player | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def standing_bid(self) -> Dollars:
        return self.phase.bid if isinstance(self.phase, Auction) else 0

    @property
    def sale(self) -> Sale | None:
        return self.phase.sale if isinstance(self.phase, (Betting, Rolling, Naming)) else None

    @property
    def bets(self) -> tuple[Bet, ...]:
        """This turn's side bets, as far as they are shown."""
        return self.phase.bets if isinstance(self.phase, (Betting, Rolling, Naming)) else ()

    @property
    def result(self) -> Result | None:
        return self.phase.result if isinstance(self.phase, Over) else None


def view_of(state: State, seat: Seat | None) -> View:
    used = state.throw.number if state.throw else 0
    return View(
        seat=seat,
        players=state.players,
        banker=state.banker,
        side_bets_required=state.options.side_bets_required,
        card_number=state.card_number,
        card_count=state.card_number + len(state.pile),
        turn=state.turn,
        board=state.board,
        phase=state.phase,
        awaited=awaited(state),
        calls=state.calls,
        sealed_bet=next((bet for bet in state.sealed if bet.seat == seat), None),
        throw=state.throw,
        throws_used=used,
        throws_left=state.board.card.rolls - used,
        settlement=state.settlement,
        open_bets=state.options.open_bets,
    )
