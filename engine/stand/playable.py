"""When a card can be played, and so whom a window waits for. All of it is public knowledge."""

from collections.abc import Callable

from engine.game import Seat
from engine.stand.cards import Card
from engine.stand.public_state import Table

Rule = Callable[[Table, Seat], str | None]


def _add_dice(table: Table, seat: Seat) -> str | None:
    return None if table.step == 1 and seat == table.active else "Play it on your own turn, before you roll."


def _lose_dice(table: Table, seat: Seat) -> str | None:
    return None if table.step == 1 and seat != table.active else "Play it on an opponent's turn, before they roll."


def _own_turn(table: Table, seat: Seat) -> str | None:
    return None if seat == table.active else "Play it on your own turn."


def _revive(table: Table, seat: Seat) -> str | None:
    discards = table.players[seat].discards
    if seat == table.active and discards.count(Card.REVIVE) == len(discards):
        return "You have no discard to bring back."
    return _own_turn(table, seat)


def _aimed(table: Table, seat: Seat) -> str | None:
    return None if table.step == 4 else "Play it once the dice are aimed."


def _on_dice(table: Table, seat: Seat) -> str | None:
    return _aimed(table, seat) or (None if table.dice else "There are no dice this turn.")


def _one_removes_two(table: Table, seat: Seat) -> str | None:
    return _on_dice(table, seat) or ("Every die takes two already." if all(d.doubled for d in table.dice) else None)


def _no_odds(table: Table, seat: Seat) -> str | None:
    return _on_dice(table, seat) or ("Odd dice miss already." if table.no_odds else None)


def _no_evens(table: Table, seat: Seat) -> str | None:
    return _on_dice(table, seat) or ("Even dice miss already." if table.no_evens else None)


def _combine_two(table: Table, seat: Seat) -> str | None:
    if table.step == 4 and all(player.board.count(()) >= 5 for player in table.players):
        return "No board has two columns to combine."
    return _aimed(table, seat)


def _reorder(table: Table, seat: Seat) -> str | None:
    if table.step == 4 and not any(len(set(cards)) > 1 for player in table.players for cards in player.board):
        return "No column has two different cards to reorder."
    return _aimed(table, seat)


def _nope(table: Table, seat: Seat) -> str | None:
    return "Play it right after someone else's card."


_RULES: dict[Card, Rule] = {
    Card.ADD_ONE_DIE: _add_dice,
    Card.ADD_TWO_DICE: _add_dice,
    Card.LOSE_ONE_DIE: _lose_dice,
    Card.LOSE_TWO_DICE: _lose_dice,
    Card.REVIVE: _revive,
    Card.EXTRA_TURN: _own_turn,
    Card.REROLL_ONE_DIE: _on_dice,
    Card.REROLL_ALL_DICE: _on_dice,
    Card.ONE_REMOVES_TWO: _one_removes_two,
    Card.NO_ODDS: _no_odds,
    Card.NO_EVENS: _no_evens,
    Card.MOVE_ONE_CARD: _aimed,
    Card.COMBINE_TWO: _combine_two,
    Card.REORDER: _reorder,
    Card.NOPE: _nope,
}


def obstacle(table: Table, seat: Seat, card: Card) -> str | None:
    """Why this card does not fit the card window of this step, if it does not."""
    return _RULES[card](table, seat)


def might_play(table: Table) -> tuple[Seat, ...]:
    waiting = []
    for seat in table.living:
        for card in table.players[seat].might_hold:
            if _RULES[card](table, seat) is None:
                waiting.append(seat)
                break
    return tuple(waiting)


def might_nope(table: Table, against: Seat) -> tuple[Seat, ...]:
    return tuple([seat for seat in table.living if seat != against and Card.NOPE in table.players[seat].might_hold])
