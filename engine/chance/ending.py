"""When the game ends, and who has won."""

from engine.chance.state import Player
from engine.game import Result
from engine.wording import dollars


def final_result(players: tuple[Player, ...], last_card_made: bool) -> Result | None:
    living = [player for player in players if not player.out]
    lone_holder = len(living) == 1 and bool(living[0].cards)
    if living and not lone_holder and not last_card_made:
        return None
    rank_keys = [_rank_key(player) for player in players]
    places = tuple(1 + sum(other > own for other in rank_keys) for own in rank_keys)
    if not living:
        return Result((), places, "Everyone went broke, so nobody wins.")
    # Whoever made the last card is still in and holds it, so first place always has a card.
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    cash = players[winners[0]].cash
    if lone_holder:
        reason = "The last player with any money holds a card."
    elif len(winners) > 1:
        reason = f"The richest card holders tie on {dollars(cash)}."
    elif any(player.cash > cash for player in living):
        reason = f"Only a card holder can win, and the richest has {dollars(cash)}."
    else:
        reason = f"The richest card holder has {dollars(cash)}."
    return Result(winners, places, reason)


def _rank_key(player: Player) -> tuple[int, int]:
    """Card holders by cash, then the others by cash, then the broke by how long they lasted."""
    if player.out_on_turn is not None:
        return 0, player.out_on_turn
    return (2 if player.cards else 1), player.cash
