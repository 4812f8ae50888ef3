"""What a player in plain mode is told unasked. The rest is in `describe.py`, and in the log."""

from collections import Counter
from collections.abc import Sequence

from engine.game import Seat
from engine.stand import (
    AbilityUsed,
    Arranging,
    Assigning,
    Cancelled,
    CardWindow,
    Discarded,
    Event,
    KnockedOut,
    Missed,
    Noped,
    PickedUp,
    Played,
    Rerolled,
    Rerolling,
    Resolved,
    Rolled,
    TurnBegan,
    View,
    Won,
)
from engine.stand.card_text import listed_cards
from engine.stand.narration import narrate
from engine.wording import full_stop
from tui.question import Choice
from tui.stand.describe import brief
from tui.stand.questions.click_targets import InTray
from tui.stand.wording import numbers


def news(view: View, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    """One move. Of the others' dice, only what they took."""
    landed = [event for event in events if isinstance(event, PickedUp)]
    sentences = [
        _landing(landed, view.seat, names) if landed and event is landed[0] else _sentence(view, event, names)
        for event in events
    ]
    return list(filter(None, sentences))


def reminders(view: View, names: tuple[str, ...]) -> list[str]:
    if isinstance(view.phase, Arranging):
        return brief(view, names)
    aimed = [die.face for die in view.dice if die.target == view.seat]
    return [f"Aimed at you: {numbers(aimed)}."] if aimed and isinstance(view.phase, CardWindow) else []


def spoken_label(view: View, choice: Choice) -> str:
    """On the screens, a die or a card on a board is known by where it is drawn."""
    cursor = choice.value and choice.value.cursor
    if isinstance(view.phase, Assigning) and isinstance(cursor, InTray):
        return f"Switch {view.dice[cursor.die].face}"
    if isinstance(view.phase, Assigning) and choice.key not in ("", "1"):
        return choice.label.partition("All at ")[2] or choice.label  # As in "All at Pip, Tally, Rook".
    place = choice.explain().partition(". ")[0].removesuffix(".")
    is_on_a_board = place.startswith("Column ") and not choice.label.startswith("Column")
    return f"{choice.label}, {place.lower()}" if is_on_a_board else choice.label


def _landing(landed: Sequence[PickedUp], me: Seat | None, names: Sequence[str]) -> str:
    mine = [f"{listed_cards(event.cards)} from {event.column}" for event in landed if event.seat == me]
    lost = Counter(event.seat for event in landed if event.seat != me for _ in event.cards)
    parts = [f"You pick up {', '.join(mine)}."] if mine else []
    return " ".join([*parts, *(f"{names[seat]} loses {count}." for seat, count in lost.items())])


def _sentence(view: View, event: Event, names: Sequence[str]) -> str:
    me = view.seat
    match event:
        case TurnBegan(seat):
            return "Your turn." if seat == me else f"{names[seat]}'s turn."
        case Played(seat, play) if seat != me and getattr(play, "owner", None) != me:
            return f"{names[seat]} plays {play.card}."
        case Noped(seat):
            return f"{names[seat]} says NOPE."
        case Cancelled(_, play):
            return f"{play.card} is cancelled."
        case AbilityUsed(seat, use) if seat != me:
            return full_stop(f"{names[seat]} uses {use.ability}")
        case Missed():
            return "No hits."
        case Rolled(seat) | Rerolled(seat) if seat != me or isinstance(view.phase, Rerolling | Assigning):
            return ""  # If they are one's own, the question gives them.
        case Discarded(seat) if seat != me:
            return ""
        case Played() | AbilityUsed() | Rolled() | Rerolled() | Discarded() | Resolved() | KnockedOut() | Won():
            return narrate(event, names)
    return ""
