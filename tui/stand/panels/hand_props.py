"""What the hand panel has to show."""

from functools import lru_cache

from engine.stand import Cards, CardWindow, Discarding, NopeWindow, View, why_not
from tui.stand.panels.cards import CardMark, ShownCard
from tui.stand.panels.fan import grouped, times
from tui.stand.panels.hand import HandCard, HandProps
from tui.stand.questions.click_targets import Highlight, InHand, copies
from tui.stand.wording import GOAL, ranked

HandKeys = tuple[tuple[InHand, str], ...]

GOAL_IN_PLACE_OF_HAND = HandProps("The goal", (), (" ".join(GOAL), "The last board with a card on it wins."))


@lru_cache(maxsize=1024)
def own_hand(view: View, highlight: Highlight, keys: HandKeys, *, asked: bool, each_copy: bool) -> HandProps:
    assert view.seat is not None
    player = view.players[view.seat]
    in_window = asked and isinstance(view.phase, CardWindow | NopeWindow)
    picked = CardMark.DROPPED if isinstance(view.phase, Discarding) else CardMark.PICKED
    arrived = [card for pickup in view.last_pickup if pickup.seat == view.seat for card in pickup.cards]
    cards, key_of, has_secret = [], dict(keys), False
    for target in [target for target in copies(ranked(view.hand)) if each_copy or not target.copy]:
        mark = CardMark.ARRIVED if target.card in arrived and view.step != 4 else CardMark.NONE
        if player.out or (in_window and why_not(view, target.card) is not None):
            mark = CardMark.IDLE
        count = 1 if each_copy else view.hand.count(target.card)
        secret = target.copy + count > player.known.count(target.card)
        has_secret |= secret
        mark = picked if target in highlight.picked else mark
        tail = times(count) or ("?" if secret else "")
        shown = ShownCard(target.card, mark, target == highlight.cursor, key_of.get(target, ""), tail)
        cards.append(HandCard(shown, target))
    numbered = any(key.isdigit() for _, key in keys)
    note = "press a card's number" if numbered else "? is secret" if has_secret else ""
    return HandProps("Your hand", tuple(cards), ("Cards knocked off your board come here, for you to play.",), note)


@lru_cache(maxsize=256)
def watched_hand(name: str, known: Cards, unknown: int) -> HandProps:
    cards = tuple(map(HandCard, grouped(known, unknown=unknown)))
    return HandProps(f"{name}'s hand", cards, (f"{name} holds nothing.",))
