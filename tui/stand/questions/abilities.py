"""Using an ability after doubles."""

from collections.abc import Callable
from functools import partial

from engine.stand import (
    ABILITY_TEXTS,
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
)
from tui.stand.click_targets import Glance, InHand, OnBoard
from tui.stand.questions.effects import explained
from tui.stand.questions.menu import Ask, Menu, Option, digit, first
from tui.stand.questions.places import place_hint, place_key, places
from tui.stand.titles import RANK, ranked
from tui.stand.wording import HINT_ROOM, counted, first_fitting


def offer(ask: Ask) -> Menu:
    ability = ask.view.players[ask.seat].ability
    uses: dict[Ability, Action | Callable[[], Menu]] = {
        Ability.ALTERNATE_REALITY: AlternateReality(),
        Ability.TWINS: Twins(),
        Ability.TELEPORT: partial(_teleport_what, ask),
        Ability.GARAGE_SALE: partial(_sell_what, ask, ()),
    }
    options = (
        Option(f"Use {ability}", uses[ability], "u", ABILITY_TEXTS[ability].does),
        Option("Skip", PASS, "s", f"Go without it. {ABILITY_TEXTS[ability].does}"),
    )
    return Menu("Doubles! Use your ability?", options, int(ask.default == PASS))


def _teleport_what(ask: Ask) -> Menu:
    options = [
        Option(
            card,
            partial(_teleport_where, ask, place),
            place_key(ask.board, place),
            place_hint(ask.board, place),
            Glance(cursor=place),
        )
        for place, card in places(ask.seat, ask.board)
    ]
    meant = OnBoard(ask.seat, ask.default.column, ask.default.row) if isinstance(ask.default, Teleport) else None
    default = first(option.glance.cursor == meant for option in options)
    return Menu("Teleport which card?", options, default, ask.seat, close_up=True)


def _teleport_where(ask: Ask, place: OnBoard) -> Menu:
    cards = ask.board[place.column - 1]
    card, options = cards[place.row], []
    for to in COLUMNS:
        use, click_target = Teleport(place.column, place.row, to), OnBoard(ask.seat, to)
        idle = to == place.column and len(set(cards[place.row :])) == 1
        height = counted(len(ask.board[to - 1]) + (to != place.column))
        hint = f"{card} goes on top of column {to}, which then has {height}."
        why_not = "That would leave the board as it is." if idle else ""
        options.append(Option(f"Column {to}", use, str(to), hint, Glance(None if idle else use, click_target), why_not))
    default = max(
        range(len(COLUMNS)),
        key=lambda at: (options[at].then == ask.default, not options[at].why_not, len(ask.board[at])),
    )
    return Menu(f"Teleport {card} onto which column?", options, default, ask.seat, "column", close_up=True)


def _meant(ask: Ask, done: tuple[Swap, ...]) -> Swap | None:
    """The next swap of the default, if it starts with these."""
    swaps = ask.default.swaps if isinstance(ask.default, GarageSale) else ()
    return swaps[len(done)] if len(swaps) > len(done) and swaps[: len(done)] == done else None


def _sell_what(ask: Ask, done: tuple[Swap, ...]) -> Menu:
    hand = list(ranked(ask.view.hand))
    for swap in done:
        hand.remove(swap.give)
    titles, meant = tuple(dict.fromkeys(hand)), _meant(ask, done)
    so_far = GarageSale(done) if done else None
    options = [
        Option(card, partial(_sell_for, ask, done, card), digit(place), explained(card), Glance(so_far, InHand(card)))
        for place, card in enumerate(titles)
    ]
    default = titles.index(meant.give) if meant else len(titles) - 1
    return Menu("Trade which card from your hand?", options, default, ask.seat, close_up=True)


def _sell_for(ask: Ask, done: tuple[Swap, ...], give: Card) -> Menu:
    taken = [OnBoard(ask.seat, swap.column, swap.row) for swap in done]
    free = [(place, card) for place, card in places(ask.seat, ask.board) if place not in taken]
    swaps = [Swap(give, place.column, place.row) for place, _ in free]
    so_far, meant = GarageSale(done) if done else None, _meant(ask, done)
    options = [
        Option(
            card,
            partial(_confirm_sale, ask, (*done, swap)),
            place_key(ask.board, place),
            hint=place_hint(ask.board, place),
            glance=Glance(so_far, place, (InHand(give),)),
        )
        for (place, card), swap in zip(free, swaps, strict=True)
    ]
    default = min(range(len(free)), key=lambda at: (swaps[at] != meant, RANK[free[at][1]]))
    return Menu(f"Trade {give} for which card on your board?", options, default, ask.seat, close_up=True)


def _confirm_sale(ask: Ask, swaps: tuple[Swap, ...]) -> Menu:
    sale = GarageSale(swaps)
    gives = " and ".join(swap.give for swap in swaps)
    takes = " and ".join(ask.board[swap.column - 1][swap.row] for swap in swaps)
    hint = first_fitting(HINT_ROOM, f"You give {gives}, and take {takes}.", f"You take {takes}.")
    options = [Option("Trade", sale, "", hint, Glance(sale))]
    if len(swaps) == 1 and min(len(ask.view.hand), ask.view.players[ask.seat].cards_left) > 1:
        more = partial(_sell_what, ask, swaps)
        options.append(Option("Add a second swap", more, "a", "You may trade two cards at once.", Glance(sale)))
    return Menu("Make this trade?", options, int(_meant(ask, swaps) is not None), ask.seat, close_up=True)
