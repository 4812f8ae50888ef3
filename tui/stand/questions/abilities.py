"""Using an ability after doubles."""

from collections.abc import Callable
from functools import partial

from engine.stand import (
    COLUMNS,
    PASS,
    Ability,
    Action,
    AlternateReality,
    Card,
    GarageSale,
    Swap,
    Teleport,
    Twins,
    ability_text,
)
from engine.stand.abilities import traded
from engine.stand.card_text import listed_cards
from tui.stand.questions.click_targets import Highlight, InHand, OnBoard
from tui.stand.questions.hints import explained
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.questions.places import place_hint, place_key, places
from tui.stand.wording import HINT_WIDTH, LIST_ORDER, card_count, first_fitting, ranked


def offer(context: PromptContext) -> MoveMenu:
    player = context.view.players[context.seat]
    ability, does = player.ability, ability_text(player).does
    uses: dict[Ability | None, Action | Callable[[], MoveMenu]] = {
        Ability.ALTERNATE_REALITY: AlternateReality(),
        Ability.TWINS: Twins(),
        Ability.TELEPORT: partial(_teleport_what, context),
        Ability.GARAGE_SALE: partial(_sell_what, context, ()),
    }
    options = (
        MenuOption(f"Use {ability}", uses[ability], "u", does),
        MenuOption("Skip", PASS, "s", f"Go without it. {does}"),
    )
    return MoveMenu("Doubles! Use your ability?", options, int(context.default == PASS))


def _teleport_what(context: PromptContext) -> MoveMenu:
    options = [
        MenuOption(
            card,
            partial(_teleport_where, context, place),
            place_key(context.board, place),
            place_hint(context.board, place),
            Highlight(cursor=place),
        )
        for place, card in places(context.seat, context.board)
    ]
    suggested = (
        OnBoard(context.seat, context.default.column, context.default.row)
        if isinstance(context.default, Teleport)
        else None
    )
    default = first(option.highlight.cursor == suggested for option in options)
    return MoveMenu("Teleport which card?", options, default, context.seat, close_up=True)


def _teleport_where(context: PromptContext, place: OnBoard) -> MoveMenu:
    cards = context.board[place.column - 1]
    card, options = cards[place.row], []
    for to in COLUMNS:
        use, click_target = Teleport(place.column, place.row, to), OnBoard(context.seat, to)
        idle = to == place.column and len(set(cards[place.row :])) == 1
        height = card_count(len(context.board[to - 1]) + (to != place.column))
        hint = f"{card} goes on top of column {to}, which then has {height}."
        why_not = "That would leave the board as it is." if idle else ""
        options.append(
            MenuOption(f"Column {to}", use, str(to), hint, Highlight(None if idle else use, click_target), why_not)
        )
    default = max(
        range(len(COLUMNS)),
        key=lambda at: (options[at].then == context.default, not options[at].why_not, len(context.board[at])),
    )
    return MoveMenu(f"Teleport {card} onto which column?", options, default, context.seat, "column", close_up=True)


def _suggested_swap(context: PromptContext, done: tuple[Swap, ...]) -> Swap | None:
    """The next swap of the default, if it starts with these."""
    swaps = context.default.swaps if isinstance(context.default, GarageSale) else ()
    return swaps[len(done)] if len(swaps) > len(done) and swaps[: len(done)] == done else None


def _sell_what(context: PromptContext, done: tuple[Swap, ...]) -> MoveMenu:
    hand = list(ranked(context.view.hand))
    for swap in done:
        hand.remove(swap.give)
    titles, suggested = tuple(dict.fromkeys(hand)), _suggested_swap(context, done)
    so_far = GarageSale(done) if done else None
    same_place = done and context.view.players[context.seat].two_for_one
    options = [
        MenuOption(
            card,
            partial(_confirm_sale, context, (*done, Swap(card, done[0].column, done[0].row)))
            if same_place
            else partial(_sell_for, context, done, card),
            digit(place),
            explained(card),
            Highlight(so_far, InHand(card)),
        )
        for place, card in enumerate(titles)
    ]
    default = titles.index(suggested.give) if suggested else len(titles) - 1
    return MoveMenu("Trade which card from your hand?", options, default, context.seat, close_up=True)


def _sell_for(context: PromptContext, done: tuple[Swap, ...], give: Card) -> MoveMenu:
    taken = [OnBoard(context.seat, swap.column, swap.row) for swap in done]
    free = [(place, card) for place, card in places(context.seat, context.board) if place not in taken]
    swaps = [Swap(give, place.column, place.row) for place, _ in free]
    so_far, suggested = GarageSale(done) if done else None, _suggested_swap(context, done)
    options = [
        MenuOption(
            card,
            partial(_confirm_sale, context, (*done, swap)),
            place_key(context.board, place),
            hint=place_hint(context.board, place),
            highlight=Highlight(so_far, place, (InHand(give),)),
        )
        for (place, card), swap in zip(free, swaps, strict=True)
    ]
    default = min(range(len(free)), key=lambda at: (swaps[at] != suggested, LIST_ORDER[free[at][1]]))
    return MoveMenu(f"Trade {give} for which card on your board?", options, default, context.seat, close_up=True)


def _confirm_sale(context: PromptContext, swaps: tuple[Swap, ...]) -> MoveMenu:
    sale = GarageSale(swaps)
    gives = listed_cards(swap.give for swap in swaps)
    player = context.view.players[context.seat]
    takes = listed_cards(traded(player, sale)[1])
    hint = first_fitting(HINT_WIDTH, f"You give {gives}, and take {takes}.", f"You take {takes}.")
    options = [MenuOption("Trade", sale, "", hint, Highlight(sale))]
    if len(swaps) == 1 and len(context.view.hand) > 1 and (player.two_for_one or player.cards_left > 1):
        label, hint = "Add a second swap", "You may trade two cards at once."
        if player.two_for_one:
            label, hint = "Add a second card", "It goes on top of the first, so your board gains a card."
        options.append(MenuOption(label, partial(_sell_what, context, swaps), "a", hint, Highlight(sale)))
    return MoveMenu(
        "Make this trade?", options, int(_suggested_swap(context, swaps) is not None), context.seat, close_up=True
    )
