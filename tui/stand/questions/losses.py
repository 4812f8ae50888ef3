"""What the dice would cost each seat, and how a move would change that."""

from collections.abc import Sequence

from engine.game import Seat
from engine.stand import COLUMNS, Table, View
from tui.stand.wording import card_count, dice_count


def hits_by_column(table: Table, seat: Seat) -> list[int]:
    """How many cards the dice ask of each of a board's columns, whether or not it has them."""
    asked = [0] * len(COLUMNS)
    for die in table.dice:
        if die.target == seat and table.counts(die.face):
            asked[die.face - 1] += 1 + die.doubled
    return asked


def loss(table: Table, seat: Seat) -> int:
    return sum(map(min, hits_by_column(table, seat), map(len, table.players[seat].board)))


def is_knocked_out(table: Table, seat: Seat) -> bool:
    return 0 < loss(table, seat) == table.players[seat].cards_left


def loss_sentences(view: View, names: Sequence[str]) -> list[str]:
    """A sentence for each seat that would lose cards, the viewer's first."""
    return [_loses(view, seat, names) + "." for seat in _viewer_first(view) if loss(view, seat)]


def changes(before: View, after: View, names: Sequence[str]) -> list[str]:
    """A sentence for each difference in what the turn will cost, the viewer's first."""
    if after.dice_due != before.dice_due:
        who = "You roll" if before.active == before.seat else f"{names[before.active]} rolls"
        return [f"{who} {dice_count(after.dice_due)}, not {before.dice_due}."]
    return [
        _loses(after, seat, names) + ("." if is_knocked_out(after, seat) else f", not {loss(before, seat)}.")
        for seat in _viewer_first(before)
        if loss(before, seat) != loss(after, seat)
    ]


def _loses(view: View, seat: Seat, names: Sequence[str]) -> str:
    mine = seat == view.seat
    if is_knocked_out(view, seat):
        return "You are knocked out" if mine else f"{names[seat]} is knocked out"
    return f"{'You lose' if mine else names[seat] + ' loses'} {card_count(loss(view, seat))}"


def _viewer_first(view: View) -> list[Seat]:
    return sorted(view.living, key=lambda seat: seat != view.seat)
