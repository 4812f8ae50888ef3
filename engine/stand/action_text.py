"""An action in words, for a review."""

from collections.abc import Sequence

from engine.stand import actions
from engine.stand.card_text import listed_cards
from engine.stand.dice import loose_dice
from engine.stand.phases import AbilityOffer, NopeWindow
from engine.stand.view import View
from engine.wording import listed


def describe(view: View, action: actions.Action, names: Sequence[str]) -> str:
    match action:
        case actions.Pass() if isinstance(view.phase, NopeWindow):
            return f"let {view.phase.play.card} {'stand' if view.phase.stands else 'be stopped'}"
        case actions.Pass():
            return "leave the ability unused" if isinstance(view.phase, AbilityOffer) else "play no card"
        case actions.Arrange(board):
            return "keep the suggested board" if board == view.draft else "rearrange the board"
        case actions.Reroll(dice):
            roll = " ".join(str(die.face) for die in view.dice)
            chosen = " ".join(str(view.dice[index].face) for index in dice)
            if len(dice) == len(view.dice):
                return f"reroll all of {roll}"
            return f"reroll {chosen} of {roll}" if dice else f"keep {roll}"
        case actions.Assign(targets):
            faces = [str(view.dice[index].face) for index in loose_dice(view)]
            aims = {
                target: [face for face, at in zip(faces, targets, strict=True) if at == target] for target in targets
            }
            return "aim " + listed([f"{' '.join(aimed)} at {names[target]}" for target, aimed in aims.items()])
        case actions.Discard(cards):
            return f"discard {listed_cards(cards)}"
        case actions.Teleport(column, row, to):
            return f"teleport {_card_at(view, column, row)} from column {column} to {to}"
        case actions.GarageSale(swaps):
            return "trade " + listed([f"{swap.give} for {_card_at(view, swap.column, swap.row)}" for swap in swaps])
        case actions.AlternateReality() | actions.Twins():
            return f"use {action.ability}"
    return f"play {action.card}{_target(view, action, names)}"


def _card_at(view: View, column: int, row: int) -> str:
    return view.players[view.active].board[column - 1][row]


def _target(view: View, play: actions.CardPlay | actions.Nope, names: Sequence[str]) -> str:
    match play:
        case actions.Revive(revived, to):
            return f": {revived} onto column {to}"
        case actions.MoveOneCard(owner, column, to) | actions.CombineTwo(owner, column, to):
            whose = "" if owner == view.seat else f"{names[owner]}'s "
            return f": {whose}column {column} onto {to}"
        case actions.Reorder(owner, column, order):
            whose = "" if owner == view.seat else f"{names[owner]}'s "
            return f": {order[-1]} on top of {whose}column {column}"
        case actions.RerollOneDie(index) | actions.OneRemovesTwo(index):
            die = view.dice[index]
            return f" on the {die.face}" if die.target is None else f" on the {die.face} aimed at {names[die.target]}"
    return ""
