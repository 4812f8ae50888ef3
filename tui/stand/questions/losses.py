"""What the dice would cost each seat, and how a move would change that, in words."""

from collections.abc import Sequence

from engine.game import Seat
from engine.stand import View
from engine.stand.losses import is_knocked_out, loss
from engine.text_width import width_of
from engine.wording import counted, listed
from tui.stand.wording import card_count, dice_count, first_fitting


def loss_sentences(view: View, names: Sequence[str]) -> list[str]:
    """A sentence for each seat that would lose cards, the viewer's first."""
    return [_loses(view, seat, lost, names) + "." for seat, lost in _losses(view).items()]


def all_losses(view: View, names: Sequence[str], room: int) -> str:
    """Every seat that would lose cards, or where the names do not fit, the total."""
    if not (losses := _losses(view)):
        return "The dice take nothing."
    sentences = loss_sentences(view, names)
    if width_of(whole := " ".join(sentences)) <= room:
        return whole
    terse = listed([sentence.removesuffix(".").removesuffix(" cards").removesuffix(" card") for sentence in sentences])
    total = f"{card_count(sum(losses.values()))} fall from {counted(len(losses), 'board')}"
    own = f", {losses[view.seat]} of yours" if view.seat in losses else ""
    return first_fitting(room, f"{terse}.", f"{total}{own}.")


def changes(before: View, after: View, names: Sequence[str]) -> list[str]:
    """A sentence for each difference in what the turn will cost, the viewer's first."""
    if after.dice_due != before.dice_due:
        who = "You roll" if before.active == before.seat else f"{names[before.active]} rolls"
        return [f"{who} {dice_count(after.dice_due)}, not {before.dice_due}."]
    return [
        _loses(after, seat, now, names) + ("." if is_knocked_out(after, seat) else f", not {was}.")
        for seat in _viewer_first(before)
        if (was := loss(before, seat)) != (now := loss(after, seat))
    ]


def _losses(view: View) -> dict[Seat, int]:
    aimed_at = {die.target for die in view.dice} - {None}
    seats = _viewer_first(view) if aimed_at else ()
    return {seat: lost for seat in seats if seat in aimed_at and (lost := loss(view, seat))}


def _loses(view: View, seat: Seat, lost: int, names: Sequence[str]) -> str:
    mine = seat == view.seat
    if 0 < lost == view.players[seat].cards_left:
        return "You are knocked out" if mine else f"{names[seat]} is knocked out"
    return f"{'You lose' if mine else names[seat] + ' loses'} {card_count(lost)}"


def _viewer_first(view: View) -> list[Seat]:
    return sorted(view.living, key=lambda seat: seat != view.seat)
