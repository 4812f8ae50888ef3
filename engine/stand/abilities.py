"""The four abilities."""

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.stand.actions import AbilityUse, AlternateReality, GarageSale, Teleport, Twins
from engine.stand.board import Board, card_at, moved, with_column
from engine.stand.cards import Ability, Card, Cards, without
from engine.stand.dice import throw
from engine.stand.events import AbilityUsed, EventLog, Swapped
from engine.stand.hand import spend
from engine.stand.public_state import MAX_DICE, Player, Table
from engine.stand.state import Secret, State

MAX_SWAPS = 2
TWIN_DICE = 2


def on_offer(table: Table) -> bool:
    """Whether the active player has earned their ability, and has something to use it on."""
    if table.ability_used or not table.doubles:
        return False
    player = table.players[table.active]
    match player.ability:
        case Ability.ALTERNATE_REALITY:
            return len(player.unseen) > player.unknown
        case Ability.TWINS:
            return len(table.dice) < MAX_DICE
        case Ability.GARAGE_SALE:
            return player.hand_size > 0
        case Ability.TELEPORT:
            return True
        case None:
            return False


def check_owner(player: Player, use: AbilityUse) -> None:
    if use.ability is not player.ability:
        raise IllegalAction(f"{use.ability} is not your ability.")


def use_ability(state: State, use: AbilityUse, log: EventLog) -> State:
    seat = state.table.active
    player = state.table.players[seat]
    check_owner(player, use)
    state = state.with_table(replace(state.table, ability_used=True))
    match use:
        case AlternateReality():
            log.append(AbilityUsed(seat, use))
            return _draw_from_aside(state)
        case Twins():
            log.append(AbilityUsed(seat, use))
            return throw(state, min(TWIN_DICE, MAX_DICE - len(state.table.dice)), log)
        case Teleport(column, row):
            log.append(AbilityUsed(seat, use, (card_at(player.board, column, row),)))
            return state.with_table(state.table.with_board(seat, teleported(player.board, use)))
        case GarageSale(swaps):
            board, taken = traded(player, use)
            state = spend(state, seat, tuple(swap.give for swap in swaps), discard=False)
            log.append(AbilityUsed(seat, use, taken))
            if len(taken) < len(swaps):
                log.append(Swapped(seat, swaps[0].column, swaps[0].give, taken[0], also_gave=swaps[1].give))
            else:
                log.extend(Swapped(seat, swap.column, swap.give, took) for swap, took in zip(swaps, taken, strict=True))
            player = state.table.players[seat]
            player = replace(player, board=board, known=player.known + taken)
            return state.with_table(state.table.with_player(seat, player))


def teleported(board: Board, use: Teleport) -> Board:
    after = moved(board, use.column, use.row, use.to)
    if after == board:
        raise IllegalAction("That would leave the board as it is.")
    return after


def traded(player: Player, sale: GarageSale) -> tuple[Board, Cards]:
    """The board after a garage sale, and the cards that came off it."""
    if not 1 <= len(sale.swaps) <= MAX_SWAPS:
        raise IllegalAction("A garage sale is one swap or two.")
    given: dict[tuple[int, int], list[Card]] = {}
    for swap in sale.swaps:
        given.setdefault((swap.column, swap.row), []).append(swap.give)
    if player.two_for_one and len(given) > 1:
        raise IllegalAction("At this table a garage sale takes a single card from your board.")
    if not player.two_for_one and len(given) < len(sale.swaps):
        raise IllegalAction("Choose two different places on your board.")
    board = player.board
    taken = tuple(card_at(board, column, row) for column, row in given)
    for (column, row), gives in given.items():
        cards = board[column - 1]
        board = with_column(board, column, (*cards[:row], *gives, *cards[row + 1 :]))
    return board, taken


def _draw_from_aside(state: State) -> State:
    seat = state.table.active
    player, drawn = state.table.players[seat], state.secrets[seat].drawn
    aside = player.unseen
    for card in drawn:
        aside = without(aside, card)
    place, luck = state.luck.draw(len(aside))
    table = state.table.with_player(seat, replace(player, unknown=player.unknown + 1))
    return State(table, state.secrets, luck).with_secret(seat, Secret((*drawn, aside[place - 1])))
