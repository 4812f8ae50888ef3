"""The coach: a card that plainly helps this turn, and why. It reads one seat's view, and looks no further ahead."""

from engine.game import Seat, Value
from engine.stand import actions
from engine.stand.cards import Card
from engine.stand.gains import Gain, best_play, gain_of
from engine.stand.phases import CardWindow, NopeWindow
from engine.stand.playable import obstacle
from engine.stand.real_choice import cares_about_dice, nope_gain
from engine.stand.view import View
from engine.wording import counted

_REROLLS = (Card.REROLL_ONE_DIE, Card.REROLL_ALL_DICE)


class Suggestion(Value, frozen=True):
    action: actions.Action
    why: str
    """A short sentence about the card, such as "It saves 2 cards."."""


def suggest(view: View) -> Suggestion | None:
    """For the viewer, in an open window. `None` where no card plainly helps."""
    seat, phase = view.seat, view.phase
    if seat is None or seat not in view.awaited:
        return None
    if isinstance(phase, NopeWindow) and Card.NOPE in view.hand:
        gained = nope_gain(view, seat, phase)
        why = _reason(view, seat, gained, sure=phase.stands or phase.play.card not in _REROLLS)
        return Suggestion(actions.NOPE, why) if why and gained.score > 0 else None
    if not isinstance(phase, CardWindow):
        return None
    ranked = []
    for card in dict.fromkeys(view.hand):
        if obstacle(view, seat, card) is None and (play := best_play(view, seat, card)):
            gained, sure = gain_of(view, seat, play), card not in _REROLLS
            why = "It adds a card to your board." if card is Card.REVIVE else _reason(view, seat, gained, sure=sure)
            if why:
                ranked.append((gained.score if sure else gained.score / 2, Suggestion(play, why)))
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None


def _reason(view: View, seat: Seat, gained: Gain, *, sure: bool) -> str:
    """Empty unless the gain is plain. On another's turn, an opponent's loss helps the bystanders as much."""
    rolling, saves = seat == view.active, "saves" if sure else "may save"
    if gained.escapes > 0:
        return f"It {saves} you from a knock-out."
    if gained.kept > 0:
        return f"It {saves} {counted(gained.kept, 'card')}."
    if gained.knockouts > 0:
        return "It knocks a player out."
    if not cares_about_dice(view, seat):
        return ""
    if gained.turns > 0:
        return "It gives you another turn." if rolling else "It stops an extra turn."
    if gained.dice > 0:
        dice = counted(gained.dice, "die", "dice")
        return f"You roll {dice} more." if rolling else f"The roller loses {dice}."
    if rolling and gained.taken > 0:
        return f"Your dice take {counted(gained.taken, 'card')} more."
    if rolling and gained.emptied > 0:
        return "It empties a column, so more dice miss you."
    return ""
