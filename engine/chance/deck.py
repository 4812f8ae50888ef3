"""Decks as CSV: a row for each card, with its faces, rolls and payoff."""

from collections import Counter
from functools import cache
from importlib.resources import files

from engine import deck_csv
from engine.chance.board import Board
from engine.chance.cards import DICE, ROLL_LIMITS, Card, Deck, parse_pattern
from engine.chance.money import CHIP
from engine.chance.odds import chance
from engine.deck_csv import CsvColumn, CsvRow
from engine.game import DeckError, Refused
from engine.wording import counted, dollars

MAX_CARDS = 200
MAX_PAYOFF = 10_000
"""Every affordable bid is listed as a legal action, so fortunes must stay within reason."""

_FACE_HEADINGS = ("pattern", "dice", "combination", "symbols")
_DIE_COLUMNS = tuple(CsvColumn(f"d{n}", (f"die {n}", f"dice {n}", f"face {n}"), False) for n in range(1, DICE + 1))
_OTHER_COLUMNS = (
    *_DIE_COLUMNS,
    CsvColumn("rolls", ("roll", "roll limit", "roll range", "max rolls", "rr", "throws")),
    CsvColumn("payoff", ("pays", "pay", "payout", "prize")),
    CsvColumn("count", ("copies", "quantity", "qty"), required=False),
)


@cache
def builtin_deck() -> Deck:
    return read_deck(files("engine.chance").joinpath("deck.csv").read_bytes())


def read_deck(data: bytes) -> Deck:
    cards: list[Card] = []
    for row in _rows(data):
        card = Card(_faces(row), row.integer("rolls", ROLL_LIMITS[0], ROLL_LIMITS[-1]), _payoff(row))
        cards += [card] * (row.integer("count", 1, MAX_CARDS) if row.text("count") else 1)
        if len(cards) > MAX_CARDS:
            raise row.error(f"a deck holds at most {MAX_CARDS} cards.")
    return Deck(tuple(cards))


def write_deck(deck: Deck) -> str:
    return deck_csv.write(
        ("faces", "rolls", "payoff"), ((card.pattern, card.rolls, card.payoff) for card in deck.cards)
    )


def describe_deck(deck: Deck) -> list[str]:
    lines = ["card  faces  rolls   payoff     odds"]
    seen: Counter[tuple[tuple[int, ...], int]] = Counter()
    for number, card in enumerate(deck.cards, 1):
        task = (tuple(sorted(card.faces)), card.rolls)
        payoff, odds = dollars(card.payoff), chance(Board(card), card.rolls)
        note = "  (a repeat)" if seen[task] else ""
        lines.append(f"{number:>4}  {card.pattern}  {card.rolls:>5}  {payoff:>7}  {odds:>7.2%}{note}")
        seen[task] += 1
    return [*lines, f"{counted(len(deck.cards), 'card')}."]


def _rows(data: bytes) -> tuple[CsvRow, ...]:
    """The faces may be in one column or in five. A file with neither is told to add the one."""
    one_column = (CsvColumn("faces", _FACE_HEADINGS), *_OTHER_COLUMNS)
    try:
        rows = deck_csv.read(data, (CsvColumn("faces", _FACE_HEADINGS, required=False), *_OTHER_COLUMNS))
    except DeckError as error:
        if "header" not in str(error):
            raise
        return deck_csv.read(data, one_column)
    return rows if any(row.text("faces") or _dice(row) for row in rows) else deck_csv.read(data, one_column)


def _dice(row: CsvRow) -> str:
    return " ".join(filter(None, (row.text(column.name) for column in _DIE_COLUMNS)))


def _faces(row: CsvRow) -> tuple[int, ...]:
    for column in _DIE_COLUMNS:
        if len(deck_csv.fold(die := row.text(column.name)).replace("joker", "j")) > 1:
            raise row.error(f"{column.name} holds one face, 1 to 6 or J, not {deck_csv.quote(die)}.")
    readings = set()
    for text in filter(None, (row.text("faces"), _dice(row))):
        try:
            readings.add(parse_pattern(_without_number_format(text)))
        except Refused as refusal:
            raise row.error(f"{deck_csv.quote(text)} is not a card. {refusal}") from None
    if len(readings) != 1:
        raise row.error("the faces cell and d1 to d5 disagree." if readings else "the faces cell is empty.")
    return readings.pop()


def _without_number_format(text: str) -> str:
    """A spreadsheet takes 12345 for a number, and may save it as `12,345.00`."""
    number = deck_csv.parse_integer(text)
    return text if number is None or number < 0 else str(number)


def _payoff(row: CsvRow) -> int:
    payoff = row.integer("payoff", CHIP, MAX_PAYOFF)
    if payoff % CHIP:
        raise row.error(f"the smallest chip is ${CHIP}, so a payoff of {dollars(payoff)} cannot be paid.")
    return payoff
