"""Steps 2 and 3: which dice to throw again, and whom to aim them at."""

from functools import partial

from engine.game import Seat
from engine.stand import Assign, Reroll, loose_dice, preview
from tui.presenter import listed
from tui.stand.click_targets import Glance, InTray, OnBoard
from tui.stand.questions.losses import toll
from tui.stand.questions.menu import DIE_KEYS, Ask, Menu, Option, digit, first
from tui.stand.wording import HINT_ROOM, QUESTION_ROOM, as_many_as_fit, counted, first_fitting, full_stop, numbers


def reroll(ask: Ask, chosen: tuple[int, ...]) -> Menu:
    faces = [die.face for die in ask.view.dice]
    picked = tuple(map(InTray, chosen))
    options = []
    if chosen:
        again = numbers(faces[index] for index in chosen)
        hint = f"Throw {again} again. You have one reroll, and the new numbers stand."
        options.append(Option(f"Reroll {again}", Reroll(chosen), "r", hint, Glance(picked=picked)))
    options.append(Option("Keep all", Reroll(), "k", partial(_keep_hint, ask)))
    for index, face in enumerate(faces):
        label = f"{DIE_KEYS[index]}) {'Hold' if index in chosen else 'Mark'} {face}"
        then = partial(reroll, ask, tuple(sorted({*chosen} ^ {index})))
        hint_of = partial(_die_hint, ask, face, index in chosen)
        options.append(Option(label, then, DIE_KEYS[index], hint_of, Glance(None, InTray(index), picked)))
    return Menu(f"You rolled {numbers(faces)}. Mark any dice to reroll.", options)


def _keep_hint(ask: Ask, _: int) -> str:
    view = ask.view
    faces = [die.face for die in view.dice]
    hits = sum(min(faces.count(face), _cards_in(ask, face)) for face in set(faces))
    doubles = full_stop(f"Doubles earn your {view.players[ask.seat].ability}") if view.doubles else ""
    return as_many_as_fit(f"These dice can take {counted(hits)}.", doubles)


def _die_hint(ask: Ask, face: int, marked: bool, _: int) -> str:
    action = "Keep this die after all." if marked else "Mark this die to be thrown again."
    return f"{action} Opponents have {counted(_cards_in(ask, face))} in column {face}."


def _cards_in(ask: Ask, column: int) -> int:
    return sum(len(ask.view.players[seat].board[column - 1]) for seat in ask.view.opponents)


def aim(ask: Ask, targets: tuple[Seat, ...]) -> Menu:
    view, action = ask.view, Assign(targets)
    loose, opponents = loose_dice(view), view.opponents
    faces = [view.dice[index].face for index in loose]
    options = []
    # These come first, so that their keys are also their numbers in plain mode.
    for place, seat in enumerate(opponents):
        volley = Assign((seat,) * len(loose))
        label = f"{digit(place)}) {'All at' if len(loose) > 1 else 'At'} {ask.names[seat]}"
        options.append(
            Option(label, volley, digit(place), partial(_aim_hint, ask, volley), Glance(volley, OnBoard(seat)))
        )
    if len(set(targets)) > 1:
        options.append(Option("Split", action, "", partial(_aim_hint, ask, action), Glance(action)))
    default = first(option.then == action for option in options)
    if len(loose) == 1:
        return Menu(f"Aim your {faces[0]} at whom?", options, default, grain="board")
    for place, (index, face, target) in enumerate(zip(loose, faces, targets, strict=True)):
        following = opponents[(opponents.index(target) + 1) % len(opponents)]
        cards = counted(len(view.players[following].board[face - 1]))
        options.append(
            Option(
                f"{DIE_KEYS[index]}) {face}",
                partial(aim, ask, (*targets[:place], following, *targets[place + 1 :])),
                DIE_KEYS[index],
                f"Now at {ask.names[target]}. Turn it on {ask.names[following]}, who has {cards} in column {face}.",
                Glance(action, InTray(index)),
            )
        )
    return Menu(_aim_question(ask, faces, targets), options, default, grain="board")


def _aim_question(ask: Ask, faces: list[int], targets: tuple[Seat, ...]) -> str:
    turning = "A letter turns one die."
    shares = [
        f"{' '.join(str(face) for face, at in zip(faces, targets, strict=True) if at == seat)} at {ask.names[seat]}"
        for seat in dict.fromkeys(targets)
    ]
    if len(shares) == 1:
        return f"Aim your {numbers(faces)} at whom? {turning}"
    split = f"Aim {', '.join(shares)}?"
    return first_fitting(QUESTION_ROOM, f"{split} {turning}", split, f"Aim as the boards show? {turning}")


def _aim_hint(ask: Ask, action: Assign, _: int) -> str:
    sentences = toll(preview(ask.view, action), ask.names) or ["The dice take nothing."]
    terse = listed([sentence.removesuffix(".").removesuffix(" cards").removesuffix(" card") for sentence in sentences])
    return first_fitting(HINT_ROOM, " ".join(sentences), f"{terse}.", as_many_as_fit(*sentences))
