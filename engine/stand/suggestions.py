"""Sensible answers by rule of thumb: what the clock plays, and what a person who only presses Enter does."""

from engine.game import Prompt, Seat
from engine.stand import actions
from engine.stand.board import COLUMNS, Board
from engine.stand.cards import Ability, Card, Cards, in_order
from engine.stand.phases import AbilityOffer, Arranging, Assigning, Discarding, Rerolling
from engine.stand.public_state import Player, Table
from engine.stand.state import State

BEST_FIRST = (
    Card.COMBINE_TWO,
    Card.EXTRA_TURN,
    Card.REVIVE,
    Card.MOVE_ONE_CARD,
    Card.NOPE,
    Card.NO_ODDS,
    Card.NO_EVENS,
    Card.ADD_TWO_DICE,
    Card.LOSE_TWO_DICE,
    Card.ONE_REMOVES_TWO,
    Card.REROLL_ALL_DICE,
    Card.ADD_ONE_DIE,
    Card.LOSE_ONE_DIE,
    Card.REROLL_ONE_DIE,
    Card.REORDER,
)
RANK = {card: rank for rank, card in enumerate(BEST_FIRST)}


def prompt_for(state: State, seat: Seat) -> Prompt[actions.Action] | None:
    table = state.table
    if seat not in table.awaited:
        return None
    default: actions.Action
    match table.phase:
        case Arranging():
            return Prompt(table.question, "arranging", actions.Arrange(state.secrets[seat].draft or ()))
        case Rerolling():
            default = suggest_reroll(table)
        case Assigning():
            default = suggest_targets(table)
        case AbilityOffer():
            default = suggest_ability(table.players[seat])
        case Discarding(count):
            default = suggest_discard(state.hand(seat), count)
        case _:
            return Prompt(table.question, "window", actions.PASS)
    return Prompt(table.question, "decision", default)


def suggest_board(cards: Cards) -> Board:
    """The best cards go on top, where they reach the hand while there is still time to use them."""
    ranked = sorted(cards, key=RANK.__getitem__)
    return tuple(tuple(ranked[start :: len(COLUMNS)][::-1]) for start in range(len(COLUMNS)))


def suggest_reroll(table: Table) -> actions.Reroll:
    """Throw again every die that has no card left to take."""
    boards = [table.players[seat].board for seat in table.opponents]
    seen: list[int] = []
    idle = []
    for index, die in enumerate(table.dice):
        seen.append(die.face)
        if seen.count(die.face) > sum([len(board[die.face - 1]) for board in boards]):
            idle.append(index)
    return actions.Reroll(tuple(idle))


def suggest_targets(table: Table) -> actions.Assign:
    """Knock a player out if the dice allow it. Otherwise hit whoever has the most cards left."""
    left = {seat: list(map(len, table.players[seat].board)) for seat in table.opponents}
    loose = [die for die in table.dice if die.target is None]
    hits = [0] * len(COLUMNS)
    for die in table.dice:
        if die.target is None:
            hits[die.face - 1] += (1 + die.doubled) * table.counts(die.face)
        elif table.counts(die.face):
            left[die.target][die.face - 1] = max(0, left[die.target][die.face - 1] - 1 - die.doubled)
    knockout_target = next((seat for seat, heights in left.items() if all(map(int.__le__, heights, hits))), None)
    targets = []
    for die in loose:
        column = die.face - 1
        target = max([(left[s][column] > 0, s == knockout_target, sum(left[s]), -n, s) for n, s in enumerate(left)])[-1]
        left[target][column] = max(0, left[target][column] - 1 - die.doubled)
        targets.append(target)
    return actions.Assign(tuple(targets))


def suggest_ability(player: Player) -> actions.Action:
    match player.ability:
        case Ability.ALTERNATE_REALITY:
            return actions.AlternateReality()
        case Ability.TWINS:
            return actions.Twins()
        case Ability.GARAGE_SALE | None:
            return actions.PASS
        case Ability.TELEPORT:
            # One tall column is hit less often than several short ones.
            filled = sorted((len(cards), column) for column, cards in enumerate(player.board, 1) if cards)
            (height, shortest), (_, tallest) = filled[0], filled[-1]
            return actions.PASS if shortest == tallest else actions.Teleport(shortest, height - 1, tallest)


def suggest_discard(hand: Cards, count: int) -> actions.Discard:
    return actions.Discard(in_order(sorted(hand, key=RANK.__getitem__)[-count:]))
