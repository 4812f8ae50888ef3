"""What each card and ability does, for a player to read."""

from collections import Counter
from collections.abc import Iterable

from engine.game import Value
from engine.stand.cards import Ability, Card
from engine.stand.public_state import Player
from engine.wording import listed


class Text(Value, frozen=True):
    short: str
    """The title in at most 11 characters, which a deck file may give in its place."""
    when: str
    does: str


_OWN_START = "Before your own roll"
_THEIR_START = "Before an opponent's roll"
_OWN_TURN = "On your turn, before the roll or once the dice are aimed"
_AIMED = "On any turn, once the dice are aimed"
_DOUBLES = "Once a turn, when your aimed dice show doubles"

CARD_TEXTS = {
    Card.ADD_ONE_DIE: Text("ADD 1 DIE", _OWN_START, "You throw an extra die this turn, up to six in all."),
    Card.ADD_TWO_DICE: Text("ADD 2 DICE", _OWN_START, "You throw two extra dice this turn, up to six in all."),
    Card.LOSE_ONE_DIE: Text("LOSE 1 DIE", _THEIR_START, "The player about to roll gives up a die this turn."),
    Card.LOSE_TWO_DICE: Text("LOSE 2 DICE", _THEIR_START, "The player about to roll gives up two dice this turn."),
    Card.REVIVE: Text("REVIVE", _OWN_TURN, "Return one of your discards, other than a REVIVE, to your board."),
    Card.EXTRA_TURN: Text("EXTRA TURN", _OWN_TURN, "When this turn ends, you take another."),
    Card.REROLL_ONE_DIE: Text("REROLL 1", _AIMED, "Pick a die. The roller throws it again and aims it afresh."),
    Card.REROLL_ALL_DICE: Text("REROLL ALL", _AIMED, "The roller throws every die again and aims them afresh."),
    Card.ONE_REMOVES_TWO: Text("1 REMOVES 2", _AIMED, "Pick a die. It knocks two cards off its column, not one."),
    Card.NO_ODDS: Text("NO ODDS", _AIMED, "Every 1, 3 and 5 misses this turn."),
    Card.NO_EVENS: Text("NO EVENS", _AIMED, "Every 2, 4 and 6 misses this turn."),
    Card.MOVE_ONE_CARD: Text("MOVE 1", _AIMED, "On any board, slide a top card onto the column next to it."),
    Card.COMBINE_TWO: Text("COMBINE 2", _AIMED, "On any board, stack one whole column on top of another."),
    Card.REORDER: Text("REORDER", _AIMED, "On any board, restack one column as you like."),
    Card.NOPE: Text("NOPE", "In answer to someone else's card", "Stop the card just played, even another NOPE."),
}

ABILITY_TEXTS = {
    Ability.ALTERNATE_REALITY: Text("ALT REALITY", _DOUBLES, "Secretly draw one of the cards that you set aside."),
    Ability.TWINS: Text("IT'S TWINS!", _DOUBLES, "Throw and aim two more dice, with no reroll, up to six in all."),
    Ability.GARAGE_SALE: Text("GARAGE SALE", _DOUBLES, "Trade one or two cards in your hand for any on your board."),
    Ability.TELEPORT: Text("TELEPORT", _DOUBLES, "Lift any card off your board and set it on top of any column."),
}
TWO_FOR_ONE_TEXT = Text("GARAGE SALE", _DOUBLES, "Trade up to two cards in your hand for one on your board.")
_NO_ABILITY_TEXT = Text("", "", "This table plays without abilities.")


def ability_text(player: Player) -> Text:
    """The player's ability as this table plays it."""
    if player.ability is None:
        return _NO_ABILITY_TEXT
    return TWO_FOR_ONE_TEXT if player.two_for_one else ABILITY_TEXTS[player.ability]


def listed_cards(cards: Iterable[Card], *more: str) -> str:
    """Such as "NOPE and 2 copies of REVIVE". Copies come last, so that their number covers no other title."""
    counts = Counter(cards)
    single = [card for card, count in counts.items() if count == 1]
    return listed([*single, *[f"{count} copies of {card}" for card, count in counts.items() if count > 1], *more])
