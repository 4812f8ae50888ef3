"""What a card would gain for a seat this turn, and the best way to play each card. All from public knowledge."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.game import Seat
from engine.stand import actions
from engine.stand.board import COLUMNS
from engine.stand.cards import Card
from engine.stand.effects import effect
from engine.stand.legal import plays_of
from engine.stand.losses import hits_by_column
from engine.stand.public_state import Table
from engine.stand.suggestions import RANK

Shift = actions.MoveOneCard | actions.CombineTwo

_KNOCKOUT = 10
_OWN_WEIGHT = 3
_EMPTIED_COLUMN = 0.4
_TALLNESS = 0.001
"""Tall columns are hit less often, which settles ties."""


class Gain(NamedTuple):
    """How one table is better than another for a seat. A die that is to be thrown again counts as a miss."""

    kept: int
    """More cards left on the seat's own board once the dice have landed."""
    taken: int
    """Fewer cards left on the other boards."""
    knockouts: int
    """More opponents knocked out."""
    escapes: int
    """1 if the seat is no longer knocked out, and -1 if it now is."""
    dice: int
    """More dice for the seat, or fewer for an opponent."""
    turns: int
    """The same for extra turns."""
    emptied: int
    """More empty columns on the seat's own board, with no card lost. Dice with those numbers miss from then on."""

    @property
    def score(self) -> float:
        """For ranking the plays of one card."""
        cards = _OWN_WEIGHT * (self.kept + _EMPTIED_COLUMN * self.emptied) + self.taken + self.dice + self.turns
        return cards + _KNOCKOUT * (self.knockouts + _OWN_WEIGHT * self.escapes)


def gain(before: Table, after: Table, seat: Seat) -> Gain:
    was, now = _cards_after_dice(before), _cards_after_dice(after)
    own_was, own_now = was.pop(seat), now.pop(seat)
    side = 1 if seat == before.active else -1
    return Gain(
        kept=own_now - own_was,
        taken=sum(was.values()) - sum(now.values()),
        knockouts=sum(map(bool, was.values())) - sum(map(bool, now.values())),
        escapes=bool(own_now) - bool(own_was),
        dice=side * (after.dice_due - before.dice_due),
        turns=side * (after.extra_turns - before.extra_turns),
        emptied=after.players[seat].board.count(()) - before.players[seat].board.count(()),
    )


def gain_of(table: Table, seat: Seat, play: actions.CardPlay) -> Gain:
    return gain(table, effect(table, seat, play), seat)


def candidates(table: Table, seat: Seat, card: Card) -> Sequence[actions.CardPlay]:
    """The few plays of a card that fits the window among which its best one lies."""
    if card in (Card.MOVE_ONE_CARD, Card.COMBINE_TWO):
        boards = (shift_scores(table, seat, card, owner) for owner in table.living)
        return [max(scores, key=scores.__getitem__) for scores in boards if scores]
    if card is Card.REORDER:
        return _reorders(table, seat)
    if card is Card.REVIVE:
        player = table.players[seat]
        best = min((title for title in player.discards if title is not Card.REVIVE), key=RANK.__getitem__)
        return [actions.Revive(best, max(COLUMNS, key=lambda column: len(player.board[column - 1])))]
    return plays_of(table, seat, card)


def best_play(table: Table, seat: Seat, card: Card) -> actions.CardPlay | None:
    """The best use of a card that fits the window. `None` if no use of it does the seat any good."""
    plays = candidates(table, seat, card)
    if card is Card.REORDER:
        return plays[0] if plays else None
    scores = {play: _score(table, seat, play) for play in plays}
    return max((play for play in plays if scores[play] > 0), key=scores.__getitem__, default=None)


def shift_scores(table: Table, seat: Seat, card: Card, owner: Seat) -> Mapping[Shift, float]:
    """Every play of MOVE ONE CARD or COMBINE TWO on one board, and what it is worth to `seat`."""
    heights = tuple(map(len, table.players[owner].board))
    return _shift_scores(card, owner, heights, tuple(hits_by_column(table, owner)), owner == seat)


def _score(table: Table, seat: Seat, play: actions.CardPlay) -> float:
    gained = gain_of(table, seat, play)
    if seat == table.active and isinstance(play, actions.RerollOneDie | actions.RerollAllDice):
        # The roller has nothing to lose by throwing again dice that take nothing.
        return float(gained.taken == 0)
    return gained.score


def _cards_after_dice(table: Table) -> dict[Seat, int]:
    heights = {seat: list(map(len, table.players[seat].board)) for seat in table.living}
    for die in table.dice:
        if die.target is not None and table.counts(die.face):
            left = heights[die.target]
            left[die.face - 1] = max(left[die.face - 1] - 1 - die.doubled, 0)
    return {seat: sum(left) for seat, left in heights.items()}


def _reorders(table: Table, seat: Seat) -> list[actions.CardPlay]:
    """For each of the seat's columns under attack, the order that brings better cards to the hand."""
    plays: list[actions.CardPlay] = []
    for column, cards, hits in zip(COLUMNS, table.players[seat].board, hits_by_column(table, seat), strict=True):
        order = tuple(sorted(cards, key=RANK.__getitem__, reverse=True))
        if hits and sorted(order[-hits:]) != sorted(cards[-hits:]):
            plays.append(actions.Reorder(seat, column, order))
    return plays


@lru_cache(maxsize=1024)
def _shift_scores(
    card: Card, owner: Seat, heights: tuple[int, ...], asked: tuple[int, ...], own: bool
) -> dict[Shift, float]:
    def health(height: int, column: int) -> float:
        left = max(height - asked[column - 1], 0)
        return left + _TALLNESS * left * left + (_EMPTIED_COLUMN if own and not height else 0)

    filled = [column for column in COLUMNS if heights[column - 1]]
    plays: list[Shift]
    if card is Card.MOVE_ONE_CARD:
        plays = [actions.MoveOneCard(owner, at, to) for at in filled for to in (at - 1, at + 1) if to in COLUMNS]
    else:
        plays = [actions.CombineTwo(owner, at, to) for at in filled for to in filled if to != at]
    now, scores = list(map(health, heights, COLUMNS)), {}
    for play in plays:
        source, target = heights[play.column - 1], heights[play.to - 1]
        moved = 1 if card is Card.MOVE_ONE_CARD else source
        change = health(source - moved, play.column) + health(target + moved, play.to)
        scores[play] = (change - now[play.column - 1] - now[play.to - 1]) * (_OWN_WEIGHT if own else -1)
    return scores
