"""The 25 cards that each player starts from, and the file that lists them."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from engine import deck_csv
from engine.game import DeckError, Value
from engine.stand.card_text import CARD_TEXTS
from engine.stand.cards import Ability, Card, Cards, in_order

DECK_SIZE = 25
SET_ASIDE = 7

_COLUMNS = (
    deck_csv.CsvColumn("card", ("title", "name", "card title", "card name")),
    deck_csv.CsvColumn(
        "count", ("copies", "quantity", "qty", "amount", "how many", "number of copies"), required=False
    ),
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


class Deck(Value, frozen=True):
    cards: Cards


@cache
def builtin_deck() -> Deck:
    return read_deck(files("engine.stand").joinpath("deck.csv").read_bytes())


def read_deck(data: bytes) -> Deck:
    """One row for each title with its count or, with no counts at all, one row for each card."""
    rows = deck_csv.read(data, _COLUMNS)
    counted = any(row.text("count") for row in rows)
    cards: list[Card] = []
    first_seen: dict[Card, int] = {}
    for row in rows:
        card = _title(row)
        if counted and first_seen.setdefault(card, row.number) != row.number:
            raise row.error(f"{card} is in row {first_seen[card]} already. Give each title one row.")
        cards += [card] * (_count(row) if counted else 1)
    if len(cards) != DECK_SIZE:
        where = f"Rows {rows[0].number} to {rows[-1].number}" if len(rows) > 1 else f"Row {rows[0].number}"
        hint = "" if counted else " With no count column, each row is one card."
        raise DeckError(f"{where}: one player's deck must have {DECK_SIZE} cards, and this has {len(cards)}.{hint}")
    return Deck(in_order(cards))


def write_deck(deck: Deck) -> str:
    return deck_csv.write(("card", "count"), Counter(in_order(deck.cards)).items())


def describe_deck(deck: Deck) -> list[str]:
    counts = Counter(in_order(deck.cards))
    lines = [f"{len(deck.cards)} cards for each player, of which {SET_ASIDE} are set aside."]
    lines += [f"{count:>3} x {card}" for card, count in counts.items()]
    if absent := [card for card in Card if card not in counts]:
        lines.append(f"Not in this deck: {', '.join(absent)}.")
    return lines


def _spelling(title: str) -> str:
    """What is left of a title once case, spaces, numerals and plurals no longer matter."""
    folded = deck_csv.fold(title).replace("one", "1").replace("two", "2").replace("dice", "die")
    return folded.replace("removes", "remove").removesuffix("s")


_TITLES = {_spelling(title): card for card, text in CARD_TEXTS.items() for title in (card, text.short)}
_ABILITIES = {_spelling(ability) for ability in Ability}


def _title(row: deck_csv.CsvRow) -> Card:
    text = row.text("card")
    spelling = _spelling(text)
    if spelling in _TITLES:
        return _TITLES[spelling]
    if not text:
        raise row.error("the card cell is empty.")
    if spelling in _ABILITIES:
        raise row.error(f"{deck_csv.quote(text)} is an ability, and abilities are not part of the deck.")
    near = get_close_matches(spelling[:40], _TITLES, n=1)
    hint = f"Did you mean {_TITLES[near[0]]}?" if near else f"The cards are: {', '.join(Card)}."
    raise row.error(f"there is no card called {deck_csv.quote(text)}. {hint}")


def _count(row: deck_csv.CsvRow) -> int:
    text = row.text("count")
    if times := re.fullmatch(r"[x×] ?([0-9]+)|([0-9]+) ?[x×]", text, re.IGNORECASE):
        text = times[1] or times[2]
    return deck_csv.CsvRow(row.number, {"count": _NUMBERS.get(text.lower(), text)}).integer("count", 0, DECK_SIZE)
