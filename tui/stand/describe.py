"""The table in words: for the header, for those who wait, and for a screen reader."""

from collections.abc import Sequence

from engine.game import Seat
from engine.stand import (
    AbilityOffer,
    Arranging,
    Assigning,
    Board,
    Cards,
    CardWindow,
    Discarding,
    NopeWindow,
    Over,
    Rerolling,
    View,
    ability_text,
)
from engine.stand.card_text import listed_cards
from engine.stand.losses import is_knocked_out, loss
from engine.wording import counted, full_stop, listed
from tui.stand.questions.losses import loss_sentences
from tui.stand.wording import GOAL, STEPS, as_many_as_fit, card_count, dice_count, ranked


def heading(view: View, names: Sequence[str]) -> str:
    if isinstance(view.phase, Arranging):
        return "arranging the boards"
    if isinstance(view.phase, Over):
        return f"over after {counted(view.turn, 'turn')}"
    whose = "your" if view.active == view.seat else f"{names[view.active]}'s"
    return f"{whose} turn · step {view.step}: {STEPS[view.step - 1]}"


def waiting_text(view: View, names: tuple[str, ...]) -> str:
    """For a viewer who is not being asked."""
    roller = names[view.active]
    match view.phase:
        case Over(winner):
            return f"{'You are' if winner == view.seat else names[winner] + ' is'} the last one standing."
        case Rerolling():
            return f"{roller} may reroll any of the dice."
        case Assigning():
            return f"{roller} is aiming the dice."
        case AbilityOffer():
            return full_stop(f"{roller} has doubles, and may use {view.players[view.active].ability}")
        case Discarding(count):
            return f"{roller} must discard {card_count(count)}."
        case NopeWindow(waiting):
            return _waiting("A NOPE could still come from", waiting, view, names)
        case CardWindow(waiting):
            when = "Before the roll" if view.step == 1 else "Before the dice land" if view.dice else "With no dice"
            return _waiting(f"{when}, waiting for", waiting, view, names)
    return _waiting("Still arranging:", view.awaited, view, names)


def waiting_hint(view: View, names: tuple[str, ...]) -> str:
    """What is at stake, for the hint row of a viewer who is not being asked."""
    if view.seat is not None and view.players[view.seat].out:
        return "You are out, and welcome to stay and watch."
    sentences = loss_sentences(view, names)
    return as_many_as_fit("As it stands:", *sentences) if sentences else ""


def _waiting(lead: str, seats: Sequence[Seat], view: View, names: Sequence[str]) -> str:
    return f"{lead} {listed(['you' if seat == view.seat else names[seat] for seat in seats])}."


def describe(view: View, names: tuple[str, ...]) -> list[str]:
    if isinstance(view.phase, Arranging):
        abilities = [f"{name}: {_ability(view, seat)}" for seat, name in enumerate(names)]
        return [" ".join(GOAL), waiting_text(view, names), *abilities, *_columns(view.draft or ())]
    if isinstance(view.phase, Over):
        lines = [waiting_text(view, names)]
    else:
        lines = [f"Turn {view.turn} is {heading(view, names).replace(' ·', ',')}."]
    lines += [*_dice(view, names), *_chain(view, names)]
    for seat, player in enumerate(view.players):
        if player.out:
            lines.append(f"{names[seat]} is out.")
            continue
        mine = seat == view.seat
        who = f"You, {names[seat]}, have" if mine else f"{names[seat]} has"
        lines += [f"{who} {card_count(player.cards_left)} on the board.", _ability(view, seat), *_columns(player.board)]
        lines.append(f"In hand: {_titles(view.hand) if mine else _titles(player.known, player.unknown)}.")
        lines.append(f"Discards: {_titles(player.discards)}.")
    return lines


def brief(view: View, names: tuple[str, ...]) -> list[str]:
    match view.phase:
        case Arranging():
            return [" ".join(_columns(view.draft))] if view.draft else [waiting_text(view, names)]
        case Over():
            return [waiting_text(view, names)]
        case Rerolling() | Assigning():
            return [" ".join(_heights(view, seat, names) for seat in view.opponents)]
    lines = [" ".join([*_chain(view, names), *_dice(view, names)])]
    if view.seat is not None and not view.players[view.seat].out and not isinstance(view.phase, NopeWindow):
        lines += [_heights(view, view.seat, names), f"You hold {_titles(view.hand)}."]
    return [line for line in lines if line]


def _subject(view: View, seat: Seat, names: Sequence[str]) -> str:
    return "You" if seat == view.seat else names[seat]


def _ability(view: View, seat: Seat) -> str:
    player = view.players[seat]
    return f"Ability, {player.ability}: {ability_text(player).does}" if player.ability else "No ability."


def _columns(board: Board) -> list[str]:
    return [f"Column {at}, from the top: {', '.join(cards[::-1])}." for at, cards in enumerate(board, 1) if cards]


def _heights(view: View, seat: Seat, names: Sequence[str]) -> str:
    filled = [f"{len(cards)} in column {at}" for at, cards in enumerate(view.players[seat].board, 1) if cards]
    return f"{'You have' if seat == view.seat else names[seat] + ' has'} {listed(filled)}."


def _titles(cards: Cards, unknown: int = 0) -> str:
    hidden = [counted(unknown, "unknown card")] if unknown else []
    return listed_cards(ranked(cards), *hidden) or "nothing"


def _dice(view: View, names: Sequence[str]) -> list[str]:
    lines = []
    if view.step == 1:
        lines.append(f"{_subject(view, view.active, names)} will roll {dice_count(view.dice_due)}.")
    elif view.dice:
        whom = ["you" if seat == view.seat else name for seat, name in enumerate(names)]
        dice = [
            f"a {'doubled ' if die.doubled else ''}{die.face}{'' if die.target is None else ' at ' + whom[die.target]}"
            for die in view.dice
        ]
        lines.append(f"The dice: {listed(dice)}.")
        if view.no_odds:
            lines.append("Odd dice miss.")
        if view.no_evens:
            lines.append("Even dice miss.")
        lines += [
            f"{_subject(view, seat, names)} would "
            + ("be knocked out." if is_knocked_out(view, seat) else f"lose {card_count(loss(view, seat))}.")
            for seat in view.living
            if loss(view, seat)
        ]
    if view.extra_turns:
        lines.append(f"{names[view.active]} has {counted(view.extra_turns, 'extra turn')} to come.")
    return lines


def _chain(view: View, names: Sequence[str]) -> list[str]:
    phase = view.phase
    if not isinstance(phase, NopeWindow):
        return []
    answers = f", and after {counted(len(phase.nopes), 'NOPE')} it {'stands' if phase.stands else 'is stopped'}"
    return [f"{names[phase.seat]} has played {phase.play.card}{answers if phase.nopes else ''}."]
