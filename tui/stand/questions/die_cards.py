"""Targets for REROLL ONE DIE and ONE REMOVES TWO."""

from engine.stand import Card, OneRemovesTwo, RerollOneDie, preview
from engine.stand.gains import best_play
from engine.stand.losses import loss
from tui.stand.questions.click_targets import Highlight, InTray
from tui.stand.questions.hints import effect_hint
from tui.stand.questions.menu import DIE_KEYS, MenuOption, MoveMenu, PromptContext
from tui.stand.wording import card_count

OnDie = RerollOneDie | OneRemovesTwo


def choose_die(context: PromptContext, card: Card) -> MoveMenu:
    options = []
    for index, die in enumerate(context.view.dice):
        target, click_target = context.view.active if die.target is None else die.target, InTray(index)
        label, key = f"{DIE_KEYS[index]}) The {die.face} at {context.who(target)}", DIE_KEYS[index]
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
    best = None if context.unaided else best_play(context.view, context.seat, card)
    default = max(range(len(options)), key=lambda at: (options[at].then == best, not options[at].why_not))
    return MoveMenu(text, options, default)
