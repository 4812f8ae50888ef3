"""Bytes into keys."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.terminal.input_parser import MOST_PER_READ, Click, InputParser, Key, Paste, Wheel
from tests.support.random_input import reads

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

ENTER, ESCAPE, UP, INTERRUPT = Key("enter"), Key("escape"), Key("up"), Key("ctrl+c")
KEYS = {
    b"a": Key("a", "a"),
    b" ": Key("space", " "),
    "é".encode(): Key("é", "é"),
    "🎲".encode(): Key("🎲", "🎲"),
    b"\r": ENTER,
    b"\r\n": ENTER,
    b"\x1bOM": ENTER,
    b"\t": Key("tab"),
    b"\x1b[Z": Key("shift+tab"),
    b"\x7f": Key("backspace"),
    b"\x08": Key("backspace"),
    b"\x15": Key("ctrl+u"),
    b"\x1b[A": UP,
    b"\x1bOA": UP,
    b"\x1b[1;5A": UP,
    b"\x1b[1~": Key("home"),
    b"\x1b[F": Key("end"),
    b"\x1b[3~": Key("delete"),
    b"\x1b[6~": Key("pagedown"),
    b"\x1b[<0;120;40M": Click(119, 39),
    b"\x1b[M !#": Click(0, 2),
    b"\x1b[<65;1;1M": Wheel(down=True),
    b"\x1b[200~q\r\x1b[A\x1b[201~": Paste("q\r\x1b[A"),
}
NOTHING = [b"\x1b[<0;5;5m", b"\x1b[<2;5;5M", b"\x1b[15~", b"\x1bOP", b"\x1b[[A", b"\x1bq", b"\x1b[99999999u"]
NOTHING += [b"\x1b]11;rgb:0/0/0\x07", b"\x1bP>|term\x1b\\", b"\x1b[?62;c"]


def read(*pieces, paste_limit=64):
    keyboard = InputParser(paste_limit)
    return [found for piece in pieces for found in keyboard.feed(piece)]


@pytest.mark.parametrize("sent", KEYS)
def test_each_sequence_is_its_key(sent):
    assert read(sent) == [KEYS[sent]]


@pytest.mark.parametrize("sent", NOTHING)
def test_a_sequence_that_no_screen_uses_is_dropped_whole(sent):
    assert read(sent + b"a") == [Key("a", "a")]


@seeded
@given(st.lists(st.sampled_from([*KEYS, *NOTHING]), max_size=12))
def test_keys_that_come_a_byte_at_a_time_are_the_same_keys(sent):
    bytewise = [bytes([byte]) for byte in b"".join(sent)]
    assert read(*bytewise) == [KEYS[one] for one in sent if one in KEYS]


@pytest.mark.parametrize("pieces", [[b"\r\x00"], [b"\r", b"\x00"], [b"\r", b"\n"], [b"\n"]])
def test_every_spelling_of_enter_is_one_enter(pieces):
    assert read(*pieces) == [ENTER]


def test_escape_waits_to_see_whether_it_begins_a_sequence():
    keyboard = InputParser(64)
    assert keyboard.feed(b"\x1b") == [] and keyboard.timeout < 0.1
    assert keyboard.time_out() == [ESCAPE] and keyboard.timeout is None


def test_the_rest_of_an_arrow_that_comes_late_is_not_taken_for_letters():
    keyboard = InputParser(64)
    keyboard.feed(b"\x1b")
    keyboard.time_out()
    assert keyboard.feed(b"[A") == [Key("not_escape"), UP]


def test_a_paste_is_cut_between_characters():
    assert read(b"\x1b[200~", "é".encode() * 99, b"\x1b[201~", paste_limit=5) == [Paste("éé")]


def test_a_paste_that_never_ends_is_handed_over_after_a_silence():
    keyboard = InputParser(64)
    assert keyboard.feed(b"\x1b[200~hello") == []
    assert keyboard.time_out() == [Paste("hello")]
    assert keyboard.feed(b"\r") == [ENTER]


def test_lines_in_one_read_are_a_paste_but_a_held_key_is_not():
    assert read(b"quit\ryes\r") == [Paste("quit\nyes\n")]
    assert read(b"\r" * 20) == [ENTER] * 20
    assert read(b"a" * 20) == [Key("a", "a")] * 20


@seeded
@given(reads)
def test_any_bytes_give_only_bounded_well_formed_input_and_ctrl_c_still_works(pieces):
    keyboard = InputParser(paste_limit=16)
    for piece in pieces:
        found = keyboard.feed(piece)
        assert len(found) <= MOST_PER_READ
        assert sum(len(held) for held in vars(keyboard).values() if isinstance(held, str)) <= 16 + 33
        for one in found:
            match one:
                case Paste(text):
                    assert len(text.encode()) <= 16
                case Key(name, character):
                    assert name and (
                        character is None or (len(character) == 1 and unicodedata.category(character) != "Cc")
                    )
    assert keyboard.feed(b"\x03") == [INTERRUPT]
