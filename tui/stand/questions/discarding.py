"""Step 5: cutting a hand down to the limit."""

from functools import partial

from engine.stand import HAND_LIMIT, Cards, Discard
from tui.presenter import listed
from tui.stand.click_targets import Glance, InHand, copies
from tui.stand.questions.effects import explained
from tui.stand.questions.menu import Ask, Menu, Option, digit, first
from tui.stand.titles import ranked
from tui.stand.wording import HINT_ROOM, counted, first_fitting


def discard(ask: Ask, suggested: Cards) -> Menu:
    if len(suggested) > 1:
        return _several(ask, len(suggested), copies(suggested))
    titles = tuple(dict.fromkeys(ranked(ask.view.hand)))
    options = [
        Option(card, Discard((card,)), digit(place), explained(card), Glance(None, InHand(card), (InHand(card),)))
        for place, card in enumerate(titles)
    ]
    text = f"You may keep {HAND_LIMIT} cards. Discard which one?"
    return Menu(text, options, first(card in suggested for card in titles))


def _several(ask: Ask, count: int, marked: tuple[InHand, ...]) -> Menu:
    hand = copies(ranked(ask.view.hand))
    going = tuple(held.card for held in marked)
    kept = listed([held.card for held in hand if held not in marked])
    hint = first_fitting(HINT_ROOM, f"You keep {kept}.", f"Discard {listed(going)}.", "Discard the marked cards.")
    excess = len(marked) - count
    why_not = f"{'Keep' if excess > 0 else 'Drop'} {counted(abs(excess), 'more card')} first." if excess else ""
    options = [Option(f"Discard {count}", Discard(going), "d", hint, Glance(picked=marked), why_not)]
    for place, held in enumerate(hand):
        going_now = held in marked
        toggled = tuple(other for other in marked if other != held) if going_now else (*marked, held)
        options.append(
            Option(
                f"{'Keep' if going_now else 'Drop'} {held.card}",
                partial(_several, ask, count, toggled),
                digit(place),
                explained(held.card),
                Glance(None, held, marked),
            )
        )
    # With the wrong number marked, the highlight offers the strongest card to keep, or the weakest to drop.
    mending = [place for place, held in enumerate(hand, 1) if (held in marked) == (excess > 0)]
    default = mending[0 if excess > 0 else -1] if excess else 0
    return Menu(why_not or f"You may keep {HAND_LIMIT} cards. Discard the {count} marked?", options, default)
