"""Steps 2 and 3: which dice to throw again, and whom to aim them at."""

from functools import partial
from operator import ne

from engine.game import Seat
from engine.stand import Assign, Reroll, loose_dice, preview
from engine.wording import full_stop
from tui.stand.questions.click_targets import Highlight, InTray, OnBoard
from tui.stand.questions.losses import all_losses
from tui.stand.questions.menu import DIE_KEYS, MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.wording import HINT_WIDTH, QUESTION_WIDTH, as_many_as_fit, card_count, drawn_dice, first_fitting, numbers


def reroll(context: PromptContext, chosen: tuple[int, ...]) -> MoveMenu:
    faces = [die.face for die in context.view.dice]
    picked = tuple(map(InTray, chosen))
    options = []
    if chosen:
        again = f"the {numbers(faces[index] for index in chosen)}"
        hint = f"Throw {again} again. You have one reroll, and the new numbers stand."
        options.append(MenuOption(f"Reroll {again}", Reroll(chosen), "r", hint, Highlight(picked=picked)))
    options.append(MenuOption("Keep all", Reroll(), "k", partial(_keep_hint, context)))
    for index, face in enumerate(faces):
        label = f"{DIE_KEYS[index]}) {'Hold' if index in chosen else 'Mark'} the {face}"
        then = partial(reroll, context, tuple(sorted({*chosen} ^ {index})))
        hint_of = partial(_die_hint, context, face, index in chosen)
        options.append(MenuOption(label, then, DIE_KEYS[index], hint_of, Highlight(None, InTray(index), picked)))
    return MoveMenu(f"You rolled {numbers(faces)}. Mark any dice to reroll.", options)


def _keep_hint(context: PromptContext, _: int) -> str:
    view = context.view
    faces = [die.face for die in view.dice]
    hits = sum(min(faces.count(face), _cards_in(context, face)) for face in set(faces))
    ability = view.players[context.seat].ability
    doubles = full_stop(f"Doubles earn your {ability}") if view.doubles and ability else ""
    return as_many_as_fit(f"These dice can take {card_count(hits)}.", doubles)


def _die_hint(context: PromptContext, face: int, marked: bool, _: int) -> str:
    action = "Keep this die after all." if marked else "Mark this die to be thrown again."
    return f"{action} Opponents have {card_count(_cards_in(context, face))} in column {face}."


def _cards_in(context: PromptContext, column: int) -> int:
    return sum(len(context.view.players[seat].board[column - 1]) for seat in context.view.opponents)


def aim(context: PromptContext, targets: tuple[Seat, ...]) -> MoveMenu:
    view, action = context.view, Assign(targets)
    loose, opponents = loose_dice(view), view.opponents
    faces = [view.dice[index].face for index in loose]
    options = []
    # These come first, so that their keys are also their numbers in plain mode.
    for place, seat in enumerate(opponents):
        all_at_one = Assign((seat,) * len(loose))
        label = f"{digit(place)}) {'All at' if len(loose) > 1 else 'At'} {context.names[seat]}"
        options.append(
            MenuOption(
                label,
                all_at_one,
                digit(place),
                partial(_aim_hint, context, all_at_one),
                Highlight(all_at_one, OnBoard(seat)),
            )
        )
    if len(set(targets)) > 1:
        options.append(MenuOption("Aim as shown", action, "", partial(_aim_hint, context, action), Highlight(action)))
    default = first(option.then == action for option in options)
    if len(loose) == 1:
        return MoveMenu(f"Aim {drawn_dice(faces)} at whom?", options, default, click_scope="board")
    for place, (index, face, target) in enumerate(zip(loose, faces, targets, strict=True)):
        following = opponents[(opponents.index(target) + 1) % len(opponents)]
        name, cards = context.names[following], card_count(len(view.players[following].board[face - 1]))
        options.append(
            MenuOption(
                f"{DIE_KEYS[index]}) Send the {face} to {name}",
                partial(aim, context, (*targets[:place], following, *targets[place + 1 :])),
                DIE_KEYS[index],
                f"Aim just this die at {name}, who has {cards} in column {face}.",
                Highlight(action, InTray(index)),
            )
        )
    if context.guided and isinstance(wanted := context.default, Assign) and wanted != action:
        default = len(options) - len(loose) + first(map(ne, targets, wanted.targets))
    return MoveMenu(_aim_question(context, faces, targets), options, default, click_scope="board")


def _aim_question(context: PromptContext, faces: list[int], targets: tuple[Seat, ...]) -> str:
    how = "Pick a die to send it elsewhere."
    shares = [
        f"{drawn_dice(face for face, at in zip(faces, targets, strict=True) if at == seat)} at {context.names[seat]}"
        for seat in dict.fromkeys(targets)
    ]
    asked = f"Aim {drawn_dice(faces)} at whom?" if len(shares) == 1 else f"Aim {', '.join(shares)}?"
    return first_fitting(QUESTION_WIDTH, f"{asked} {how}", asked, f"Aim as the boards show? {how}")


def _aim_hint(context: PromptContext, action: Assign, _: int) -> str:
    return all_losses(preview(context.view, action), context.names, HINT_WIDTH)
