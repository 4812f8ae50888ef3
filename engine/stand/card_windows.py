"""Playing a card, and the chain of NOPEs that may answer it."""

from msgspec.structs import replace

from engine.game import IllegalAction, Seat
from engine.stand.actions import CardPlay, OneRemovesTwo, RerollOneDie
from engine.stand.cards import Card
from engine.stand.dice import loose_dice, throw_again
from engine.stand.effects import effect
from engine.stand.events import Cancelled, EventLog, Noped, Played, Resolved
from engine.stand.hand import spend
from engine.stand.phases import CardWindow, NopeWindow
from engine.stand.playable import might_nope, obstacle
from engine.stand.state import State
from engine.stand.turn import ask_for_targets, close_window, open_window


def play_card(state: State, seat: Seat, play: CardPlay, log: EventLog) -> State:
    table = state.table
    state = spend(state, seat, (play.card,))
    if reason := obstacle(table, seat, play.card):
        raise IllegalAction(reason)
    effect(table, seat, play)  # A bad target is refused now, before anyone spends a NOPE on it.
    log.append(Played(seat, play, table.dice[play.die] if isinstance(play, (RerollOneDie, OneRemovesTwo)) else None))
    return _await_nope(state, NopeWindow(might_nope(state.table, seat), seat, play), log)


def play_nope(state: State, window: NopeWindow, seat: Seat, log: EventLog) -> State:
    state = spend(state, seat, (Card.NOPE,))
    if window.nopes:
        log.append(Noped(seat, window.nopes[-1], Card.NOPE))
    else:
        log.append(Noped(seat, window.seat, window.play.card))
    return _await_nope(state, replace(window, waiting=might_nope(state.table, seat), nopes=(*window.nopes, seat)), log)


def pass_window(state: State, window: CardWindow | NopeWindow, seat: Seat, log: EventLog) -> State:
    waiting = tuple([other for other in window.waiting if other != seat])
    if waiting:
        return state.with_table(replace(state.table, phase=replace(window, waiting=waiting)))
    return _resolve(state, window, log) if isinstance(window, NopeWindow) else close_window(state, log)


def _await_nope(state: State, window: NopeWindow, log: EventLog) -> State:
    return state.asking(window) if window.waiting else _resolve(state, window, log)


def _resolve(state: State, window: NopeWindow, log: EventLog) -> State:
    if window.stands:
        log.append(Resolved(window.seat, window.play, len(window.nopes)))
        state = state.with_table(effect(state.table, window.seat, window.play))
    else:
        log.append(Cancelled(window.seat, window.play))
    if lifted := loose_dice(state.table):
        return ask_for_targets(throw_again(state, lifted, log), log)
    return open_window(state, state.table.step, log)
