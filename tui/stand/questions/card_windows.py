"""Steps 1 and 4, and the chance to say NOPE."""

from collections.abc import Callable
from functools import partial

from engine.stand import (
    CARD_TEXTS,
    NOPE,
    PASS,
    Action,
    AddOneDie,
    AddTwoDice,
    Card,
    CardPlay,
    ExtraTurn,
    LoseOneDie,
    LoseTwoDice,
    NoEvens,
    NoOdds,
    NopeWindow,
    RerollAllDice,
    preview,
    why_not,
)
from tui.stand.questions.click_targets import Highlight, InHand
from tui.stand.questions.die_cards import best_on_die, choose_die
from tui.stand.questions.losses import changes, is_knocked_out, loss, loss_sentences
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.questions.reordering import reorder
from tui.stand.questions.reviving import revive
from tui.stand.questions.shifting import best_shift, shift
from tui.stand.wording import (
    HINT_WIDTH,
    QUESTION_WIDTH,
    SUMMARIES,
    as_many_as_fit,
    as_played,
    card_count,
    dice_count,
    first_fitting,
    ranked,
)

_UNTARGETED: dict[Card, CardPlay] = {
    AddOneDie.card: AddOneDie(),
    AddTwoDice.card: AddTwoDice(),
    LoseOneDie.card: LoseOneDie(),
    LoseTwoDice.card: LoseTwoDice(),
    ExtraTurn.card: ExtraTurn(),
    RerollAllDice.card: RerollAllDice(),
    NoOdds.card: NoOdds(),
    NoEvens.card: NoEvens(),
}
_SHIFTS = (Card.MOVE_ONE_CARD, Card.COMBINE_TWO)
_ON_A_DIE = (Card.REROLL_ONE_DIE, Card.ONE_REMOVES_TWO)
_REROLLS = (Card.REROLL_ONE_DIE, Card.REROLL_ALL_DICE)


def card_window(context: PromptContext) -> MoveMenu:
    view = context.view
    reasons = {card: why_not(view, card) or "" for card in ranked(view.hand)}
    defence = _best_defence(context, [card for card, reason in reasons.items() if not reason])
    if defence and context.default == PASS and is_knocked_out(view, context.seat):
        context = context._replace(default=defence)
    titles = sorted(enumerate(reasons), key=lambda item: bool(reasons[item[1]]))
    rolling = view.step == 1 and view.active == context.seat
    options = [MenuOption("Roll" if rolling and view.dice_due else "Pass", PASS, "p", partial(_pass_hint, context))]
    for place, card in titles:
        if reasons[card]:
            refusal = first_fitting(HINT_WIDTH, f"{SUMMARIES[card]}. {reasons[card]}", reasons[card])
            options.append(MenuOption(card, PASS, digit(place), "", Highlight(cursor=InHand(card)), refusal))
        else:
            highlight = Highlight(_UNTARGETED.get(card), InHand(card))
            options.append(
                MenuOption(
                    card, _way_to_play(context, card), digit(place), partial(_card_hint, context, card), highlight
                )
            )
    suggested = context.default.card if isinstance(context.default, CardPlay) else None
    text = first_fitting(
        QUESTION_WIDTH, f"{_situation(context)} {_tip(context, defence)}", f"{_situation(context)} Play a card?"
    )
    return MoveMenu(text, options, first(option.label is suggested for option in options))


def nope_window(context: PromptContext, chain: NopeWindow) -> MoveMenu:
    card = chain.play.card
    if chain.nopes:
        victim = "your" if chain.seat == context.seat else "the"
        action = "NOPEs" if len(chain.nopes) == 1 else "saves" if chain.stands else "again stops"
        said = f"{context.names[chain.nopes[-1]]} {action} {victim} {card}."
    else:
        said = f"{context.names[chain.seat]} plays {card}."
    options = (
        MenuOption("Pass", PASS, "p", partial(_chain_hint, context, chain, PASS), Highlight(PASS)),
        MenuOption(
            Card.NOPE, NOPE, "n", partial(_chain_hint, context, chain, NOPE), Highlight(NOPE, InHand(Card.NOPE))
        ),
    )
    text = first_fitting(QUESTION_WIDTH, f"{said} Answer with your NOPE?", f"{said} NOPE it?")
    if Card.NOPE not in context.view.hand:
        return MoveMenu(said, options[:1])
    saves = is_knocked_out(preview(context.view, PASS), context.seat) and not is_knocked_out(
        preview(context.view, NOPE), context.seat
    )
    return MoveMenu(text, options, int(saves or context.default == NOPE))


def _best_defence(context: PromptContext, playable: list[Card]) -> CardPlay | None:
    """The play that spares the most of the viewer's cards. A sure one comes before a reroll."""
    lost = loss(context.view, context.seat)
    plays = [play for card in playable if lost and (play := _best_play(context, card))]
    losses = {play: loss(preview(context.view, play), context.seat) for play in plays}
    helping = [play for play in plays if losses[play] < lost]
    return min(helping, key=lambda play: (play.card in _REROLLS, losses[play]), default=None)


def _tip(context: PromptContext, defence: CardPlay | None) -> str:
    if defence is None:
        return "Play a card?"
    if defence.card in _REROLLS:
        return f"{defence.card} might help."
    saved = loss(context.view, context.seat) - loss(preview(context.view, defence), context.seat)
    return f"{defence.card} would save {'you' if is_knocked_out(context.view, context.seat) else saved}."


def _best_play(context: PromptContext, card: Card) -> CardPlay | None:
    """None for the cards that do not bear on the dice."""
    if card in _SHIFTS:
        return best_shift(context, card)
    if card in _ON_A_DIE:
        return best_on_die(context, card)
    return None if card is Card.EXTRA_TURN else _UNTARGETED.get(card)


def _situation(context: PromptContext) -> str:
    view, seat = context.view, context.seat
    if view.step == 1:
        who = "You are" if view.active == seat else f"{context.names[view.active]} is"
        return f"{who} about to roll {dice_count(view.dice_due)}."
    if not view.dice:
        return "There are no dice this turn."
    if view.active == seat:
        return f"Your dice will take {card_count(sum(loss(view, other) for other in view.living))}."
    if is_knocked_out(view, seat):
        return "These dice will knock you out!"
    return f"You will lose {card_count(lost)}." if (lost := loss(view, seat)) else "The dice take nothing of yours."


def _pass_hint(context: PromptContext, _: int) -> str:
    race = "Others may play first." if len(context.view.awaited) > 1 else ""
    if context.view.step == 1 or not context.view.dice:
        return as_many_as_fit("Keep your cards for later.", race)
    return as_many_as_fit("Let the dice land.", race, *loss_sentences(context.view, context.names))


def _way_to_play(context: PromptContext, card: Card) -> Action | Callable[[], MoveMenu]:
    if card in _UNTARGETED:
        return _UNTARGETED[card]
    if card in _SHIFTS:
        return partial(shift, context, card)
    if card in _ON_A_DIE:
        return partial(choose_die, context, card)
    return partial(revive if card is Card.REVIVE else reorder, context)


def _card_hint(context: PromptContext, card: Card, _: int) -> str:
    """What the card does and, unless that is down to luck, what its best use would change."""
    play = None if card in _REROLLS else _best_play(context, card)
    if play is None:
        return CARD_TEXTS[card].does
    changed = changes(context.view, preview(context.view, play), context.names)
    return as_many_as_fit(f"{SUMMARIES[card]}.", *changed or ["It would not change what this turn takes."])


def _chain_hint(context: PromptContext, chain: NopeWindow, answer: Action, _: int) -> str:
    card = chain.play.card
    if chain.stands == (answer == NOPE):
        return as_many_as_fit(f"{card} is stopped.", *loss_sentences(context.view, context.names))
    changed = changes(context.view, preview(context.view, answer), context.names)
    if not changed or card in _REROLLS:
        changed = [f"{as_played(card, mine=chain.seat == context.seat)}."]
    return as_many_as_fit(f"{card} happens.", *changed)
