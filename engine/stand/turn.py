"""The five steps of a turn. Each function plays on until there is a question for somebody."""

from msgspec.structs import replace

from engine.game import Seat
from engine.stand.abilities import on_offer
from engine.stand.board import with_column
from engine.stand.cards import Cards
from engine.stand.dice import aim, loose_dice, pickups, throw
from engine.stand.events import Discarded, EventLog, KnockedOut, Missed, PickedUp, TurnBegan, Won
from engine.stand.hand import spend
from engine.stand.phases import AbilityOffer, Assigning, CardWindow, Discarding, Over, Rerolling
from engine.stand.playable import might_play
from engine.stand.public_state import HAND_LIMIT, Table
from engine.stand.state import State


def begin_turn(state: State, seat: Seat, log: EventLog, *, extra: bool = False) -> State:
    old = state.table
    table = Table(
        old.players,
        old.phase,
        old.question,
        turn=old.turn + 1,
        active=seat,
        extra_turns=old.extra_turns - extra,
        last_dice=old.last_dice,
        last_pickup=old.last_pickup,
    )
    log.append(TurnBegan(seat, table.turn, extra))
    return open_window(State(table, state.secrets, state.luck.for_turn(seat)), 1, log)


def open_window(state: State, step: int, log: EventLog) -> State:
    state = _at_step(state, step)
    waiting = might_play(state.table)
    return state.asking(CardWindow(waiting)) if waiting else close_window(state, log)


def close_window(state: State, log: EventLog) -> State:
    if state.table.step == 4:
        return _pick_up(_at_step(state, 5), log)
    state = throw(state, state.table.dice_due, log)
    return _at_step(state, 2).asking(Rerolling()) if state.table.dice else open_window(state, 4, log)


def ask_for_targets(state: State, log: EventLog) -> State:
    """Step 3, which comes round again within step 4 for dice that a card has rerolled."""
    state = _at_step(state, max(3, state.table.step))
    opponents = state.table.opponents
    if len(opponents) > 1:
        return state.asking(Assigning())
    return assign(state, opponents * len(loose_dice(state.table)), log)


def assign(state: State, targets: tuple[Seat, ...], log: EventLog) -> State:
    state = aim(state, targets, log)
    return state.asking(AbilityOffer()) if on_offer(state.table) else open_window(state, 4, log)


def discard(state: State, cards: Cards, log: EventLog) -> State:
    state = spend(state, state.table.active, cards)
    log.append(Discarded(state.table.active, cards))
    return _end_turn(state, log)


def _at_step(state: State, step: int) -> State:
    return state if state.table.step == step else state.with_table(replace(state.table, step=step))


def _pick_up(state: State, log: EventLog) -> State:
    table = _land_dice(state.table, log)
    state = state.with_table(table)
    if not table.opponents:
        log.append(Won(table.active))
        return state.asking(Over(table.active))
    player = table.players[table.active]
    excess = player.hand_size - HAND_LIMIT
    if excess <= 0:
        return _end_turn(state, log)
    if len(set(player.might_hold)) == 1:
        return discard(state, player.might_hold[:1] * excess, log)
    return state.asking(Discarding(excess))


def _land_dice(table: Table, log: EventLog) -> Table:
    taken, players, knockouts = pickups(table), list(table.players), []
    for pickup in taken:
        player = players[pickup.seat]
        board = with_column(player.board, pickup.column, player.board[pickup.column - 1][: -len(pickup.cards)])
        out_on_turn = None if any(board) else table.turn
        players[pickup.seat] = replace(player, board=board, known=player.known + pickup.cards, out_on_turn=out_on_turn)
        log.append(PickedUp(pickup.seat, pickup.column, pickup.cards))
        if out_on_turn is not None:
            knockouts.append(KnockedOut(pickup.seat, table.active))
    if table.dice and not taken:
        log.append(Missed(table.active))
    log.extend(knockouts)
    return replace(table, players=tuple(players), dice=(), last_dice=table.dice, last_pickup=taken)


def _end_turn(state: State, log: EventLog) -> State:
    table = state.table
    if table.extra_turns:
        return begin_turn(state, table.active, log, extra=True)
    return begin_turn(state, table.opponents[0], log)
