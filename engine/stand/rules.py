"""One action, taken to the part of the rules that answers it."""

from engine.game import IllegalAction, Result, Seat
from engine.stand.abilities import use_ability
from engine.stand.actions import AbilityUse, Action, Arrange, Assign, CardPlay, Discard, Nope, Pass, Reroll
from engine.stand.card_windows import pass_window, play_card, play_nope
from engine.stand.cards import Card, Cards, in_order
from engine.stand.dice import check_reroll, loose_dice, throw_again
from engine.stand.events import EventLog
from engine.stand.opening import arrange
from engine.stand.phases import (
    AbilityOffer,
    Arranging,
    Assigning,
    CardWindow,
    Discarding,
    NopeWindow,
    Over,
    Rerolling,
)
from engine.stand.public_state import HAND_LIMIT, Table
from engine.stand.state import State
from engine.stand.turn import ask_for_targets, assign, discard, open_window

_EXPECTED: dict[type, str] = {
    Arranging: "Arrange your board first.",
    CardWindow: "Play a card or pass.",
    NopeWindow: f"Only a {Card.NOPE} can answer a card.",
    Rerolling: "Choose the dice to reroll, or keep them all.",
    Assigning: "Aim your dice first.",
    AbilityOffer: "Use your ability or pass.",
    Discarding: f"Discard down to {HAND_LIMIT} cards first.",
}


def act(state: State, seat: Seat, action: Action, log: EventLog) -> State:
    table = state.table
    if seat not in table.awaited:
        raise IllegalAction(why_not_asked(table, seat))
    match table.phase, action:
        case (CardWindow() | NopeWindow()) as window, Pass():
            return pass_window(state, window, seat, log)
        case CardWindow(), _ if isinstance(action, CardPlay):
            return play_card(state, seat, action, log)
        case CardWindow(), Nope():
            raise IllegalAction("There is no card to stop.")
        case NopeWindow() as chain, Nope():
            return play_nope(state, chain, seat, log)
        case Rerolling(), Reroll(dice):
            check_reroll(table, dice)
            return ask_for_targets(throw_again(state, dice, log), log)
        case Assigning(), Assign(targets):
            return assign(state, targets, log)
        case AbilityOffer(), Pass():
            return open_window(state, 4, log)
        case AbilityOffer(), _ if isinstance(action, AbilityUse):
            state = use_ability(state, action, log)
            return ask_for_targets(state, log) if loose_dice(state.table) else open_window(state, 4, log)
        case Discarding() as discarding, Discard(cards):
            check_discard(discarding, cards)
            return discard(state, in_order(cards), log)
        case Arranging() as arranging, Arrange(board):
            return arrange(state, arranging, seat, board, log)
    raise IllegalAction(what_is_expected(table))


def check_discard(phase: Discarding, cards: Cards) -> None:
    if len(cards) != phase.count:
        raise IllegalAction(f"Discard exactly {phase.count}, to keep {HAND_LIMIT}.")


def what_is_expected(table: Table) -> str:
    return _EXPECTED[type(table.phase)]


def why_not_asked(table: Table, seat: Seat) -> str:
    if isinstance(table.phase, Over):
        return "The game is over."
    if not 0 <= seat < len(table.players):
        return "There is no such seat."
    if table.players[seat].out:
        return "You are out of the game."
    if isinstance(table.phase, Arranging):
        return "Your board is in already."
    return "The table is not waiting for you."


def result_of(table: Table) -> Result | None:
    if not isinstance(table.phase, Over):
        return None
    lasted = [table.turn + 1 if player.out_on_turn is None else player.out_on_turn for player in table.players]
    places = tuple(1 + sum(other > own for other in lasted) for own in lasted)
    return Result((table.phase.winner,), places, "Every other board is empty.")
