"""A position laid out by hand, for a lesson or a test. From there on, the ordinary rules play it.

>>> ada = Place(Ability.TWINS, board_of({1: [Card.NOPE]}), hand=(Card.ADD_ONE_DIE,))
>>> lin = Place(Ability.TELEPORT, board_of({2: [Card.REVIVE, Card.NOPE]}))
>>> state, events = prepare([ada, lin], starter=1, dice=(1, 1, 4))
>>> state.table.phase, [die.face for die in state.table.dice]
(Rerolling(), [1, 1, 4])
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.game import Refused, Seat, Value
from engine.luck import SEED_BYTES, Luck
from engine.stand.board import COLUMNS, STARTING_HEIGHT, Board, cards_on
from engine.stand.cards import Ability, Card, Cards, in_order
from engine.stand.deck import SET_ASIDE, builtin_deck
from engine.stand.events import Event, EventLog
from engine.stand.opening import check_seats, with_sale_rule
from engine.stand.phases import Arranging
from engine.stand.public_state import Player, Table
from engine.stand.state import SaleRule, Secret, State
from engine.stand.turn import begin_turn


class Place(Value, frozen=True):
    """One seat's cards. They need not add up to a deck."""

    ability: Ability | None
    board: Board
    """An empty one means that the player is out."""
    hand: Cards = ()
    drawn: Cards = ()
    """More cards in hand, which the others have not seen."""
    discards: Cards = ()
    aside: Cards | None = None
    """Unless given: up to seven of the built-in deck's cards that are nowhere else."""


def board_of(columns: Mapping[int, Iterable[Card]]) -> Board:
    """A board from the columns that hold cards, each listed from the bottom up."""
    if not set(columns) <= set(COLUMNS):
        raise Refused("The columns are numbered 1 to 6.")
    return tuple(tuple(columns.get(column, ())) for column in COLUMNS)


def prepare(
    places: Sequence[Place],
    *,
    starter: Seat = 0,
    dice: Iterable[int] = (),
    seed: bytes = bytes(SEED_BYTES),
    arranging: bool = False,
    garage_sale: SaleRule = "one_for_one",
) -> tuple[State, tuple[Event, ...]]:
    """The first question of `starter`'s turn, in the form that `start` returns.

    `dice` are thrown before any fair ones. ALTERNATE REALITY takes one too, and draws that card of those set
    aside, counted from 1 in the order of `Card`.
    With `arranging`, the boards are only suggestions, and the first of the `dice` decide who starts.
    """
    check_seats(len(places))
    luck = Luck(seed, loaded=tuple(dice))
    if arranging:
        return _arranging(places, luck, garage_sale), ()
    table = Table(tuple(with_sale_rule(_player(place), garage_sale) for place in places), Arranging(()))
    if len(table.living) < 2 or starter not in table.living:
        raise Refused("The starter and at least one opponent need a card on the board.")
    log: EventLog = []
    state = State(table, tuple(Secret(place.drawn) for place in places), luck)
    return begin_turn(state, starter, log), tuple(log)


def _arranging(places: Sequence[Place], luck: Luck, garage_sale: SaleRule) -> State:
    for place in places:
        if place.hand or place.drawn or place.discards or any(len(cards) != STARTING_HEIGHT for cards in place.board):
            raise Refused("Arranging starts from six columns of three cards, with no hand and no discards.")
    players = tuple(Player(place.ability, unseen=in_order(cards_on(place.board) + _aside(place))) for place in places)
    players = tuple(with_sale_rule(player, garage_sale) for player in players)
    secrets = tuple(Secret(draft=place.board) for place in places)
    return State(Table(players, Arranging(tuple(range(len(places))))), secrets, luck)


def _player(place: Place) -> Player:
    return Player(
        place.ability,
        place.board,
        known=place.hand,
        unknown=len(place.drawn),
        unseen=in_order(_aside(place) + place.drawn),
        discards=place.discards,
        out_on_turn=None if any(place.board) else 0,
    )


def _aside(place: Place) -> Cards:
    if place.aside is not None:
        return place.aside
    elsewhere = Counter(cards_on(place.board) + place.hand + place.drawn + place.discards)
    return tuple((Counter(builtin_deck().cards) - elsewhere).elements())[: max(0, SET_ASIDE - len(place.drawn))]
