"""Step 2: side bets, sealed until all are in."""

from msgspec.structs import replace

from engine.chance.actions import Action, NoBet, Side, SideBet
from engine.chance.events import BetSealed, BetShown, Sold
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars
from engine.chance.phases import Betting, Rolling
from engine.chance.stakes import Bet, Sale
from engine.chance.state import State, Transition
from engine.game import IllegalAction, Seat
from engine.wording import dollars

SIDES: tuple[Side, ...] = ("yes", "no")
_SIDE_BETS = tuple(SideBet(on, amount) for on in SIDES for amount in range(CHIP, MAX_SIDE_BET + 1, CHIP))


def open_betting(state: State, sale: Sale) -> Transition:
    others = tuple(seat for seat in state.living if seat != sale.roller)
    phase = Betting(sale, others) if others else Rolling(sale, ())
    return replace(state, phase=phase, prompt_id=state.prompt_id + 1), (Sold(sale),)


def legal_bets(state: State, seat: Seat) -> tuple[Action, ...]:
    bets = tuple(bet for bet in _SIDE_BETS if bet.amount <= state.players[seat].cash)
    return bets if state.options.side_bets_required else (NoBet(), *bets)


def default_bet(state: State) -> Action:
    return SideBet("no", CHIP) if state.options.side_bets_required else NoBet()


def place_bet(state: State, betting: Betting, seat: Seat, action: Action) -> Transition:
    if seat == betting.sale.roller:
        raise IllegalAction("The roller makes no side bet. Wait for the others.")
    if seat not in betting.waiting:
        raise IllegalAction("Your answer is in. Wait for the others.")
    match action:
        case SideBet(on, amount):
            _check_amount(amount, state.players[seat].cash)
            sealed = tuple(sorted((*state.sealed, Bet(seat, on, amount)), key=lambda bet: bet.seat))
        case NoBet() if state.options.side_bets_required:
            raise IllegalAction("Side bets are required at this table.")
        case NoBet():
            sealed = state.sealed
        case _:
            raise IllegalAction("The card is sold. It is time for side bets.")
    waiting = tuple(other for other in betting.waiting if other != seat)
    if waiting:
        return replace(state, phase=Betting(betting.sale, waiting), sealed=sealed), (BetSealed(seat),)
    bets = {bet.seat: bet for bet in sealed}
    shown = (BetShown(other, bets.get(other)) for other in state.living if other != betting.sale.roller)
    state = replace(state, phase=Rolling(betting.sale, sealed), sealed=(), prompt_id=state.prompt_id + 1)
    return state, (BetSealed(seat), *shown)


def _check_amount(amount: Dollars, cash: Dollars) -> None:
    if not CHIP <= amount <= MAX_SIDE_BET or amount % CHIP:
        raise IllegalAction(f"A side bet is ${CHIP} to {dollars(MAX_SIDE_BET)}, in steps of ${CHIP}.")
    if amount > cash:
        raise IllegalAction(f"You have only {dollars(cash)}.")
