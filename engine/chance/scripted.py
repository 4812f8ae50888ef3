"""A match that is laid out by hand instead of by lot, for the lesson and for tests."""

from collections.abc import Sequence

from engine.chance import rules
from engine.chance.cards import FACES, Card
from engine.chance.money import CHIP
from engine.chance.state import Options, Player, Transition
from engine.game import Refused, Seat
from engine.luck import SEED_BYTES, Luck


def prepare(
    cards: Sequence[Card],
    players: Sequence[Player],
    *,
    banker: Seat = 0,
    dice: Sequence[int] = (),
    side_bets_required: bool = False,
    seed: bytes = bytes(SEED_BYTES),
    open_bets: bool = False,
) -> Transition:
    """What `start` gives, but with these cards in this order.

    `dice` fall in order, one for each open slot on every throw. When they run out, `seed` gives fair ones.

        cards, players = [Card.of("11JJJ", 3, 3100)], [Player(), Player(cash=800)]
        match = Match(LAST_CHANCE, 2, *prepare(cards, players, banker=1, dice=[1, 4, 4, 6, 2]))
    """
    rules.check_seats(len(players))
    if not cards:
        raise Refused("A game needs a card.")
    if any(player.cash < 0 or player.cash % CHIP or player.out != (player.cash == 0) for player in players):
        raise Refused(f"Cash comes in steps of ${CHIP}, and only a player who is out has none.")
    if not 0 <= banker < len(players) or players[banker].out:
        raise Refused("The banker must be a player who is still in.")
    if any(face not in FACES for face in dice):
        raise Refused("A die shows 1 to 6.")
    luck = Luck(seed, loaded=tuple(dice))
    return rules.deal(Options(len(cards), side_bets_required, open_bets), tuple(cards), tuple(players), banker, luck)
