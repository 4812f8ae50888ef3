"""Each player's chance to win: the exact odds weigh the made card against the missed one, and each is estimated."""

from collections.abc import Sequence

from engine.analysis import Sharpness, shares
from engine.chance.bots.win_estimate import WEIGHTS, Horizon, horizon_after, strength
from engine.chance.coach import chance_now
from engine.chance.money import MAX_SIDE_BET, in_chips
from engine.chance.odds import chance
from engine.chance.phases import Betting, Over
from engine.chance.stakes import Bet, Sale, gains
from engine.chance.state import Player
from engine.chance.view import View
from engine.game import Seat

SHARPNESS, EXPERT_SHARPNESS = Sharpness(1.1), Sharpness(0.8, 0.6)
_UNSEEN_BETS = ((0.5, 1.0), (0.35, 0.5), (0.15, 0.0))
"""How often the bettors not yet heard from put which share of the most they can on the likelier side."""


def win_chances(view: View, sharpness: Sharpness = SHARPNESS) -> tuple[float, ...]:
    phase = view.phase
    if isinstance(phase, Over):
        return shares([float(seat in phase.result.winners) for seat in range(len(view.players))])
    if view.sale:
        unseen = unseen_bettors(view, view.sale) if isinstance(phase, Betting) else ()
        return chances_with(view, view.sale, view.bets, unseen, sharpness)
    living = sum(not player.out for player in view.players)
    horizon = horizon_after(False, _cards_left(view), view.board.card.rolls, chance_now(view), living)
    return _estimated(view.players, horizon, sharpness)


def unseen_bettors(view: View, sale: Sale) -> tuple[Seat, ...]:
    """Those whose side bet on this sale is not public yet."""
    if isinstance(view.phase, Betting) and view.open_bets:
        return view.phase.waiting
    return tuple(seat for seat, player in enumerate(view.players) if seat != sale.roller and not player.out)


def chances_with(
    view: View, sale: Sale, bets: tuple[Bet, ...], unseen: Sequence[Seat], sharpness: Sharpness = SHARPNESS
) -> tuple[float, ...]:
    """If the turn is staked so, and the `unseen` seats bet as players usually do."""
    odds, total = chance_now(view), [0.0] * len(view.players)
    for often, share in _UNSEEN_BETS if unseen else ((1.0, 0.0),):
        guessed = tuple(
            Bet(seat, "yes" if odds > 0.5 else "no", in_chips(share * min(view.players[seat].cash, MAX_SIDE_BET)))
            for seat in unseen
        )
        for made, likely in ((True, odds), (False, 1 - odds)):
            for seat, after in enumerate(_after_turn(view, sale, bets + guessed, made, sharpness)):
                total[seat] += often * likely * after
    return shares(total)


def _after_turn(view: View, sale: Sale, bets: tuple[Bet, ...], made: bool, sharpness: Sharpness) -> tuple[float, ...]:
    card = view.board.card
    changes = gains(len(view.players), sale, bets, card.payoff, made)
    players = [
        Player(player.cash + gain, (card,) if made and seat == sale.roller else player.cards, player.last_chance)
        for seat, (player, gain) in enumerate(zip(view.players, changes, strict=True))
    ]
    if made and _cards_left(view) == 1:
        most = max(player.cash for player in players if player.cards)
        return shares([float(bool(player.cards) and player.cash == most) for player in players])
    living = sum(player.cash > 0 for player in players)
    horizon = horizon_after(made, _cards_left(view), card.rolls, chance(view.board, card.rolls), living)
    return _estimated(players, horizon, sharpness)


def _estimated(players: Sequence[Player], horizon: Horizon, sharpness: Sharpness) -> tuple[float, ...]:
    strengths = [strength(each.cash, bool(each.cards), each.last_chance, horizon, WEIGHTS) for each in players]
    return shares(strengths, sharpness.among(horizon.players))


def _cards_left(view: View) -> int:
    return view.card_count - view.card_number + 1
