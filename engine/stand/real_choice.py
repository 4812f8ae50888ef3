"""Whether a window holds a real choice for a seat, or a pass can be made for it."""

from functools import lru_cache

from engine.game import Seat
from engine.stand import actions
from engine.stand.cards import Card
from engine.stand.effects import effect
from engine.stand.gains import Gain, best_play, candidates, gain, gain_of
from engine.stand.losses import is_knocked_out
from engine.stand.phases import CardWindow, NopeWindow
from engine.stand.playable import obstacle
from engine.stand.public_state import BASE_DICE
from engine.stand.view import View

_BOARD_CARDS = (Card.MOVE_ONE_CARD, Card.COMBINE_TWO, Card.REORDER)
_REROLLS = (Card.REROLL_ONE_DIE, Card.REROLL_ALL_DICE)


@lru_cache(maxsize=64)  # The table asks, and then the screen of a player for whom it will pass.
def has_real_choice(view: View, seat: Seat) -> bool:
    """By the seat's hand in its own view, and in anyone else's by every card that it might hold."""
    cards = dict.fromkeys(view.hand if view.seat == seat else view.players[seat].might_hold)
    match view.phase:
        case NopeWindow() as chain:
            return Card.NOPE in cards and _nope_matters(view, seat, chain)
        case CardWindow():
            return any(_card_matters(view, seat, card) for card in cards if obstacle(view, seat, card) is None)
    return True


def nope_gain(view: View, seat: Seat, chain: NopeWindow) -> Gain:
    """What one more NOPE would gain for the seat, if it were the last."""
    happened = effect(view, chain.seat, chain.play)
    return gain(happened, view, seat) if chain.stands else gain(view, happened, seat)


def cares_about_dice(view: View, seat: Seat) -> bool:
    """Whether the seat rolls, has fewer cards than there are dice, or is so far ahead that every die is for it.

    Otherwise one die fewer is as likely to spare another of the roller's opponents, and this seat would pay for it.
    """
    left = view.players[seat].cards_left
    return (
        seat == view.active
        or left < max(view.dice_due, BASE_DICE)
        or all(view.players[other].cards_left + BASE_DICE <= left for other in view.opponents if other != seat)
    )


def _card_matters(view: View, seat: Seat, card: Card) -> bool:
    if seat == view.active:
        # A player's own turn is the time to rebuild a board or to gamble on a reroll, whatever the dice take.
        return card in _BOARD_CARDS or card in _REROLLS or best_play(view, seat, card) is not None
    if card is Card.REORDER:
        return False
    if card is Card.REROLL_ONE_DIE and is_knocked_out(view, seat):
        return True  # It may take two cards to get two dice off one column.
    return any(_helps(view, seat, gain_of(view, seat, play)) for play in candidates(view, seat, card))


def _nope_matters(view: View, seat: Seat, chain: NopeWindow) -> bool:
    play = chain.play
    if chain.seat == seat:
        return not chain.stands
    gained = nope_gain(view, seat, chain)
    if _helps(view, seat, gained):
        return True
    if seat == view.active or len(view.living) == 2:
        return chain.stands or gained.taken > 0
    if isinstance(play, actions.MoveOneCard | actions.CombineTwo | actions.Reorder):
        return chain.stands and play.owner == seat
    return False


def _helps(view: View, seat: Seat, gained: Gain) -> bool:
    if gained.kept > 0 or gained.knockouts > 0:
        return True
    return (gained.dice > 0 or gained.turns > 0) and cares_about_dice(view, seat)
