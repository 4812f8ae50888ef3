"""Targets for REROLL ONE DIE and ONE REMOVES TWO."""

from engine.stand import Card, OneRemovesTwo, RerollOneDie, preview
from tui.stand.click_targets import Glance, InTray
from tui.stand.questions.effects import effect_hint
from tui.stand.questions.losses import falls, loss
from tui.stand.questions.menu import DIE_KEYS, Ask, Menu, Option
from tui.stand.wording import counted

OnDie = RerollOneDie | OneRemovesTwo

_KNOCKOUT = 10
_OWN_WEIGHT = 3


def best_on_die(ask: Ask, card: Card) -> OnDie:
    def worth(play: OnDie) -> tuple[bool, int]:
        after = preview(ask.view, play)
        harm = {seat: loss(after, seat) + _KNOCKOUT * falls(after, seat) for seat in after.living}
        own = harm.pop(ask.seat)
        return play == ask.default, sum(harm.values()) - _OWN_WEIGHT * own

    dice = enumerate(ask.view.dice)
    if card is Card.REROLL_ONE_DIE:
        return max((RerollOneDie(index) for index, _ in dice), key=worth)
    return max((OneRemovesTwo(index) for index, die in dice if not die.doubled), key=worth)


def choose_die(ask: Ask, card: Card) -> Menu:
    options = []
    for index, die in enumerate(ask.view.dice):
        target, click_target = ask.view.active if die.target is None else die.target, InTray(index)
        label, key = f"{DIE_KEYS[index]}) {die.face} at {ask.who(target)}", DIE_KEYS[index]
        play: OnDie
        if card is Card.REROLL_ONE_DIE:
            play = RerollOneDie(index)
            saved = loss(ask.view, target) - loss(preview(ask.view, play), target)
            hint = f"It now takes {counted(saved)} from {ask.who(target)}. Thrown again, it may hit anew."
            options.append(Option(label, play, key, hint, Glance(play, click_target, (click_target,))))
        elif die.doubled:
            why_not = "That die takes two already."
            options.append(Option(label, OneRemovesTwo(index), key, "", Glance(cursor=click_target), why_not))
        else:
            play = OneRemovesTwo(index)
            options.append(Option(label, play, key, effect_hint(ask, play), Glance(play, click_target)))
    text = "Which die is thrown again?" if card is Card.REROLL_ONE_DIE else "Which die takes two cards?"
    return Menu(text, options, best_on_die(ask, card).die)
