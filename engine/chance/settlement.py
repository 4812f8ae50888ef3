"""Step 4: paying out, and what comes next."""

from msgspec.structs import replace

from engine.chance.auction import open_auction
from engine.chance.board import Board, Throw
from engine.chance.ending import final_result
from engine.chance.events import BankerChosen, BetSettled, CardTurned, Event, GameEnded, Settled, WentBroke
from engine.chance.phases import Over, Rolling
from engine.chance.stakes import Settlement, gains
from engine.chance.state import State, Transition, clockwise, with_events


def settle(state: State, rolling: Rolling, throw: Throw) -> Transition:
    sale, bets, card, made = rolling.sale, rolling.bets, state.board.card, state.board.finished
    changes = gains(len(state.players), sale, bets, card.payoff, made)
    players = [replace(player, cash=player.cash + gain) for player, gain in zip(state.players, changes, strict=True)]
    if made:
        players[sale.roller] = replace(players[sale.roller], cards=(*players[sale.roller].cards, card))
    broke = tuple(seat for seat in state.living if players[seat].cash == 0)
    for seat in broke:
        players[seat] = replace(players[seat], out_on_turn=state.turn)
    settlement = Settlement(state.turn, sale, bets, state.board, throw, made, changes, broke)
    paid = (BetSettled(bet, bet.gain(made) > 0) for bet in bets)
    events: tuple[Event, ...] = (Settled(settlement), *paid, *map(WentBroke, broke))
    return with_events(events, _next_turn(replace(state, players=tuple(players), settlement=settlement)))


def _next_turn(state: State) -> Transition:
    result = final_result(state.players, last_card_made=state.board.finished and not state.pile)
    if result is not None:
        return replace(state, phase=Over(result), prompt_id=state.prompt_id + 1), (GameEnded(result),)
    banker = clockwise(state.players, state.banker)[0]
    handover = (BankerChosen(banker),) if banker != state.banker else ()
    state = replace(state, banker=banker)
    if not state.board.finished:
        return with_events(handover, open_auction(state))
    turned = CardTurned(state.pile[0], state.card_number + 1, state.card_number + len(state.pile))
    state = replace(state, board=Board(turned.card), pile=state.pile[1:], card_number=turned.number)
    return with_events((*handover, turned), open_auction(state))
