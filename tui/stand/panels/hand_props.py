"""What the hand pane has to show."""

from functools import lru_cache

from engine.stand import Cards, CardWindow, Discarding, NopeWindow, View, why_not
from tui.stand.click_targets import Glance, InHand, copies
from tui.stand.panels.cards import Mark
from tui.stand.panels.hand import Hand, Held
from tui.stand.titles import ranked
from tui.stand.wording import counted

Keys = tuple[tuple[InHand, str], ...]


@lru_cache(maxsize=1024)
def own_hand(view: View, glance: Glance, keys: Keys, *, asked: bool, each_copy: bool, passing: bool) -> Hand:
    assert view.seat is not None
    player = view.players[view.seat]
    in_window = asked and isinstance(view.phase, CardWindow | NopeWindow)
    picked = Mark.DROPPED if isinstance(view.phase, Discarding) else Mark.PICKED
    cards, key_of = [], dict(keys)
    spots = [click_target for click_target in copies(ranked(view.hand)) if each_copy or not click_target.copy]
    for click_target in spots:
        idle = player.out or (in_window and why_not(view, click_target.card) is not None)
        mark = picked if click_target in glance.picked else Mark.IDLE if idle else Mark.NONE
        count = 1 if each_copy else view.hand.count(click_target.card)
        secret = click_target.copy + count > player.known.count(click_target.card)
        cards.append(Held(click_target, mark, key_of.get(click_target, ""), secret, count))
    cursor = spots.index(glance.cursor) if isinstance(glance.cursor, InHand) and glance.cursor in spots else None
    note = "auto-pass on" if passing else "press a card's number" * any(key.isdigit() for _, key in keys)
    return Hand("Your hand", tuple(cards), "Cards that you lose come here.", note, cursor)


@lru_cache(maxsize=256)
def watched_hand(name: str, known: Cards, unknown: int) -> Hand:
    cards = tuple([Held(InHand(card), copies=known.count(card)) for card in dict.fromkeys(ranked(known))])
    empty = counted(unknown, "unknown card") if unknown else "empty"
    return Hand(f"{name}'s hand", cards, empty, f"+{unknown} unknown" if unknown and known else "")
