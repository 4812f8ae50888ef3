"""Everyone's chance to win once this turn is over, as far as one seat can tell."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from math import perm
from random import Random

from engine.stand.board import COLUMNS
from engine.stand.bots.endurance import shifting_gain
from engine.stand.bots.strength import Evaluator
from engine.stand.cards import Ability, Card, Cards
from engine.stand.public_state import BASE_DICE, MAX_DICE, Die, Player
from engine.stand.view import View

Chances = list[float]
"""By seat."""

Hits = list[int]
"""By seat, the cards that the dice ask of each column, four bits to a column."""

KNOCKED_OUT_STRENGTH = 1e-3
OVERKILL = 0.3
"""A knocked-out player keeps a trace of strength that shrinks with each die to spare. So where it takes two cards to
get out of trouble, the first already counts as progress."""

THROWS_SAMPLED = 36
SALE_GAIN = 0.7
TWO_FOR_ONE_GAIN = 1.5
TWIN_GAIN = 1.3


class WinEstimator:
    """Weighs the positions that one decision could lead to."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def chances(self, view: View) -> Chances:
        """If nobody plays another card. Dice that are not yet thrown, or have no target, are averaged over."""
        outcome = self.turn_outcome(view)
        if view.step == 1:
            return outcome.shares(outcome.hits, dice_to_come=view.dice_due)
        loose = [die for die in view.dice if die.target is None]
        if not loose:
            return outcome.shares(outcome.hits)
        kept = [die.face for die in view.dice if die.target is not None]
        samples = []
        for faces in _throws(len(loose)):
            hits = outcome.hits
            for die, face in zip(loose, faces, strict=True):
                hits = outcome.aimed(hits, face, die.doubled)
            samples.append(outcome.shares(hits, doubles=len({*kept, *faces}) < len(view.dice)))
        return [sum(column) / len(samples) for column in zip(*samples, strict=True)]

    def turn_outcome(self, view: View) -> "TurnOutcome":
        up_next = view.opponents[0]
        caches = []
        for seat, player in enumerate(view.players):
            hand, unknown = (view.hand, 0) if seat == view.seat else (player.known, player.unknown)
            caches.append(_strength_cache(self.evaluator, player, hand, unknown, seat == view.active, seat == up_next))
        return TurnOutcome(view, caches)


class _StrengthCache(dict[int, float]):
    """One player's strength after each set of hits, worked out when first asked for."""

    def __init__(
        self, evaluator: Evaluator, player: Player, hand: Cards, unknown: int, rolling: bool, up_next: bool
    ) -> None:
        self.evaluator, self.player, self.hand, self.unknown = evaluator, player, hand, unknown
        self.rolling, self.up_next = rolling, up_next
        self._with_ability: float | None = None

    def __missing__(self, hits: int) -> float:
        player = self.player
        board, hand, spare, rest = list(player.board), self.hand, 0, hits
        for at, cards in enumerate(board):
            if (count := rest & 15) and cards:
                board[at], hand = cards[:-count], hand + cards[-count:]
                spare += max(0, count - len(cards))
            rest >>= 4
        if any(board):
            strength = self.evaluator.strength(self._reserve(tuple(board), hand))
        else:
            strength = 0.0 if player.out else KNOCKED_OUT_STRENGTH * OVERKILL**spare
        self[hits] = strength
        return strength

    def with_ability(self) -> float:
        """The roller's strength with doubles in hand, by a rough count of what the ability brings."""
        if self._with_ability is None:
            player, hand, gain = self.player, self.hand, 0.0
            heights = tuple(map(len, player.board))
            match player.ability:
                case Ability.TELEPORT:
                    gain = shifting_gain(heights)
                case Ability.GARAGE_SALE if player.two_for_one and player.hand_size > 1:
                    gain = TWO_FOR_ONE_GAIN
                case Ability.GARAGE_SALE:
                    gain = SALE_GAIN if player.hand_size else 0.0
                case Ability.TWINS:
                    gain = TWIN_GAIN
                case Ability.ALTERNATE_REALITY if len(player.unseen) > player.unknown:
                    worth: dict[Card, float] = self.evaluator.shape(heights, player.ability)[1]
                    gain = sum(worth[card] for card in player.unseen) / len(player.unseen)
            self._with_ability = self.evaluator.strength(self._reserve(player.board, hand) + gain)
        return self._with_ability

    def _reserve(self, board: tuple[Cards, ...], hand: Cards) -> float:
        return self.evaluator.reserve(
            self.player, board, hand, self.unknown, rolling=self.rolling, up_next=self.up_next
        )


_strength_cache = lru_cache(maxsize=1024)(_StrengthCache)
"""Most players stand as they did at the last decision, whoever made it."""


class TurnOutcome:
    """Everyone's chance to win after this turn, for any throw of the dice."""

    def __init__(self, view: View, caches: list[_StrengthCache]) -> None:
        self.view, self.caches, self.opponents = view, caches, view.opponents
        self.hits = self.with_dice([0] * len(caches), view.dice)

    def hit(self, face: int, doubled: bool = False) -> int:
        return (1 + doubled) << 4 * (face - 1) if self.view.counts(face) else 0

    def with_dice(self, hits: Hits, dice: Iterable[Die]) -> Hits:
        hits = hits.copy()
        for die in dice:
            if die.target is not None:
                hits[die.target] += self.hit(die.face, die.doubled)
        return hits

    def aimed(self, hits: Hits, face: int, doubled: bool = False) -> Hits:
        """With one more die, aimed where it takes the most strength away."""
        hit, caches, target, most = self.hit(face, doubled), self.caches, self.opponents[0], -1e300
        if len(self.opponents) > 1:
            for seat in self.opponents:
                if (loss := caches[seat][hits[seat]] - caches[seat][hits[seat] + hit]) > most:
                    target, most = seat, loss
        hits = hits.copy()
        hits[target] += hit
        return hits

    def shares(self, hits: Hits, *, doubles: bool = False, dice_to_come: int = 0) -> Chances:
        view = self.view
        strengths = [cached[seat_hits] for cached, seat_hits in zip(self.caches, hits, strict=True)]
        plain, roller = strengths[view.active], self.caches[view.active]
        if doubles and not view.ability_used:
            strengths[view.active] = roller.with_ability()
        if dice_to_come or view.extra_turns:
            dice = dice_to_come + BASE_DICE * view.extra_turns
            kept_shares = self._strength_kept(hits)
            strengths = [strength * kept**dice for strength, kept in zip(strengths, kept_shares, strict=True)]
            times = _DOUBLES[dice_to_come] + _DOUBLES[BASE_DICE] * view.extra_turns
            strengths[view.active] *= (roller.with_ability() / plain) ** times
        total = sum(strengths)
        return [strength / total for strength in strengths]

    def _strength_kept(self, hits: Hits) -> list[float]:
        """The share of its strength that each seat keeps, on average, after one more die with its reroll."""
        caches = self.caches
        outcomes = sorted(
            (
                [cached[seat_hits] for cached, seat_hits in zip(caches, self.aimed(hits, face), strict=True)]
                for face in COLUMNS
            ),
            key=sum,
        )
        mean = [sum(column) / len(COLUMNS) for column in zip(*outcomes, strict=True)]
        outcomes = [min(strengths, mean, key=sum) for strengths in outcomes]
        return [
            sum(column) / len(COLUMNS) / (cached[seat_hits] or 1.0)
            for column, cached, seat_hits in zip(zip(*outcomes, strict=True), caches, hits, strict=True)
        ]


_DOUBLES = [1 - (perm(6, dice) / 6**dice) ** 1.5 for dice in range(MAX_DICE + 1)]
"""The chance of doubles with so many dice, where the reroll counts as half a second try."""


@cache
def _throws(dice: int) -> tuple[tuple[int, ...], ...]:
    """Every throw of one or two dice. For more, a fixed sample in which each die shows each face equally often."""
    if len(COLUMNS) ** dice <= THROWS_SAMPLED:
        return tuple(product(COLUMNS, repeat=dice))
    shuffler, faces = Random(dice), COLUMNS * (THROWS_SAMPLED // len(COLUMNS))
    return tuple(zip(*(sorted(faces, key=lambda _: shuffler.random()) for _ in range(dice)), strict=True))
