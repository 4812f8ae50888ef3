"""What the hand panel has to show."""

from functools import lru_cache

from engine.stand import Cards, CardWindow, Discarding, NopeWindow, View, why_not
from tui.stand.panels.cards import CardMark, ShownCard
from tui.stand.panels.fan import grouped, times
from tui.stand.panels.hand import HandCard, HandProps
from tui.stand.questions.click_targets import ClickTarget, Highlight, InHand, copies
from tui.stand.wording import GOAL, ranked

HandKeys = tuple[tuple[InHand, str], ...]

GOAL_IN_PLACE_OF_HAND = HandProps("The goal", (), (" ".join(GOAL), "The last board with a card on it wins."))


def own_hand(view: View, highlight: Highlight, keys: HandKeys, *, asked: bool, each_copy: bool) -> HandProps:
    assert view.seat is not None
    player, hand = view.players[view.seat], view.hand
    idle = hand if player.out else ()
    if asked and isinstance(view.phase, (CardWindow, NopeWindow)):
        idle += tuple([card for card in dict.fromkeys(hand) if why_not(view, card) is not None])
    arrived: Cards = ()
    for pickup in view.last_pickup if view.step != 4 else ():
        arrived += pickup.cards if pickup.seat == view.seat else ()
    picked = CardMark.DROPPED if isinstance(view.phase, Discarding) else CardMark.PICKED
    cursor = highlight.cursor if isinstance(highlight.cursor, InHand) else None
    return _own_hand(hand, player.known, idle, arrived, highlight.picked, picked, cursor, keys, each_copy)


@lru_cache(maxsize=1024)
def _own_hand(
    hand: Cards,
    known: Cards,
    idle: Cards,
    arrived: Cards,
    picked: tuple[ClickTarget, ...],
    picked_mark: CardMark,
    cursor: InHand | None,
    keys: HandKeys,
    each_copy: bool,
) -> HandProps:
    cards, key_of, has_secret = [], dict(keys), False
    for target in [target for target in copies(ranked(hand)) if each_copy or not target.copy]:
        card = target.card
        mark = CardMark.IDLE if card in idle else CardMark.ARRIVED if card in arrived else CardMark.NONE
        count = 1 if each_copy else hand.count(card)
        secret = target.copy + count > known.count(card)
        has_secret |= secret
        mark = picked_mark if target in picked else mark
        tail = times(count) or ("?" if secret else "")
        cards.append(HandCard(ShownCard(card, mark, target == cursor, key_of.get(target, ""), tail), target))
    numbered = any(key.isdigit() for _, key in keys)
    note = "press a card's number" if numbered else "? is secret" if has_secret else ""
    return HandProps("Your hand", tuple(cards), ("Cards knocked off your board come here, for you to play.",), note)


@lru_cache(maxsize=256)
def watched_hand(name: str, known: Cards, unknown: int) -> HandProps:
    cards = tuple(map(HandCard, grouped(known, unknown=unknown)))
    return HandProps(f"{name}'s hand", cards, (f"{name} holds nothing.",))
