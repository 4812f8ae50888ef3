"""Step 2: side bets, sealed until all are in unless the table plays them open."""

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
    sale, bet = betting.sale, _bet_of(state, seat, action)
    by_seat = {each.seat: each for each in (*betting.bets, *state.sealed, bet) if each}
    bets = tuple(by_seat[other] for other in sorted(by_seat))
    waiting = tuple(other for other in betting.waiting if other != seat)
    if waiting and state.options.open_bets:
        return replace(state, phase=Betting(sale, waiting, bets)), (BetShown(seat, bet),)
    if waiting:
        return replace(state, phase=Betting(sale, waiting), sealed=bets), (BetSealed(seat),)
    state = replace(state, phase=Rolling(sale, bets), sealed=(), prompt_id=state.prompt_id + 1)
    if state.options.open_bets:
        return state, (BetShown(seat, bet),)
    shown = (BetShown(other, by_seat.get(other)) for other in state.living if other != sale.roller)
    return state, (BetSealed(seat), *shown)


def _bet_of(state: State, seat: Seat, action: Action) -> Bet | None:
    match action:
        case SideBet(on, amount):
            _check_amount(amount, state.players[seat].cash)
            return Bet(seat, on, amount)
        case NoBet() if state.options.side_bets_required:
            raise IllegalAction("Side bets are required at this table.")
        case NoBet():
            return None
    raise IllegalAction("The card is sold. It is time for side bets.")


def _check_amount(amount: Dollars, cash: Dollars) -> None:
    if not CHIP <= amount <= MAX_SIDE_BET or amount % CHIP:
        raise IllegalAction(f"A side bet is ${CHIP} to {dollars(MAX_SIDE_BET)}, in steps of ${CHIP}.")
    if amount > cash:
        raise IllegalAction(f"You have only {dollars(cash)}.")
