"""What the clock did for a silent player, in a few words."""

from collections.abc import Sequence

from engine.stand import AlternateReality, Arrange, Assign, Discard, GarageSale, Reroll, Teleport, Twins
from engine.stand.card_text import listed_cards
from engine.wording import counted, listed


def default_played(action: object, names: Sequence[str]) -> str:
    match action:
        case Arrange():
            return "kept the suggested board"
        case Reroll(dice):
            return f"threw {counted(len(dice), 'die', 'dice')} again" if dice else "kept your roll"
        case Assign(targets):
            return f"aimed at {listed([names[seat] for seat in dict.fromkeys(targets)])}"
        case Discard(cards):
            return f"discarded {listed_cards(cards)}"
        case AlternateReality() | Twins() | GarageSale() | Teleport():
            return f"used {action.ability}"
    return "passed for you, and played no card"
