"""Last Stand's prices: the seat's chance to win after each action, by the expert's estimate."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.analysis import Price, Sharpness, Unit, shares
from engine.game import Seat
from engine.stand import action_text, actions
from engine.stand.board import COLUMNS, Board
from engine.stand.bots.arranging import row_worth
from engine.stand.bots.expert import chance_after, reroll_chance
from engine.stand.bots.strength import fitted_evaluators, weight_set
from engine.stand.bots.win_estimate import WinEstimator
from engine.stand.card_text import listed_cards
from engine.stand.dice import loose_dice
from engine.stand.losses import is_knocked_out, loss
from engine.stand.phases import Arranging, CardWindow, Discarding, NopeWindow, Over, Rerolling
from engine.stand.preview import if_unanswered, preview
from engine.stand.view import View
from engine.wording import counted, listed

SHARPNESS, EXPERT_SHARPNESS = Sharpness(1.2), Sharpness(0.3, 0.95)
_DICE_ANSWERED, _DICE_ANSWERED_BY_EXPERTS = 0.3, 0.5
"""How far dice that can still be answered with a card are taken to come to nothing."""
_UNSETTLED = 1e-4
"""Keeps a chance away from 0 while the seat is still in."""


class StandAnalysis:
    """Implements `Analysis` for Last Stand."""

    unit: Unit = "points"
    least_cost = 1.0

    describe = staticmethod(action_text.describe)

    def prices(self, view: View, actions: Sequence[actions.Action]) -> Sequence[Price[actions.Action]]:
        seat = view.seat
        assert seat is not None
        estimate, prices = _estimate_for(view, seat), []
        for action in actions:
            after = preview(view, action)
            certain = _certain_result(view, seat, action, after)
            chance = estimate(action) if certain is None else certain
            reason = _reason(view, seat, action, after)
            prices.append(Price(action, 100 * chance, "points", certain is not None, reason, chance))
        return prices

    def win_chances(self, view: View, *, among_experts: bool = False) -> tuple[float, ...]:
        return win_chances(view, EXPERT_SHARPNESS, _DICE_ANSWERED_BY_EXPERTS) if among_experts else win_chances(view)

    def odds(self, view: View, names: Sequence[str]) -> str:
        if isinstance(view.phase, Arranging | Over):
            return ""
        if view.dice and not loose_dice(view):
            losses = [f"{count} from {names[seat]}" for seat in view.opponents if (count := loss(view, seat))]
            return f"As they lie, the dice take {listed(losses) or 'nothing'}."
        faces = sum(view.counts(face) and any(_heights(view, face)) for face in COLUMNS)
        return f"{faces} of a die's {len(COLUMNS)} faces would hit for {names[view.active]}."

    def is_alternative(self, view: View, played: actions.Action, other: actions.Action) -> bool:
        if not isinstance(view.phase, CardWindow) or isinstance(other, actions.Pass):
            return True
        if isinstance(played, actions.Pass):
            return view.step != 1 or not isinstance(other, actions.Revive | actions.ExtraTurn)
        return type(played) is type(other)

    def is_superseded(self, view: View, played: actions.Action, next_view: View) -> bool:
        """A pass lapses when another player's card opens the window again."""
        in_window = isinstance(view.phase, CardWindow) and isinstance(next_view.phase, CardWindow)
        return in_window and played == actions.PASS and (view.turn, view.step) == (next_view.turn, next_view.step)


def win_chances(view: View, sharpness: Sharpness = SHARPNESS, answered: float = _DICE_ANSWERED) -> tuple[float, ...]:
    public = replace(view, seat=None, hand=(), draft=None)
    if isinstance(public.phase, Arranging | Over):
        chances = [float(not player.out) for player in public.players]
    else:
        estimator, power = _estimator(public), sharpness.among(len(public.living))
        landed = spared = shares(estimator.chances(if_unanswered(public)), power)
        targets = {seat for die in public.dice for seat in (public.opponents if die.target is None else (die.target,))}
        if any(public.players[seat].hand_size for seat in targets):
            spared = shares(estimator.chances(replace(public, dice=(), step=4)), power)
        chances = [
            0.0 if player.out else max(one + answered * (other - one), _UNSETTLED)
            for player, one, other in zip(public.players, landed, spared, strict=True)
        ]
    return shares(chances)


def _estimator(view: View) -> WinEstimator:
    return WinEstimator(fitted_evaluators()[weight_set(len(view.living))])


def _estimate_for(view: View, seat: Seat) -> Callable[[actions.Action], float]:
    estimator = _estimator(view)
    if isinstance(view.phase, Arranging):
        even = 1 / len(view.players) - _layout_worth(view.draft or ())
        return lambda action: even + _layout_worth(preview(view, action).draft or ())
    if isinstance(view.phase, Rerolling):
        chance = reroll_chance(estimator.turn_outcome(view), seat)
        return lambda action: chance(action.dice if isinstance(action, actions.Reroll) else ())
    return lambda action: chance_after(estimator, view, seat, action)


def _layout_worth(board: Board) -> float:
    return sum(row_worth()[card][row] for column in board for row, card in enumerate(column)) / 100


def _certain_result(view: View, seat: Seat, action: actions.Action, after: View) -> float | None:
    """1 or 0 where the action settles the game for the seat, whatever anyone holds."""
    if not after.dice or loose_dice(after) or isinstance(action, actions.Twins):
        return None
    if is_knocked_out(after, seat) and isinstance(view.phase, CardWindow) and action == actions.PASS:
        return 0.0 if view.awaited == (seat,) else None
    is_last_pass = isinstance(view.phase, CardWindow) and action == actions.PASS and view.awaited == (seat,)
    is_unopposed = is_last_pass or not any(after.players[other].hand_size for other in after.opponents)
    if seat == view.active and is_unopposed and all(is_knocked_out(after, other) for other in after.opponents):
        return 1.0
    return None


def _reason(view: View, seat: Seat, action: actions.Action, after: View) -> str:
    """What the action does to this turn, if nobody answers it. These counts are exact."""
    match action:
        case actions.Arrange(board):
            return f"It puts {listed(list(dict.fromkeys(column[-1] for column in board))[:3])} within first reach."
        case actions.Reroll(dice):
            kept = tuple(sorted(die.face for index, die in enumerate(view.dice) if index not in dice))
            heights = tuple(sum(_heights(view, face)) for face in COLUMNS)
            return f"The dice can then take {_cards_taken(heights, kept, len(dice)):.1f} cards on average."
        case actions.Twins():
            return "It throws more dice."
        case actions.AlternateReality():
            return "It draws a card."
        case actions.GarageSale() | actions.Teleport():
            tallest = max(map(len, after.players[seat].board))
            return f"Your tallest column then has {counted(tallest, 'card')}, with {_hand(after)} in hand."
    if isinstance(view.phase, Discarding):
        return f"It keeps {_hand(after)}."
    turn = _turn_outcome(seat, after)
    if after.extra_turns > view.extra_turns:
        turn += ", and another turn follows"
    if after.players[seat].cards_left > view.players[seat].cards_left:
        turn += ", and your board gains a card"
    if isinstance(view.phase, CardWindow | NopeWindow):
        turn += ", with your hand kept" if action == actions.PASS else ", for a card from your hand"
    return f"{turn}."


def _turn_outcome(seat: Seat, after: View) -> str:
    if after.step == 1:
        return (
            f"{'You throw' if seat == after.active else 'The roller throws'} {counted(after.dice_due, 'die', 'dice')}"
        )
    if loose := loose_dice(after):
        return f"The roller throws {counted(len(loose), 'die', 'dice')} again"
    if seat != after.active:
        lost = counted(loss(after, seat), "card", zero="no")
        return "You are knocked out" if is_knocked_out(after, seat) else f"You lose {lost}"
    taken = counted(sum(loss(after, other) for other in after.opponents), "card", zero="no")
    knockouts = sum(is_knocked_out(after, other) for other in after.opponents)
    return f"Your dice take {taken}" + (f" and knock out {counted(knockouts, 'player')}" if knockouts else "")


def _hand(view: View) -> str:
    return listed_cards(view.hand) or "nothing"


def _heights(view: View, face: int) -> list[int]:
    return [len(view.players[seat].board[face - 1]) for seat in view.opponents]


@lru_cache(maxsize=4096)
def _cards_taken(heights: tuple[int, ...], kept: tuple[int, ...], thrown: int) -> float:
    """The average, where `heights` counts all the opponents' cards in each column."""
    if not thrown:
        return sum(min(kept.count(face), height) for face, height in zip(COLUMNS, heights, strict=True))
    return sum(_cards_taken(heights, tuple(sorted((*kept, face))), thrown - 1) for face in COLUMNS) / len(COLUMNS)
