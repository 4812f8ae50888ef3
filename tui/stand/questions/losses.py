"""What the dice would cost each seat, and how a move would change that, in words."""

from collections.abc import Sequence

from engine.game import Seat
from engine.stand import View
from engine.stand.losses import is_knocked_out, loss
from engine.wording import counted, listed
from tui.stand.wording import card_count, dice_count, first_fitting


def loss_sentences(view: View, names: Sequence[str]) -> list[str]:
    """A sentence for each seat that would lose cards, the viewer's first."""
    return [_loses(view, seat, names) + "." for seat in _viewer_first(view) if loss(view, seat)]


def all_losses(view: View, names: Sequence[str], room: int) -> str:
    """Every seat that would lose cards, or where the names do not fit, the total."""
    victims = [seat for seat in _viewer_first(view) if loss(view, seat)]
    if not victims:
        return "The dice take nothing."
    sentences = loss_sentences(view, names)
    terse = listed([sentence.removesuffix(".").removesuffix(" cards").removesuffix(" card") for sentence in sentences])
    total = f"{card_count(sum(loss(view, seat) for seat in victims))} fall from {counted(len(victims), 'board')}"
    own = f", {loss(view, victims[0])} of yours" if victims[0] == view.seat else ""
    return first_fitting(room, " ".join(sentences), f"{terse}.", f"{total}{own}.")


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
