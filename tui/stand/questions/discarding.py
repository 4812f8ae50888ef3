"""Step 5: cutting a hand down to the limit."""

from functools import partial

from engine.stand import HAND_LIMIT, Cards, Discard
from engine.stand.card_text import listed_cards
from engine.wording import counted
from tui.stand.questions.click_targets import Highlight, InHand, copies
from tui.stand.questions.hints import explained
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.wording import HINT_WIDTH, first_fitting, ranked


def discard(context: PromptContext, suggested: Cards) -> MoveMenu:
    if len(suggested) > 1:
        return _several(context, len(suggested), copies(suggested))
    titles = tuple(dict.fromkeys(ranked(context.view.hand)))
    options = [
        MenuOption(
            card, Discard((card,)), digit(place), explained(card), Highlight(None, InHand(card), (InHand(card),))
        )
        for place, card in enumerate(titles)
    ]
    text = f"You may keep {HAND_LIMIT} cards. Discard which one?"
    return MoveMenu(text, options, first(card in suggested for card in titles))


def _several(context: PromptContext, count: int, marked: tuple[InHand, ...]) -> MoveMenu:
    hand = copies(ranked(context.view.hand))
    discarded = tuple(held.card for held in marked)
    kept = listed_cards([held.card for held in hand if held not in marked])
    hint = first_fitting(
        HINT_WIDTH, f"You keep {kept}.", f"Discard {listed_cards(discarded)}.", "Discard the marked cards."
    )
    excess = len(marked) - count
    why_not = f"{'Keep' if excess > 0 else 'Drop'} {counted(abs(excess), 'more card')} first." if excess else ""
    options = [MenuOption(f"Discard {count}", Discard(discarded), "d", hint, Highlight(picked=marked), why_not)]
    for place, held in enumerate(hand):
        is_marked = held in marked
        toggled = tuple(other for other in marked if other != held) if is_marked else (*marked, held)
        options.append(
            MenuOption(
                f"{'Keep' if is_marked else 'Drop'} {held.card}",
                partial(_several, context, count, toggled),
                digit(place),
                explained(held.card),
                Highlight(None, held, marked),
            )
        )
    # With the wrong number marked, the highlight offers the strongest card to keep, or the weakest to drop.
    candidates = [place for place, held in enumerate(hand, 1) if (held in marked) == (excess > 0)]
    default = candidates[0 if excess > 0 else -1] if excess else 0
    return MoveMenu(why_not or f"You may keep {HAND_LIMIT} cards. Discard the {count} marked?", options, default)
