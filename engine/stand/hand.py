"""Cards leaving a hand."""

from msgspec.structs import replace

from engine.game import IllegalAction, Seat
from engine.stand.cards import Cards, without
from engine.stand.public_state import Player
from engine.stand.state import Secret, State


def remove_from_hand(player: Player, drawn: Cards, cards: Cards, *, discard: bool) -> tuple[Player, Cards]:
    """The player and their secret cards afterwards. A known copy goes first, so a secret one stays secret."""
    known, unseen = player.known, player.unseen
    for card in cards:
        if card in known:
            known = without(known, card)
        elif card in drawn:
            drawn, unseen = without(drawn, card), without(unseen, card)
        elif card in player.known or cards.count(card) > 1:
            raise IllegalAction(f"You do not hold that many of {card}.")
        else:
            raise IllegalAction(f"You hold no {card}.")
    discards = player.discards + cards if discard else player.discards
    return replace(player, known=known, unknown=len(drawn), unseen=unseen, discards=discards), drawn


def spend(state: State, seat: Seat, cards: Cards, *, discard: bool = True) -> State:
    player, drawn = remove_from_hand(state.table.players[seat], state.secrets[seat].drawn, cards, discard=discard)
    return state.with_table(state.table.with_player(seat, player)).with_secret(seat, Secret(drawn))
