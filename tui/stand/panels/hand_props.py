"""What the hand panel has to show."""

from functools import lru_cache

from engine.stand import Cards, CardWindow, Discarding, NopeWindow, View, why_not
from engine.wording import counted
from tui.stand.panels.cards import CardMark
from tui.stand.panels.hand import HandCard, HandProps
from tui.stand.questions.click_targets import Highlight, InHand, copies
from tui.stand.wording import ranked

HandKeys = tuple[tuple[InHand, str], ...]


@lru_cache(maxsize=1024)
def own_hand(
    view: View, highlight: Highlight, keys: HandKeys, *, asked: bool, each_copy: bool, passing: bool
) -> HandProps:
    assert view.seat is not None
    player = view.players[view.seat]
    in_window = asked and isinstance(view.phase, CardWindow | NopeWindow)
    picked = CardMark.DROPPED if isinstance(view.phase, Discarding) else CardMark.PICKED
    cards, key_of = [], dict(keys)
    targets = [click_target for click_target in copies(ranked(view.hand)) if each_copy or not click_target.copy]
    for click_target in targets:
        idle = player.out or (in_window and why_not(view, click_target.card) is not None)
        mark = picked if click_target in highlight.picked else CardMark.IDLE if idle else CardMark.NONE
        count = 1 if each_copy else view.hand.count(click_target.card)
        secret = click_target.copy + count > player.known.count(click_target.card)
        cards.append(HandCard(click_target, mark, key_of.get(click_target, ""), secret, count))
    cursor = (
        targets.index(highlight.cursor)
        if isinstance(highlight.cursor, InHand) and highlight.cursor in targets
        else None
    )
    numbered = any(key.isdigit() for _, key in keys)
    note = "auto-pass on" if passing else "press a card's number" if numbered else ""
    return HandProps("Your hand", tuple(cards), "Cards that you lose come here.", note, cursor)


@lru_cache(maxsize=256)
def watched_hand(name: str, known: Cards, unknown: int) -> HandProps:
    cards = tuple([HandCard(InHand(card), copies=known.count(card)) for card in dict.fromkeys(ranked(known))])
    empty = counted(unknown, "unknown card") if unknown else "empty"
    return HandProps(f"{name}'s hand", cards, empty, f"+{unknown} unknown" if unknown and known else "")
