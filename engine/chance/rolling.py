"""Step 3: the roller's throws, and naming the joker."""

from msgspec.structs import replace

from engine.chance.actions import Action, DeclineJoker, NameJoker, Roll
from engine.chance.board import Die, Throw, joker_faces, land, name_joker
from engine.chance.events import JokerDeclined, JokerNamed, Thrown
from engine.chance.phases import Naming, Rolling
from engine.chance.settlement import settle
from engine.chance.state import State, Transition, with_events
from engine.game import IllegalAction, Seat


def roll(state: State, rolling: Rolling, seat: Seat, action: Action) -> Transition:
    if seat != rolling.sale.roller:
        raise IllegalAction("The dice are with the roller.")
    if not isinstance(action, Roll):
        raise IllegalAction("The dice are yours, and you must throw them.")
    luck = state.luck if state.throw else state.luck.for_turn(seat)
    faces, luck = luck.roll(len(state.board.needs))
    number = state.throw.number + 1 if state.throw else 1
    board, throw = land(state.board, Throw(number, tuple(map(Die, faces))))
    state = replace(state, luck=luck, board=board, throw=throw)
    thrown = (Thrown(seat, throw, board),)
    choices = joker_faces(board, throw)
    if not choices:
        return with_events(thrown, _advance(state, rolling, throw))
    if name_joker(board, throw, choices[0])[0].finished:  # Then every free die shows that number.
        return with_events(thrown, _name(state, rolling, throw, choices[0]))
    return replace(state, phase=Naming(rolling.sale, rolling.bets, choices), prompt_id=state.prompt_id + 1), thrown


def answer_joker(state: State, naming: Naming, seat: Seat, action: Action) -> Transition:
    if seat != naming.sale.roller:
        raise IllegalAction("The joker is the roller's to name.")
    assert state.throw is not None
    rolling = Rolling(naming.sale, naming.bets)
    match action:
        case NameJoker(face) if face in naming.faces:
            return _name(state, rolling, state.throw, face)
        case NameJoker():
            raise IllegalAction(f"The joker must be one of the free dice: {' or '.join(map(str, naming.faces))}.")
        case DeclineJoker():
            return with_events((JokerDeclined(seat),), _advance(state, rolling, state.throw))
    raise IllegalAction("First name the joker, or decline.")


def joker_action(face: int | None) -> Action:
    return DeclineJoker() if face is None else NameJoker(face)


def _name(state: State, rolling: Rolling, throw: Throw, face: int) -> Transition:
    board, throw = name_joker(state.board, throw, face)
    named = JokerNamed(rolling.sale.roller, face, throw, board)
    return with_events((named,), _advance(replace(state, board=board, throw=throw), rolling, throw))


def _advance(state: State, rolling: Rolling, throw: Throw) -> Transition:
    if state.board.finished or throw.number == state.board.card.rolls:
        return settle(state, rolling, throw)
    return replace(state, phase=rolling, prompt_id=state.prompt_id + 1), ()
