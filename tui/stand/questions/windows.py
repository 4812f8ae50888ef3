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
from tui.stand.click_targets import Glance, InHand
from tui.stand.questions.die_cards import best_on_die, choose_die
from tui.stand.questions.losses import changes, falls, loss, toll
from tui.stand.questions.menu import Ask, Menu, Option, digit, first
from tui.stand.questions.reordering import reorder
from tui.stand.questions.reviving import revive
from tui.stand.questions.shifting import best_shift, shift
from tui.stand.titles import GISTS, as_played, ranked
from tui.stand.wording import (
    HINT_ROOM,
    QUESTION_ROOM,
    as_many_as_fit,
    counted,
    dice_count,
    first_fitting,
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


def card_window(ask: Ask) -> Menu:
    view = ask.view
    reasons = {card: why_not(view, card) or "" for card in ranked(view.hand)}
    defence = _best_defence(ask, [card for card, reason in reasons.items() if not reason])
    if defence and ask.default == PASS and falls(view, ask.seat):
        ask = ask._replace(default=defence)
    titles = sorted(enumerate(reasons), key=lambda item: bool(reasons[item[1]]))
    rolling = view.step == 1 and view.active == ask.seat
    options = [Option("Roll" if rolling and view.dice_due else "Pass", PASS, "p", partial(_pass_hint, ask))]
    for place, card in titles:
        if reasons[card]:
            refusal = first_fitting(HINT_ROOM, f"{GISTS[card]}. {reasons[card]}", reasons[card])
            options.append(Option(card, PASS, digit(place), "", Glance(cursor=InHand(card)), refusal))
        else:
            glance = Glance(_UNTARGETED.get(card), InHand(card))
            options.append(Option(card, _way_to_play(ask, card), digit(place), partial(_card_hint, ask, card), glance))
    meant = ask.default.card if isinstance(ask.default, CardPlay) else None
    text = first_fitting(QUESTION_ROOM, f"{_situation(ask)} {_tip(ask, defence)}", f"{_situation(ask)} Play a card?")
    return Menu(text, options, first(option.label is meant for option in options))


def nope_window(ask: Ask, chain: NopeWindow) -> Menu:
    card = chain.play.card
    if chain.nopes:
        victim = "your" if chain.seat == ask.seat else "the"
        action = "NOPEs" if len(chain.nopes) == 1 else "saves" if chain.stands else "again stops"
        said = f"{ask.names[chain.nopes[-1]]} {action} {victim} {card}."
    else:
        said = f"{ask.names[chain.seat]} plays {card}."
    options = (
        Option("Pass", PASS, "p", partial(_chain_hint, ask, chain, PASS), Glance(PASS)),
        Option(Card.NOPE, NOPE, "n", partial(_chain_hint, ask, chain, NOPE), Glance(NOPE, InHand(Card.NOPE))),
    )
    text = first_fitting(QUESTION_ROOM, f"{said} Answer with your NOPE?", f"{said} NOPE it?")
    if Card.NOPE not in ask.view.hand:
        return Menu(said, options[:1])
    saves = falls(preview(ask.view, PASS), ask.seat) and not falls(preview(ask.view, NOPE), ask.seat)
    return Menu(text, options, int(saves or ask.default == NOPE))


def _best_defence(ask: Ask, playable: list[Card]) -> CardPlay | None:
    """The play that spares the most of the viewer's cards. A sure one comes before a reroll."""
    lost = loss(ask.view, ask.seat)
    plays = [play for card in playable if lost and (play := _best_play(ask, card))]
    losses = {play: loss(preview(ask.view, play), ask.seat) for play in plays}
    helping = [play for play in plays if losses[play] < lost]
    return min(helping, key=lambda play: (play.card in _REROLLS, losses[play]), default=None)


def _tip(ask: Ask, defence: CardPlay | None) -> str:
    if defence is None:
        return "Play a card?"
    if defence.card in _REROLLS:
        return f"{defence.card} might help."
    saved = loss(ask.view, ask.seat) - loss(preview(ask.view, defence), ask.seat)
    return f"{defence.card} would save {'you' if falls(ask.view, ask.seat) else saved}."


def _best_play(ask: Ask, card: Card) -> CardPlay | None:
    """None for the cards that do not bear on the dice."""
    if card in _SHIFTS:
        return best_shift(ask, card)
    if card in _ON_A_DIE:
        return best_on_die(ask, card)
    return None if card is Card.EXTRA_TURN else _UNTARGETED.get(card)


def _situation(ask: Ask) -> str:
    view, seat = ask.view, ask.seat
    if view.step == 1:
        who = "You are" if view.active == seat else f"{ask.names[view.active]} is"
        return f"{who} about to roll {dice_count(view.dice_due)}."
    if not view.dice:
        return "There are no dice this turn."
    if view.active == seat:
        return f"Your dice will take {counted(sum(loss(view, other) for other in view.living))}."
    if falls(view, seat):
        return "These dice will knock you out!"
    return f"You will lose {counted(lost)}." if (lost := loss(view, seat)) else "The dice take nothing of yours."


def _pass_hint(ask: Ask, _: int) -> str:
    race = "Others may play first." * (len(ask.view.awaited) > 1)
    if ask.view.step == 1 or not ask.view.dice:
        return as_many_as_fit("Keep your cards for later.", race)
    return as_many_as_fit("Let the dice land.", race, *toll(ask.view, ask.names))


def _way_to_play(ask: Ask, card: Card) -> Action | Callable[[], Menu]:
    if card in _UNTARGETED:
        return _UNTARGETED[card]
    if card in _SHIFTS:
        return partial(shift, ask, card)
    if card in _ON_A_DIE:
        return partial(choose_die, ask, card)
    return partial(revive if card is Card.REVIVE else reorder, ask)


def _card_hint(ask: Ask, card: Card, _: int) -> str:
    """What the card does and, unless that is down to luck, what its best use would change."""
    play = None if card in _REROLLS else _best_play(ask, card)
    if play is None:
        return CARD_TEXTS[card].does
    changed = changes(ask.view, preview(ask.view, play), ask.names)
    return as_many_as_fit(f"{GISTS[card]}.", *changed or ["It would not change what this turn takes."])


def _chain_hint(ask: Ask, chain: NopeWindow, answer: Action, _: int) -> str:
    card = chain.play.card
    if chain.stands == (answer == NOPE):
        return as_many_as_fit(f"{card} is stopped.", *toll(ask.view, ask.names))
    changed = changes(ask.view, preview(ask.view, answer), ask.names)
    if not changed or card in _REROLLS:
        changed = [f"{as_played(card, mine=chain.seat == ask.seat)}."]
    return as_many_as_fit(f"{card} happens.", *changed)
