"""Targets for REVIVE: a discard, and then a column."""

from functools import partial

from engine.stand import COLUMNS, Card, Revive
from tui.stand.click_targets import Glance, InPile, OnBoard
from tui.stand.questions.effects import explained
from tui.stand.questions.menu import Ask, Menu, Option, digit, first
from tui.stand.titles import ranked
from tui.stand.wording import counted


def revive(ask: Ask) -> Menu:
    titles = [card for card in dict.fromkeys(ranked(ask.view.players[ask.seat].discards)) if card is not Card.REVIVE]
    options = [
        Option(
            card,
            partial(_onto, ask, card),
            digit(place),
            explained(card),
            Glance(cursor=InPile(ask.seat, "discards", card)),
        )
        for place, card in enumerate(titles)
    ]
    meant = ask.default.revived if isinstance(ask.default, Revive) else None
    return Menu("Bring back which discard?", options, first(card is meant for card in titles), ask.seat, close_up=True)


def _onto(ask: Ask, card: Card) -> Menu:
    plays = [Revive(card, to) for to in COLUMNS]
    options = [
        Option(
            f"Column {play.to}",
            play,
            str(play.to),
            f"Column {play.to} then has {counted(len(cards) + 1)}. The fewer columns you fill, the more dice miss.",
            Glance(play, OnBoard(ask.seat, play.to)),
        )
        for play, cards in zip(plays, ask.board, strict=True)
    ]
    default = max(range(len(plays)), key=lambda at: (plays[at] == ask.default, len(ask.board[at])))
    return Menu(f"Put {card} on which column?", options, default, ask.seat, "column", close_up=True)
