"""Targets for REROLL ONE DIE and ONE REMOVES TWO."""

from engine.stand import Card, OneRemovesTwo, RerollOneDie, preview
from tui.stand.questions.click_targets import Highlight, InTray
from tui.stand.questions.hints import effect_hint
from tui.stand.questions.losses import is_knocked_out, loss
from tui.stand.questions.menu import DIE_KEYS, MenuOption, MoveMenu, PromptContext
from tui.stand.wording import card_count

OnDie = RerollOneDie | OneRemovesTwo

_KNOCKOUT = 10
_OWN_WEIGHT = 3


def best_on_die(context: PromptContext, card: Card) -> OnDie:
    def worth(play: OnDie) -> tuple[bool, int]:
        after = preview(context.view, play)
        harm = {seat: loss(after, seat) + _KNOCKOUT * is_knocked_out(after, seat) for seat in after.living}
        own = harm.pop(context.seat)
        return play == context.default, sum(harm.values()) - _OWN_WEIGHT * own

    dice = enumerate(context.view.dice)
    if card is Card.REROLL_ONE_DIE:
        return max((RerollOneDie(index) for index, _ in dice), key=worth)
    return max((OneRemovesTwo(index) for index, die in dice if not die.doubled), key=worth)


def choose_die(context: PromptContext, card: Card) -> MoveMenu:
    options = []
    for index, die in enumerate(context.view.dice):
        target, click_target = context.view.active if die.target is None else die.target, InTray(index)
        label, key = f"{DIE_KEYS[index]}) {die.face} at {context.who(target)}", DIE_KEYS[index]
        play: OnDie
        if card is Card.REROLL_ONE_DIE:
            play = RerollOneDie(index)
            saved = loss(context.view, target) - loss(preview(context.view, play), target)
            hint = f"It now takes {card_count(saved)} from {context.who(target)}. Thrown again, it may hit anew."
            options.append(MenuOption(label, play, key, hint, Highlight(play, click_target, (click_target,))))
        elif die.doubled:
            why_not = "That die takes two already."
            options.append(MenuOption(label, OneRemovesTwo(index), key, "", Highlight(cursor=click_target), why_not))
        else:
            play = OneRemovesTwo(index)
            options.append(MenuOption(label, play, key, effect_hint(context, play), Highlight(play, click_target)))
    text = "Which die is thrown again?" if card is Card.REROLL_ONE_DIE else "Which die takes two cards?"
    return MoveMenu(text, options, best_on_die(context, card).die)
