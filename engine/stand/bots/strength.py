"""What one player's position is worth, by weights fitted to self-play in tests/bench/tune_stand.py.

A position is first counted in dice, as its `reserve`: how long the board lasts, plus what the cards and the
ability add. Its strength grows with the reserve, and a player's share of all strength is their chance to win.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, sqrt

import msgspec

from engine.stand.board import Board
from engine.stand.bots.endurance import Heights, endurance, merging_gain, shifting_gain
from engine.stand.cards import Ability, Card, Cards
from engine.stand.public_state import HAND_LIMIT, Player

Weights = Mapping[str, float]
Terms = list[tuple[str, float]]
"""The names of weights, each with how much of it applies."""

USE_BY_DEPTH = (1.0, 0.85, 0.7, 0.55)
"""By depth in a column, roughly how much of its use a card still gets."""
EARLINESS_BY_DEPTH = (0.5, 0.0, -0.5, -0.5)
MIN_RESERVE = 0.5
FULL_BOARD = endurance((3,) * 6)


def board_terms(heights: Heights, ability: Ability | None) -> Terms:
    lasts = endurance(heights)
    return [
        ("cards", sum(heights)),
        ("columns", len(heights) - heights.count(0)),
        ("tallest", max(heights)),
        ("second tallest", sorted(heights)[-2]),
        ("root of endurance", sqrt(lasts)),
        (f"{ability}", 1.0),
        (f"{ability} early", lasts / FULL_BOARD),
        (f"{ability} merging", merging_gain(heights) / 4),
    ]


def hand_terms(heights: Heights, card: Card) -> Terms:
    """A card in hand is worth a sum of its own, one that fades with the board, and one for how it suits the board."""
    terms = [(f"{card} held", 1.0), (f"{card} early", endurance(heights) / FULL_BOARD)]
    match card:
        case Card.COMBINE_TWO:
            terms.append((f"{card} fit", merging_gain(heights) / 4))
        case Card.MOVE_ONE_CARD:
            terms.append((f"{card} fit", shifting_gain(heights)))
        case Card.NO_ODDS | Card.NO_EVENS:
            shielded = heights[0::2] if card is Card.NO_ODDS else heights[1::2]
            terms.append((f"{card} fit", sum(h * h for h in shielded) / sum(h * h for h in heights)))
        case Card.REROLL_ONE_DIE | Card.REROLL_ALL_DICE | Card.REVIVE:
            terms.append((f"{card} fit", heights.count(0) / len(heights)))
    return terms


def column_terms(cards: Cards) -> Terms:
    terms = []
    for depth, card in enumerate(reversed(cards)):
        depth = min(depth, len(USE_BY_DEPTH) - 1)
        terms += [(f"{card} laid", USE_BY_DEPTH[depth]), (f"{card} soon", EARLINESS_BY_DEPTH[depth])]
    return terms


def last_terms(card: Card) -> Terms:
    return [(f"{card} laid", -USE_BY_DEPTH[-1]), ("last", 1.0)]


def last_cards(board: Board, heights: Heights) -> Cards:
    """The bottom of the one tallest column tends to be the last card, which its owner never gets to play."""
    tallest = max(heights)
    return board[heights.index(tallest)][:1] if heights.count(tallest) == 1 else ()


class Evaluator:
    """Scores a player's position by one set of weights, and caches the parts."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.shape = lru_cache(8192)(self._shape)
        self._sorted_shape = cache(self._any_order)
        self.column = lru_cache(8192)(self._column)
        self._last = {card: self.total(last_terms(card)) for card in Card}
        self._spare, self._next = weights["spare"], weights["next"]
        self._root, self._power = weights["root"], weights["power"]

    def total(self, terms: Terms) -> float:
        return sum([self.weights.get(name, 0.0) * amount for name, amount in terms])

    def reserve(
        self, player: Player, board: Board, hand: Cards, unknown: int, *, rolling: bool, up_next: bool
    ) -> float:
        """With this board and hand, and `unknown` more cards from those unseen. The roller keeps only four."""
        heights = tuple(map(len, board))
        # The weights of GARAGE SALE are for its weak reading. Two for one, it borrows those of IT'S TWINS!
        reserve, worth = self.shape(heights, Ability.TWINS if player.two_for_one else player.ability)
        reserve += sum(map(self.column, board)) + self._next * up_next
        for card in last_cards(board, heights):
            reserve += self._last[card]
        held = [worth[card] for card in hand]
        if unknown:
            held += [sum([worth[card] for card in player.unseen]) / len(player.unseen)] * unknown
        if len(held) <= HAND_LIMIT:
            return reserve + sum(held)
        held.sort(reverse=True)
        return reserve + sum(held[:HAND_LIMIT]) + (0.0 if rolling else self._spare * sum(held[HAND_LIMIT:]))

    def strength(self, reserve: float) -> float:
        reserve = max(reserve, MIN_RESERVE)
        return exp(self._root * sqrt(reserve)) * float(reserve**self._power)

    def _shape(self, heights: Heights, ability: Ability | None) -> tuple[float, dict[Card, float]]:
        """What the board counts for, and what each card in hand would."""
        reserve, worth = self._sorted_shape(tuple(sorted(heights)), ability)
        return reserve, worth | {card: self.total(hand_terms(heights, card)) for card in (Card.NO_ODDS, Card.NO_EVENS)}

    def _any_order(self, heights: Heights, ability: Ability | None) -> tuple[float, dict[Card, float]]:
        worth = {card: self.total(hand_terms(heights, card)) for card in Card}
        return endurance(heights) + self.total(board_terms(heights, ability)), worth

    def _column(self, cards: Cards) -> float:
        return self.total(column_terms(cards))


def weight_set(living: int) -> str:
    """Two players and a crowd have weights of their own: in a crowd, a hit also helps the bystanders."""
    return "duel" if living == 2 else "crowd"


@cache
def fitted_evaluators() -> Mapping[str, Evaluator]:
    data = files("engine.stand.bots").joinpath("weights.json").read_bytes()
    fitted = msgspec.json.decode(data, type=dict[str, dict[str, float]])
    return {name: Evaluator(weights) for name, weights in fitted.items()}


@cache
def playing_evaluators() -> Mapping[str, Evaluator]:
    """What the expert chooses by. In a crowd these are no true chances: they are tuned to win, not to predict."""
    data = files("engine.stand.bots").joinpath("crowd_play.json").read_bytes()
    return {**fitted_evaluators(), "crowd": Evaluator(msgspec.json.decode(data, type=dict[str, float]))}
