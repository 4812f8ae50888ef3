import doctest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import deck_csv
from engine.deck_csv import CsvColumn
from engine.game import DeckError

COLUMNS = (CsvColumn("faces", ("pattern",)), CsvColumn("rolls", ("roll limit",)), CsvColumn("payoff", ("pays",)))
CLEAN = "faces,rolls,payoff\n11JJJ,3,2600\n12345,4,3000\n"
CARDS = [("11JJJ", 3, 2600), ("12345", 4, 3000)]


def cards(data):
    rows = deck_csv.read(data.encode() if isinstance(data, str) else data, COLUMNS)
    return [(row.text("faces"), row.integer("rolls", 2, 5), row.integer("payoff", 100, 9900)) for row in rows]


def refusal(data):
    with pytest.raises(DeckError) as caught:
        cards(data)
    return str(caught.value)


def test_the_example_in_the_docstring_runs():
    outcome = doctest.testmod(deck_csv)
    assert outcome.attempted and not outcome.failed


def test_a_written_file_is_clean_and_reads_back():
    assert deck_csv.write(("faces", "rolls", "payoff"), CARDS) == CLEAN
    assert cards(CLEAN) == CARDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_ending_reads_the_same(encoding, separator, newline):
    text = "Zoë’s deck\n" + CLEAN.replace("2600", "2\xa0600 €")
    assert cards(text.replace(",", separator).replace("\n", newline).encode(encoding)) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CLEAN.replace(",", ";"),
        '\ufeff"sep=,"\r\n' + CLEAN,
        "# lastcall deck format 1\n" + CLEAN,
        "My deck, typed in May;\n,,\nfaces\n" + CLEAN,
        " PATTERN , Roll_Limit ,Pays ($)\n 11JJJ , 3 , 2600\n12345,4,3000",
        "payoff [USD],faces,rolls\n2600,11JJJ,3\n3000,12345,4\n",
        ",faces,,rolls,payoff,,\n,11JJJ,,3,2600,,\n,,,,,,\n\n,12345,,4,3000,,,,\n",
        'no,faces,rolls,payoff,note\n#1,11JJJ,3,2600,"torn,\ntaped"\n#2,12345,4,3000\n',
        'faces,rolls,payoff\n"11JJJ" , "3", "$2,600" \n="12345",\'4,3000\n',
        "faces,rolls,payoff\n11JJJ,3E+00,2.6E+03\n12345,4e0,3.00E+03\n",
        "```csv\n" + CLEAN + "```\n",
        "| faces | rolls | payoff |\n|:--|---|--:|\n| 11JJJ | 3 | 2600 |\n| 12345 | 4 | 3000 |\n",
        "Cards,2\n" + CLEAN + "Total:,7,5600\n",
        "note,faces,rolls,payoff\nSum,11JJJ,3,2600\n#REF!,12345,4,3000\nTOTAL,,7,5600\n",
        "#todo!\n" + CLEAN + "#####\n",
        "カード、一覧\n".encode("shift_jis") + CLEAN.encode(),
        "faces,payoff,rolls,id\n11JJJ,2600,3,101\n12345,3000,4,102\n",
        "faces,rolls,payoff\n11JJJ\u200b,3,２６００\n# the rest, from the box\nfaces,rolls,payoff\n12345,4,3000\n\x1a",
    ],
)
def test_an_untidy_file_reads_like_a_clean_one(text):
    assert cards(text) == CARDS


@pytest.mark.parametrize(
    "text", ["2600", "$2,600", "2.600", "2 600", "2'600", "2600.00", "2600,0", "$ 2,600.00", "2.600,00 €", "USD 2600"]
)
def test_a_whole_number_may_be_written_in_many_ways(text):
    assert deck_csv.parse_integer(text) == 2600
    assert deck_csv.parse_integer(text.replace("2", "3").replace("6", "0")) == 3000


@pytest.mark.parametrize(
    "text", ["", "2.6", "2600.50", "26,00,0", "2,600,00", "2.6k", "two", "2 6", "2.65E+1", "1E99", "9" * 5000]
)
def test_fractions_and_words_are_not_whole_numbers(text):
    assert deck_csv.parse_integer(text) is None


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'sep=,\nTitle\n\nfaces,rolls,payoff,note\n11JJJ,3,2600,"two\nlines"\n\n12345,4,3000\n'
    assert [row.number for row in deck_csv.read(text.encode(), COLUMNS)] == [4, 6]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN + "11122,3,$2,600\n", 'Row 4: the comma in "$2,600" splits'),
        ("faces,rolls,payoff,note\n11122,3,$2,600\n", 'Row 2: the comma in "$2,600" splits'),
        ("faces,rolls,payoff,,\n11122,3,2,600,\n", 'Row 2: the comma in "2,600" splits'),
        ("payoff,rolls,faces\n2,600,3,11122\n", 'Row 2: the comma in "2,600" splits'),
        (CLEAN + "11122,3,2600,4\n", "Row 4: there are more cells than headings"),
        ("faces,rolls,payoff,Pays\n11122,3,2600,2700\n", 'Row 1: two columns, "payoff" and "Pays"'),
        ("Deck\nfaces;rolls\n11122;3\n", "Row 2: the header has no payoff column"),
        ("11122,3,2600\nfaces,rolls,payoff\nJJJJJ,5,2800\n", "Row 1: this looks like a card, so the header in row 2"),
        ("payoff,rolls,faces\n2600,3,11122\n#N/A,4,12345\n", 'Row 3: payoff must be a whole number, not "#N/A"'),
        ("payoff,rolls,faces\n2600,3,11122\n#DIV/0!,4,12345\n", "Row 3: payoff must be a whole number"),
        ("11122,3,2600\n", "No row is a header"),
        ("faces,rolls,payoff\n,,\n", "Row 1: there are no cards"),
        ('faces,rolls,payoff,note\n11122,3,2600,"torn\n12345,4,3000\n', "Row 2: a quotation mark"),
        (CLEAN + "11122,3\n", "Row 4: the payoff cell is empty"),
        (CLEAN + "11122,2.5,2600\n", 'Row 4: rolls must be a whole number, not "2.5"'),
        (CLEAN + "11122,3.000,2600\n", 'not "3.000", which reads as 3000'),
        (CLEAN + "11122,3,-2600\n", "Row 4: payoff must be from 100 to 9,900"),
        ("Mine\n# Lastcall deck format 2,,\nother,columns\n", "Row 2: this is deck format 2"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (bytes(range(256)), "not text"),
        (bytes(64), "not text"),
        (CLEAN.encode("utf-16")[:-1], "damaged"),
    ],
)
def test_an_ambiguous_or_foreign_file_is_refused_with_the_cause(data, message):
    assert message in refusal(data)


def test_the_size_limit_is_exact_and_stated():
    assert cards(CLEAN.ljust(deck_csv.MAX_BYTES)) == CARDS
    assert "128 KiB" in refusal(CLEAN.ljust(deck_csv.MAX_BYTES + 1))


def test_a_message_never_carries_control_characters_or_a_whole_long_cell():
    message = refusal(CLEAN + "11122,3,\x1b[2J\x07\x9b" + "x" * 500)
    assert message.isprintable() and len(message) < 120


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.integers(0, len(CLEAN)), st.binary(max_size=8) | st.text("\",;\t\r\n$#=' 0").map(str.encode))
def test_a_damaged_file_is_read_or_refused_in_one_printable_line(place, damage):
    try:
        cards(CLEAN.encode()[:place] + damage + CLEAN.encode()[place:])
    except DeckError as error:
        assert str(error).isprintable()
