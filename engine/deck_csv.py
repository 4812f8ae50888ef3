"""Deck files: CSV as people and spreadsheets really save it, read into rows and written back clean.

    >>> columns = (CsvColumn("faces", ("pattern", "dice")), CsvColumn("payoff", ("pays",)))
    >>> columns += (CsvColumn("note", required=False),)
    >>> (row,) = read(b"My deck\\r\\n\\r\\nPays;Pattern\\r\\n$2,600; 11jjj\\r\\n", columns)
    >>> row.number, row.text("faces"), row.integer("payoff", 100, 9_900), row.text("note")
    (4, '11jjj', 2600, '')
    >>> row.error(f"{quote(row.text('faces'))} is in the deck twice.")
    DeckError('Row 4: "11jjj" is in the deck twice.')
    >>> write(("faces", "payoff"), [("11JJJ", 2600)])
    'faces,payoff\\n11JJJ,2600\\n'

What a cell means is the game's business. Compare names through `fold`, and show a cell only through `quote`.
"""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec import Struct

from engine.game import DeckError

MAX_BYTES = 128 * 1024
FORMAT = 1
"""The newest format that this release reads. A file with no mark is format 1."""

_SEPARATORS = ",;\t|"
_QUOTE_LENGTH = 40
_SAVE_AS = 'Save it as "CSV UTF-8".'
_OTHER_FILE_TYPES = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods, .numbers) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (.rtf)",
}
_BOMS = {  # UTF-32 comes first, because its mark begins like that of UTF-16.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SEP_LINE = re.compile(r'\A\W*?sep=([^\n])[",;\t ]*(?:\n|\Z)', re.IGNORECASE)
_FORMAT_MARK = re.compile(r"^\W{0,8}last ?call deck format\W{1,4}v?([0-9]{1,9})", re.IGNORECASE | re.MULTILINE)
_CURRENCY = r"(?:US\$|USD|[$€£])"
_INTEGER = re.compile(  # Groups are tried first, so `3.000` is three thousand, as `2.600` is 2600.
    rf"""(?P<sign>[-+]?) (?:{_CURRENCY}[ ]?)?
    (?P<digits>[1-9][0-9]{{0,2}} (?P<gap>[,.'’ ]) [0-9]{{3}} (?:(?P=gap)[0-9]{{3}}){{0,2}} | [0-9]{{1,12}})
    (?:(?!(?P=gap))[.,](?:0*|-))? (?:[ ]?{_CURRENCY})?""",
    re.VERBOSE | re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,20})?E\+?0{0,2}[0-9]", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:N/[AV]|NV|[\w/¡¿]+[!?]|#{3,})")
_RULED_LINE = re.compile(r"[-=_:`~ ]*")
_TOTALS = ("total", "totals", "grandtotal", "sum")
_UNIT = re.compile(r"[(\[](?:USD|dollars)[)\]]$", re.IGNORECASE)


class CsvColumn(Struct, frozen=True):
    """A column that a game reads, and the other headings that people give it."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True


class CsvRow(Struct, frozen=True):
    """One row of a deck file, which reads its cells and words their errors."""

    number: int
    """As a spreadsheet shows it, counted from 1."""
    cells: Mapping[str, str]
    """By column name, with spaces tidied. An optional column that the file lacks is empty."""

    def text(self, column: str) -> str:
        return self.cells[column]

    def integer(self, column: str, least: int, most: int) -> int:
        """The cell as a whole number from `least` to `most`, or `DeckError`."""
        text = self.cells[column]
        if not text:
            raise self.error(f"the {column} cell is empty.")
        number = parse_integer(text)
        if number is None:
            raise self.error(f"{column} must be a whole number, not {quote(text)}.")
        if not least <= number <= most:
            reading = "" if text == str(number) else f", which reads as {number}"
            raise self.error(f"{column} must be from {least:,} to {most:,}, not {quote(text)}{reading}.")
        return number

    def error(self, cause: str) -> DeckError:
        return _error(self.number, cause)


def read(data: bytes, columns: Sequence[CsvColumn]) -> tuple[CsvRow, ...]:
    """The rows under the header, at least one, or `DeckError`."""
    text = _decode(data)
    _check_format(text)
    separators = _SEPARATORS
    if declared := _SEP_LINE.match(text):
        # Excel hides this line, so it is not counted as a row.
        text, separators = text[declared.end() :], declared[1] if declared[1] in _SEPARATORS else separators
    separator, header_number, header = _find_header(text, separators, columns)
    indexes = _column_indexes(header_number, header, columns)
    rows = []
    for number, cells in _records(text, separator, strict=True):
        found = {name: cells[index] if index < len(cells) else "" for name, index in indexes.items()}
        if _is_blank(cells) or cells == header or _is_comment(cells) or _is_total(cells, found):
            continue
        if number < header_number:
            _check_title(number, found, header_number)
            continue
        _check_alignment(number, cells, header, indexes.values(), separator)
        rows.append(CsvRow(number, {column.name: found.get(column.name, "") for column in columns}))
    if not rows:
        raise _error(header_number, "there are no cards under this header.")
    return tuple(rows)


def write(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([header, *rows])
    return output.getvalue()


def parse_integer(text: str) -> int | None:
    """`2600`, `$2,600`, `2.600`, `2 600`, `2600.00` and `2.6E+03` are one number. Fractions and words are none."""
    if _SCIENTIFIC.fullmatch(text):
        number = Fraction(text.replace(",", "."))
        return number.numerator if number.denominator == 1 else None
    found = _INTEGER.fullmatch(text)
    return int(found["sign"] + re.sub(r"[^0-9]", "", found["digits"])) if found else None


def fold(text: str) -> str:
    """Only the letters and digits, in lower case: `Roll_Limit` and `roll limit` fold alike."""
    return "".join(letter for letter in text.casefold() if letter.isalnum())


def quote(text: str) -> str:
    """Somebody's text, made short and safe to print in a terminal."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_QUOTE_LENGTH])
    return f'"{shown}..."' if len(text) > _QUOTE_LENGTH else f'"{shown}"'


def _error(number: int, cause: str) -> DeckError:
    return DeckError(f"Row {number}: {cause}")


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise DeckError(f"The file is over the limit of {MAX_BYTES // 1024} KiB for a deck.")
    for magic, kind in _OTHER_FILE_TYPES.items():
        if data.startswith(magic):
            raise DeckError(f"The file is {kind}, not CSV. {_SAVE_AS}")
    encoding = _encoding(data)
    try:
        # Cards are spelled in ASCII, so a title or a note in another code page does no harm.
        text = data.decode(encoding, "replace" if encoding == "cp1252" else "strict")
    except UnicodeDecodeError:
        raise DeckError(f"The file is not text, or is damaged. {_SAVE_AS}") from None
    if "\0" in text:
        raise DeckError(f"The file is not text. {_SAVE_AS}")
    text = re.sub(r"\r{1,2}\n|\r", "\n", text).replace("\ufeff", "").removesuffix("\x1a")
    if not text.strip():
        raise DeckError("The file is empty.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows itself by the zero half of each Latin letter.
    if data[1::2].count(0) > len(data) // 4:
        return "utf-16-le"
    if data[::2].count(0) > len(data) // 4:
        return "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return "cp1252"


def _check_format(text: str) -> None:
    for mark in _FORMAT_MARK.finditer(text):
        if int(mark[1]) > FORMAT:
            raise _error(
                text.count("\n", 0, mark.start(1)) + 1,
                f"this is deck format {int(mark[1])}, and this release reads format {FORMAT}. Upgrade Last Call.",
            )


def _records(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    # Strict reading keeps a stray quote from swallowing rows, but would also refuse a space after a closing one.
    text = re.sub(rf'" +(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [_tidy(cell) for cell in cells]
    except csv.Error:
        raise _error(number + 1, 'a quotation mark (") is not closed at the end of its cell.') from None


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = "".join(c for c in unicodedata.normalize("NFKC", cell) if unicodedata.category(c) != "Cf")
    cell = " ".join(cell.split())
    # A leading apostrophe and ="..." are how spreadsheets keep digits as text.
    guarded = re.fullmatch(r"""="(.*)"|'(.*?)'?""", cell)
    return (guarded[1] or guarded[2] or "").strip() if guarded else cell


def _headings(columns: Sequence[CsvColumn]) -> dict[str, str]:
    return {fold(heading): column.name for column in columns for heading in (column.name, *column.aliases)}


def _column_of(cell: str, headings: Mapping[str, str]) -> str | None:
    """The column that a heading names, with or without a unit such as `($)` or `[USD]`."""
    return headings.get(fold(_UNIT.sub("", cell)))


def _find_header(text: str, separators: str, columns: Sequence[CsvColumn]) -> tuple[str, int, list[str]]:
    """The separator under which some row names every required column, with that row."""
    headings = _headings(columns)
    required = [column.name for column in columns if column.required]
    nearest_number, nearest_missing = 0, required
    for separator in separators:
        for number, cells in _records(text, separator, strict=False):
            named = {_column_of(cell, headings) for cell in cells if cell}
            missing = [name for name in required if name not in named]
            if not missing:
                return separator, number, cells
            if len(missing) < len(nearest_missing):
                nearest_number, nearest_missing = number, missing
    if nearest_number:
        lacking = " or ".join(nearest_missing)
        raise _error(nearest_number, f"the header has no {lacking} column. It needs: {', '.join(required)}.")
    raise DeckError(
        f"No row is a header. Unless this is the other game's deck, put one above the cards: {','.join(required)}"
    )


def _column_indexes(number: int, header: Sequence[str], columns: Sequence[CsvColumn]) -> dict[str, int]:
    headings = _headings(columns)
    indexes: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = _column_of(cell, headings)
        if name is None:
            continue
        if name in indexes:
            both = f"{quote(header[indexes[name]])} and {quote(cell)}"
            raise _error(number, f"two columns, {both}, could both be the {name}. Rename or remove one.")
        indexes[name] = index
    return indexes


def _is_blank(cells: Sequence[str]) -> bool:
    """Empty, or only a ruled line or a fence, as around a table pasted from Markdown."""
    return all(_RULED_LINE.fullmatch(cell) for cell in cells)


def _is_comment(cells: Sequence[str]) -> bool:
    """A card's number, such as `#12`, is no comment. Nor is a spreadsheet's `#REF!` beside the rest of a card."""
    if _FORMULA_ERROR.fullmatch(cells[0]) and any(cells[1:]):
        return False
    return re.match(r"#(?! ?[0-9])", cells[0]) is not None


def _is_total(cells: Sequence[str], found: Mapping[str, str]) -> bool:
    """A whole card with "Total" in a column of notes is still a card."""
    label = next(filter(None, cells))
    return fold(label) in _TOTALS and (label in found.values() or not all(found.values()))


def _check_title(number: int, found: Mapping[str, str], header_number: int) -> None:
    """Sorting a whole sheet moves its header in among the cards, and those above must not be lost in silence."""
    if sum(parse_integer(cell) is not None for cell in found.values()) > 1:
        raise _error(number, f"this looks like a card, so the header in row {header_number} must go above it.")


def _check_alignment(
    number: int, cells: Sequence[str], header: Sequence[str], indexes: Iterable[int], separator: str
) -> None:
    """Refuse a row whose cells may have slipped out from under their headings."""
    for index in indexes if separator == "," else ():
        if index + 1 >= len(cells):
            continue
        pair = f"{cells[index]},{cells[index + 1]}"
        split = re.fullmatch(rf"({_CURRENCY} ?)?[0-9]{{1,3}},[0-9]{{3}}(?:\.00?)?(?: ?{_CURRENCY})?", pair)
        if split and (split[1] or len(cells) > len(header) or not any(header[index + 1 : index + 2])):
            raise _error(number, f"the comma in {quote(pair)} splits it into two cells. Remove it or add quotes.")
    for cell in cells[len(header) :]:
        if cell:
            raise _error(number, f"there are more cells than headings, so {quote(cell)} belongs to no column.")
