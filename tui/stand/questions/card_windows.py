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
    CombineTwo,
    ExtraTurn,
    LoseOneDie,
    LoseTwoDice,
    MoveOneCard,
    NoEvens,
    NoOdds,
    NopeWindow,
    OneRemovesTwo,
    Reorder,
    RerollAllDice,
    RerollOneDie,
    Revive,
    preview,
    why_not,
)
from engine.stand.cards import DICE_CHANGE
from engine.stand.gains import best_play
from engine.stand.losses import is_knocked_out, loss
from tui.stand.questions.click_targets import Highlight, InHand
from tui.stand.questions.die_cards import choose_die
from tui.stand.questions.hints import effects, explained
from tui.stand.questions.losses import all_losses, changes
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.questions.reordering import reorder
from tui.stand.questions.reviving import revive
from tui.stand.questions.shifting import shift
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
    """A card's key makes its best play. If it has none, the key leads to its targets."""
    view = context.view
    reasons = {card: why_not(view, card) or "" for card in ranked(view.hand)}
    best = {card: _best_play(context, card) for card, reason in reasons.items() if not reason}
    defence = None if context.unaided else _best_defence(context, [play for play in best.values() if play])
    if defence and context.default == PASS and is_knocked_out(view, context.seat):
        context = context._replace(default=defence)
    keys = {card: digit(place) for place, card in enumerate(reasons)}
    rolling = view.step == 1 and view.active == context.seat
    options = [MenuOption("Roll" if rolling and view.dice_due else "Pass", PASS, "p", partial(_pass_hint, context))]
    for card, play in best.items():
        hint = partial(_card_hint, context, card, play)
        options.append(
            MenuOption(card, play or _targets(context, card), keys[card], hint, Highlight(play, InHand(card)))
        )
    targeted = {card: keys[card] for card in best if card not in _UNTARGETED}
    if any(best[card] for card in targeted):
        choose = partial(_choose_card, context, targeted)
        options.append(MenuOption("Other targets", choose, "x", "Play a card your own way, step by step."))
    for card, reason in reasons.items():
        if reason:
            refusal = first_fitting(HINT_WIDTH, f"{SUMMARIES[card]}. {reason}", reason)
            options.append(MenuOption(card, PASS, keys[card], "", Highlight(cursor=InHand(card)), refusal))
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


def _choose_card(context: PromptContext, keys: dict[Card, str]) -> MoveMenu:
    options = [
        MenuOption(card, _targets(context, card), key, explained(card), Highlight(cursor=InHand(card)))
        for card, key in keys.items()
    ]
    return MoveMenu("Choose the targets of which card?", options)


def _best_defence(context: PromptContext, plays: list[CardPlay]) -> CardPlay | None:
    """The play that spares the most of the viewer's cards. A sure one comes before a reroll."""
    lost = loss(context.view, context.seat)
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
    """None for a card with targets, of which none would do any good."""
    if isinstance(context.default, CardPlay) and context.default.card is card:
        return context.default
    if context.unaided:
        return _UNTARGETED.get(card)
    return _UNTARGETED.get(card) or best_play(context.view, context.seat, card)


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
    return as_many_as_fit(_with_losses(context, "Let the dice land."), race)


def _with_losses(context: PromptContext, lead: str) -> str:
    return f"{lead} {all_losses(context.view, context.names, HINT_WIDTH - len(lead) - 1)}"


def _targets(context: PromptContext, card: Card) -> Callable[[], MoveMenu]:
    if card in _SHIFTS:
        return partial(shift, context, card)
    if card in _ON_A_DIE:
        return partial(choose_die, context, card)
    return partial(revive if card is Card.REVIVE else reorder, context)


def _card_hint(context: PromptContext, card: Card, play: CardPlay | None, _: int) -> str:
    """What the card's key does and, unless that is down to luck, what it would change."""
    if context.unaided:
        return f"{SUMMARIES[card]}."
    if play is None:
        return as_many_as_fit(f"{SUMMARIES[card]}.", "No use of it gains anything now.")
    what = _in_words(context, play)
    if context.coach_says and play == context.default:
        says_it_all = card in DICE_CHANGE or card is Card.EXTRA_TURN
        return context.coach_says if says_it_all else as_many_as_fit(context.coach_says, what)
    if card in _REROLLS or card in (Card.EXTRA_TURN, Card.REVIVE, Card.REORDER):
        return CARD_TEXTS[card].does if card in _UNTARGETED else what
    return as_many_as_fit(what, *effects(context, play) or ["It would not change what this turn takes."])


def _in_words(context: PromptContext, play: CardPlay) -> str:
    match play:
        case MoveOneCard(owner, column, to):
            return f"Slide {context.whose(owner)} top card from {column} to {to}."
        case CombineTwo(owner, column, to):
            return f"Stack {context.whose(owner)} column {column} on {to}."
        case Reorder(_, column, order):
            return f"Restack your column {column}, so that you pick up {order[-1]} first."
        case Revive(revived, to):
            return f"{revived} returns to column {to}."
        case RerollOneDie(index) | OneRemovesTwo(index):
            die = context.view.dice[index]
            which = f"The {die.face} at {context.who(context.view.active if die.target is None else die.target)}"
            return f"{which} {'is thrown again' if isinstance(play, RerollOneDie) else 'takes two'}."
    return f"{SUMMARIES[play.card]}."


def _chain_hint(context: PromptContext, chain: NopeWindow, answer: Action, _: int) -> str:
    card = chain.play.card
    if context.coach_says and answer == NOPE:
        return as_many_as_fit(context.coach_says, f"{card} {'is stopped' if chain.stands else 'happens'}.")
    if chain.stands == (answer == NOPE):
        return _with_losses(context, f"{card} is stopped.") if context.view.dice else f"{card} is stopped."
    changed = changes(context.view, preview(context.view, answer), context.names)
    if not changed or card in _REROLLS:
        changed = [f"{as_played(card, mine=chain.seat == context.seat)}."]
    return as_many_as_fit(f"{card} happens.", *changed)
