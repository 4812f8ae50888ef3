"""Everyone's chance to win once this turn is over, as far as one seat can tell."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import perm
from random import Random

from engine.game import Seat
from engine.stand.board import COLUMNS
from engine.stand.bots.endurance import shifting_gain
from engine.stand.bots.strength import Scales
from engine.stand.cards import Ability, Card, Cards
from engine.stand.public_state import BASE_DICE, MAX_DICE, Die
from engine.stand.view import View

Chances = list[float]
"""By seat."""

Blows = list[int]
"""By seat, the cards that the dice ask of each column, four bits to a column."""

FALLEN = 1e-3
OVERKILL = 0.3
"""A fallen player keeps a trace of strength that shrinks with each die to spare. So where it takes two cards to
get out of trouble, the first already counts as progress."""

THROWS_SAMPLED = 36
SALE_GAIN = 0.7
TWIN_GAIN = 1.3


class Outlook:
    """Weighs the positions that one decision could lead to, remembering each player's part of them."""

    def __init__(self, scales: Scales) -> None:
        self.scales = scales
        self._parts: dict[object, _Part] = {}

    def chances(self, view: View) -> Chances:
        """If nobody plays another card. Dice that are not yet thrown, or have no target, are averaged over."""
        turn = self.turn(view)
        if view.step == 1:
            return turn.shares(turn.blows, dice_to_come=view.dice_due)
        loose = [die for die in view.dice if die.target is None]
        if not loose:
            return turn.shares(turn.blows)
        kept = [die.face for die in view.dice if die.target is not None]
        outcomes = []
        for faces in _throws(len(loose)):
            blows = turn.blows
            for die, face in zip(loose, faces, strict=True):
                blows = turn.aimed(blows, face, die.doubled)
            outcomes.append(turn.shares(blows, doubles=len({*kept, *faces}) < len(view.dice)))
        return [sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)]

    def turn(self, view: View) -> "Turn":
        up_next = view.opponents[0]
        parts = []
        for seat, player in enumerate(view.players):
            hand, unknown = (view.hand, 0) if seat == view.seat else (player.known, player.unknown)
            key = seat, player.board, hand, unknown
            if (part := self._parts.get(key)) is None:
                part = self._parts[key] = _Part(self.scales, view, seat, hand, unknown, seat == up_next)
            parts.append(part)
        return Turn(view, parts)


class _Part(dict[int, float]):
    """One player's strength after each set of blows, worked out when first asked for."""

    def __init__(self, scales: Scales, view: View, seat: Seat, hand: Cards, unknown: int, up_next: bool) -> None:
        self.scales, self.player, self.hand, self.unknown = scales, view.players[seat], hand, unknown
        self.rolling, self.up_next = seat == view.active, up_next
        self._with_ability: float | None = None

    def __missing__(self, blows: int) -> float:
        player = self.player
        board, hand, spare, rest = list(player.board), self.hand, 0, blows
        for at, cards in enumerate(board):
            if (count := rest & 15) and cards:
                board[at], hand = cards[:-count], hand + cards[-count:]
                spare += max(0, count - len(cards))
            rest >>= 4
        if any(board):
            strength = self.scales.strength(self._reserve(tuple(board), hand))
        else:
            strength = 0.0 if player.out else FALLEN * OVERKILL**spare
        self[blows] = strength
        return strength

    def with_ability(self) -> float:
        """The roller's strength with doubles in hand, by a rough count of what the ability brings."""
        if self._with_ability is None:
            player, hand, gain = self.player, self.hand, 0.0
            heights = tuple(map(len, player.board))
            match player.ability:
                case Ability.TELEPORT:
                    gain = shifting_gain(heights)
                case Ability.GARAGE_SALE:
                    gain = SALE_GAIN if player.hand_size else 0.0
                case Ability.TWINS:
                    gain = TWIN_GAIN
                case Ability.ALTERNATE_REALITY if len(player.unseen) > player.unknown:
                    worth: dict[Card, float] = self.scales.shape(heights, player.ability)[1]
                    gain = sum(worth[card] for card in player.unseen) / len(player.unseen)
            self._with_ability = self.scales.strength(self._reserve(player.board, hand) + gain)
        return self._with_ability

    def _reserve(self, board: tuple[Cards, ...], hand: Cards) -> float:
        return self.scales.reserve(self.player, board, hand, self.unknown, rolling=self.rolling, up_next=self.up_next)


class Turn:
    """One position, under any dice."""

    def __init__(self, view: View, parts: list[_Part]) -> None:
        self.view, self.parts, self.opponents = view, parts, view.opponents
        self.blows = self.struck([0] * len(parts), view.dice)

    def force(self, face: int, doubled: bool = False) -> int:
        return (1 + doubled) << 4 * (face - 1) if self.view.counts(face) else 0

    def struck(self, blows: Blows, dice: Iterable[Die]) -> Blows:
        blows = blows.copy()
        for die in dice:
            if die.target is not None:
                blows[die.target] += self.force(die.face, die.doubled)
        return blows

    def aimed(self, blows: Blows, face: int, doubled: bool = False) -> Blows:
        """With one more die, aimed where it takes the most strength away."""
        force, parts, target, most = self.force(face, doubled), self.parts, self.opponents[0], -1e300
        if len(self.opponents) > 1:
            for seat in self.opponents:
                if (loss := parts[seat][blows[seat]] - parts[seat][blows[seat] + force]) > most:
                    target, most = seat, loss
        blows = blows.copy()
        blows[target] += force
        return blows

    def shares(self, blows: Blows, *, doubles: bool = False, dice_to_come: int = 0) -> Chances:
        view = self.view
        strengths = [part[blow] for part, blow in zip(self.parts, blows, strict=True)]
        plain, roller = strengths[view.active], self.parts[view.active]
        if doubles and not view.ability_used:
            strengths[view.active] = roller.with_ability()
        if dice_to_come or view.extra_turns:
            dice = dice_to_come + BASE_DICE * view.extra_turns
            wear = self._wear(blows)
            strengths = [strength * kept**dice for strength, kept in zip(strengths, wear, strict=True)]
            times = _DOUBLES[dice_to_come] + _DOUBLES[BASE_DICE] * view.extra_turns
            strengths[view.active] *= (roller.with_ability() / plain) ** times
        total = sum(strengths)
        return [strength / total for strength in strengths]

    def _wear(self, blows: Blows) -> list[float]:
        """The share of its strength that each seat keeps, on average, after one more die with its reroll."""
        parts = self.parts
        outcomes = sorted(
            ([part[blow] for part, blow in zip(parts, self.aimed(blows, face), strict=True)] for face in COLUMNS),
            key=sum,
        )
        mean = [sum(column) / len(COLUMNS) for column in zip(*outcomes, strict=True)]
        outcomes = [min(outcome, mean, key=sum) for outcome in outcomes]
        return [
            sum(column) / len(COLUMNS) / (part[blow] or 1.0)
            for column, part, blow in zip(zip(*outcomes, strict=True), parts, blows, strict=True)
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
