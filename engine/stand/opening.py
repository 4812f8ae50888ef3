"""Set-up: dealing, arranging, and the roll for who starts."""

from msgspec.structs import replace

from engine.game import IllegalAction, Refused, Seat
from engine.luck import Luck
from engine.stand.board import COLUMNS, STARTING_HEIGHT, Board, cards_on
from engine.stand.cards import Ability, Cards, in_order, without
from engine.stand.deck import DECK_SIZE, SET_ASIDE, Deck
from engine.stand.events import AbilityDealt, Arranged, BoardsShown, EventLog, RolledToStart
from engine.stand.phases import Arranging
from engine.stand.public_state import Player, Table
from engine.stand.state import AbilityRule, Options, SaleRule, Secret, State
from engine.stand.suggestions import suggest_board
from engine.stand.turn import begin_turn

MIN_SEATS = 2
MAX_SEATS = len(Ability)


def check_seats(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refused(f"Last Stand is for {MIN_SEATS} to {MAX_SEATS} players.")


def deal(options: Options, deck: Deck, seats: int, seed: bytes, log: EventLog) -> State:
    check_seats(seats)
    if len(deck.cards) != DECK_SIZE:
        raise Refused(f"A Last Stand deck has {DECK_SIZE} cards, not {len(deck.cards)}.")
    cards = in_order(deck.cards)
    abilities, luck = _draw_abilities(options.abilities, seats, Luck(seed))
    secrets = []
    for seat, ability in enumerate(abilities):
        shuffled, luck = luck.shuffle(cards)
        secrets.append(Secret(draft=suggest_board(shuffled[SET_ASIDE:])))
        if ability:
            log.append(AbilityDealt(seat, ability))
    players = tuple(with_sale_rule(Player(ability, unseen=cards), options.garage_sale) for ability in abilities)
    return State(Table(players, Arranging(tuple(range(seats)))), tuple(secrets), luck)


def _draw_abilities(rule: AbilityRule, seats: int, luck: Luck) -> tuple[tuple[Ability | None, ...], Luck]:
    match rule:
        case "dealt":
            abilities, luck = luck.shuffle(tuple(Ability))
            return abilities[:seats], luck
        case "one_for_all":
            lot, luck = luck.draw(len(Ability))
            return (tuple(Ability)[lot - 1],) * seats, luck
        case "none":
            return (None,) * seats, luck


def with_sale_rule(player: Player, rule: SaleRule) -> Player:
    if player.ability is Ability.GARAGE_SALE and rule == "two_for_one":
        return replace(player, two_for_one=True)
    return player


def check_arrangement(board: Board, draft: Board | None) -> None:
    if len(board) != len(COLUMNS) or any(len(column) != STARTING_HEIGHT for column in board):
        raise IllegalAction("A board starts as six columns of three cards.")
    if sorted(cards_on(board)) != sorted(cards_on(draft or ())):
        raise IllegalAction("Those are not the cards that you were dealt.")


def arrange(state: State, phase: Arranging, seat: Seat, board: Board, log: EventLog) -> State:
    check_arrangement(board, state.secrets[seat].draft)
    log.append(Arranged(seat))
    state = state.with_secret(seat, Secret(draft=board))
    waiting = tuple(other for other in phase.waiting if other != seat)
    if waiting:
        return state.with_table(replace(state.table, phase=Arranging(waiting)))
    log.append(BoardsShown())
    players = tuple(
        _shown(player, secret.draft or ()) for player, secret in zip(state.table.players, state.secrets, strict=True)
    )
    starter, luck = _roll_to_start(tuple(range(len(players))), state.luck, log)
    return begin_turn(State(replace(state.table, players=players), (Secret(),) * len(players), luck), starter, log)


def _shown(player: Player, board: Board) -> Player:
    unseen: Cards = player.unseen
    for card in cards_on(board):
        unseen = without(unseen, card)
    return replace(player, board=board, unseen=unseen)


def _roll_to_start(seats: tuple[Seat, ...], luck: Luck, log: EventLog) -> tuple[Seat, Luck]:
    while len(seats) > 1:
        faces, luck = luck.roll(len(seats))
        log.append(RolledToStart(seats, faces))
        seats = tuple(seat for seat, face in zip(seats, faces, strict=True) if face == max(faces))
    return seats[0], luck
