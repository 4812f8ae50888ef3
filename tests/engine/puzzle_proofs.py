"""Each puzzle's answers priced again the slow way: through the rules, over every ordered throw."""

from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from engine.chance import JOKER, SideBet
from engine.chance.phases import Rolling
from engine.chance.settlement import settle
from engine.stand.dice import aimed, loose_dice, pickups
from engine.stand.public_state import Die
from tests.engine.chance.brute_force import odds

FACES = range(1, 7)


def which_side(match, seat, action):
    board = match.view(seat).board
    made = odds("".join("J" if face == JOKER else str(face) for face in board.needs), board.card.rolls)
    return {"yes": 2 * made - 1, "no": 1 - 2 * made}[action.on] if isinstance(action, SideBet) else 0


def last_bet(match, seat, action):
    state = match.play(seat, action).state
    assert isinstance(state.phase, Rolling)
    missed, _ = settle(state, state.phase, None)
    made, _ = settle(replace(state, board=replace(state.board, filled=(True,) * 5)), state.phase, None)
    return missed.players[seat].cash if match.game.result(made).winners == (seat,) else 0


def knockout(match, seat, action):
    view, knockouts = match.view(seat), 0
    for faces in product(FACES, repeat=len(action.dice)):
        thrown = dict(zip(action.dice, faces, strict=True))
        for victim in view.opponents:
            dice = tuple(Die(thrown.get(index, die.face), victim) for index, die in enumerate(view.dice))
            if _taken(replace(view, dice=dice), [victim]) == view.players[victim].cards_left:
                knockouts += 1
                break
    return Fraction(knockouts, 6 ** len(action.dice))


def _taken(table, victims):
    return sum(len(pickup.cards) for pickup in pickups(table) if pickup.seat in victims)


def _average_taken(match, seat, action, victims):
    """The card is really played, with the dice loaded for each throw in turn."""
    before = match.view(seat)
    if not hasattr(action, "card"):
        return _taken(before, victims)
    thrown = {"REROLL ONE DIE": 1, "REROLL ALL DICE": len(before.dice)}.get(action.card, 0)
    total = 0
    for faces in product(FACES, repeat=thrown):
        after = match.with_luck(replace(match.luck, loaded=faces)).play(seat, action).view(seat)
        if after.turn != before.turn or after.step != 4:  # Nobody had more to play, so the dice have landed.
            total += sum(len(pickup.cards) for pickup in after.last_pickup if pickup.seat in victims)
        else:
            aims = product(after.opponents, repeat=len(loose_dice(after)))
            total += max(_taken(aimed(after, targets), victims) for targets in aims)
    return Fraction(total, 6**thrown)


PROOFS = {
    "WhichSide": which_side,
    "Dodge": lambda match, seat, action: -_average_taken(match, seat, action, [seat]),
    "Knockout": knockout,
    "LastBet": last_bet,
    "Strike": lambda match, seat, action: _average_taken(match, seat, action, match.view(seat).opponents),
}
MARGINS = {"WhichSide": 0.1, "Dodge": 0.5, "Knockout": 0.05, "LastBet": 100, "Strike": 0.5}


def check_day(puzzles):
    """Returns how many answers each position offers."""
    assert [type(puzzle.kind).__name__ for puzzle in puzzles] == list(PROOFS)
    assert [puzzle.match.game.name for puzzle in puzzles] == ["chance", "stand", "stand", "chance", "stand"]
    counts = [_check(puzzle) for puzzle in puzzles]
    assert counts == sorted(set(counts))
    return counts


def _check(puzzle):
    kind, match, seat, view = puzzle.kind, puzzle.match, puzzle.seat, puzzle.view
    name = type(kind).__name__
    worths = {action: PROOFS[name](match, seat, action) for action in match.legal_actions(seat)}
    assert worths == {action: kind.worth(view, action) for action in worths}
    right = [action for action in worths if puzzle.is_solved_by(action)]
    (best,) = {worths[action] for action in right}
    assert puzzle.best in right and match.prompt(seat).default not in right
    assert all(float(best - worth) >= MARGINS[name] for action, worth in worths.items() if action not in right)
    assert kind.reason(view, puzzle.best, "ABCD") in puzzle.solution("ABCD")
    return len({kind.answer_of(view, action) for action in worths})
