"""Answers for a screen, from a view alone: what an action would do, and why a card cannot be played."""

from msgspec.structs import replace

from engine.game import IllegalAction, Seat
from engine.stand import actions
from engine.stand.abilities import check_owner, teleported, traded
from engine.stand.cards import Card, Cards
from engine.stand.dice import aimed, check_reroll
from engine.stand.effects import effect
from engine.stand.hand import remove_from_hand
from engine.stand.opening import check_arrangement
from engine.stand.phases import AbilityOffer, Arranging, Assigning, CardWindow, Discarding, NopeWindow, Over, Rerolling
from engine.stand.playable import obstacle
from engine.stand.rules import check_discard, what_is_expected, why_not_asked
from engine.stand.view import View

_WATCHING = "You are only watching."


def why_not(view: View, card: Card) -> str | None:
    """Why the viewer cannot play this card now, as a sentence. `None` if they can."""
    seat, phase = view.seat, view.phase
    if seat is None:
        return _WATCHING
    if isinstance(phase, Over) or view.players[seat].out:
        return why_not_asked(view, seat)
    if card not in view.hand:
        return f"You hold no {card}."
    if isinstance(phase, NopeWindow):
        if card is not Card.NOPE:
            return what_is_expected(view)
        if seat == (phase.seat, *phase.nopes)[-1]:
            return "You cannot stop your own card."
    elif not isinstance(phase, AbilityOffer | Discarding) and (reason := obstacle(view, seat, card)):
        return reason
    elif not isinstance(phase, CardWindow):
        return what_is_expected(view) if seat == view.active else "Wait for the roller."
    return None if seat in view.awaited else "You have passed."


def if_unanswered(view: View) -> View:
    """The view once the card awaiting a NOPE has happened, or been stopped, with no further NOPE."""
    phase = view.phase
    return effect(view, phase.seat, phase.play) if isinstance(phase, NopeWindow) and phase.stands else view


def preview(view: View, action: actions.Action) -> View:
    """The boards, hands and dice as this action would leave them if nobody answered it, or `IllegalAction`.

    The phase stays as it is and nothing is thrown or drawn: a die that a card rerolls only loses its target.
    """
    seat = view.seat
    if seat is None or seat not in view.awaited:
        raise IllegalAction(_WATCHING if seat is None else why_not_asked(view, seat))
    if isinstance(action, actions.CardPlay | actions.Nope) and (reason := why_not(view, action.card)):
        raise IllegalAction(reason)
    match view.phase, action:
        case CardWindow() | NopeWindow() | AbilityOffer(), actions.Pass():
            return if_unanswered(view)
        case CardWindow(), _ if isinstance(action, actions.CardPlay):
            return effect(_spent(view, seat, (action.card,)), seat, action)
        case NopeWindow() as chain, actions.Nope():
            view = _spent(view, seat, (Card.NOPE,))
            return view if chain.stands else effect(view, chain.seat, chain.play)
        case Rerolling(), actions.Reroll(dice):
            check_reroll(view, dice)
            return view
        case Assigning(), actions.Assign(targets):
            return aimed(view, targets)
        case AbilityOffer(), _ if isinstance(action, actions.AbilityUse):
            return _after_ability(view, seat, action)
        case Discarding() as discarding, actions.Discard(cards):
            check_discard(discarding, cards)
            return _spent(view, seat, cards)
        case Arranging(), actions.Arrange(board):
            check_arrangement(board, view.draft)
            return replace(view, draft=board)
    raise IllegalAction(what_is_expected(view))


def _spent(view: View, seat: Seat, cards: Cards, *, discard: bool = True, gained: Cards = ()) -> View:
    player = view.players[seat]
    player, drawn = remove_from_hand(player, view.hand[len(player.known) :], cards, discard=discard)
    player = replace(player, known=player.known + gained)
    return replace(view.with_player(seat, player), hand=player.known + drawn)


def _after_ability(view: View, seat: Seat, use: actions.AbilityUse) -> View:
    player = view.players[seat]
    check_owner(player, use)
    if isinstance(use, actions.Teleport):
        return view.with_board(seat, teleported(player.board, use))
    if isinstance(use, actions.GarageSale):
        board, taken = traded(player, use)
        given = tuple(swap.give for swap in use.swaps)
        return _spent(view, seat, given, discard=False, gained=taken).with_board(seat, board)
    return view
