"""What those who were not there for the end of their match are told of it."""

from collections.abc import Collection, Mapping

from engine.game import Seat
from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record
from engine.wording import listed, ordinal


def absence_notices(title: str, record: Record, away: Collection[Seat], changes: Mapping[Seat, int]) -> dict[Seat, str]:
    """The text for each of these seats. Someone who walked out knows so, and is told only what it cost."""
    assert record.ending is not None
    outcome, notices = outcome_of(record), {}
    for seat in away:
        if seat in record.walked_out and not changes.get(seat):
            continue
        match outcome.outcomes[seat]:
            case "walked out" if seat in record.walked_out:
                what = "You walked out"
            case "walked out":
                what = "A bot finished for you, so you lost by forfeit"
            case "won":
                what = "You won by forfeit" if outcome.by_forfeit else "You won"
            case "lost":
                what = f"You came {ordinal(outcome.result.places[seat])} of {len(record.seats)}"
            case "unfinished":
                what = "An admin closed it" if record.ending.manner == "closed" else "Nobody came back to finish it"
        rivals = [player.name for other, player in enumerate(record.seats) if other != seat and player.kind != "bot"]
        cost = f"Rating {changes[seat]:+}" if changes.get(seat) else "Your rating is unchanged"
        notices[seat] = f"{title} with {listed(rivals) or 'bots'} ended. {what}. {cost}."
    return notices
