"""Targets for REVIVE: a discard, and then a column."""

from functools import partial

from engine.stand import COLUMNS, Card, Revive
from tui.stand.questions.click_targets import Highlight, InPile, OnBoard
from tui.stand.questions.hints import explained
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.wording import card_count, ranked


def revive(context: PromptContext) -> MoveMenu:
    titles = [
        card for card in dict.fromkeys(ranked(context.view.players[context.seat].discards)) if card is not Card.REVIVE
    ]
    options = [
        MenuOption(
            card,
            partial(_onto, context, card),
            digit(place),
            explained(card),
            Highlight(cursor=InPile(context.seat, "discards", card)),
        )
        for place, card in enumerate(titles)
    ]
    suggested = context.default.revived if isinstance(context.default, Revive) else None
    return MoveMenu(
        "Bring back which discard?", options, first(card is suggested for card in titles), context.seat, close_up=True
    )


def _onto(context: PromptContext, card: Card) -> MoveMenu:
    plays = [Revive(card, to) for to in COLUMNS]
    options = [
        MenuOption(
            f"Column {play.to}",
            play,
            str(play.to),
            f"Column {play.to} then has {card_count(len(cards) + 1)}. The fewer columns you fill, the more dice miss.",
            Highlight(play, OnBoard(context.seat, play.to)),
        )
        for play, cards in zip(plays, context.board, strict=True)
    ]
    default = max(range(len(plays)), key=lambda at: (plays[at] == context.default, len(context.board[at])))
    return MoveMenu(f"Put {card} on which column?", options, default, context.seat, "column", close_up=True)
