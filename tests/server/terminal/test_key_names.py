"""The same keys in each terminal's encoding, and sequences that never fall apart."""

import pytest

from server.terminal.input_parser import CursorReport, InputParser, Key

P = Key("p", "p")
SPELLINGS = {
    Key("ctrl+w"): ["\x17", "\x1b\x7f", "\x1b\x08", "\x1b[127;3u", "\x1b[127;5u", "\x1b[27;3;127~", "\x1b[119;5u"],
    Key("ctrl+left"): ["\x1b[1;5D", "\x1b[1;3D", "\x1bb", "\x1bOd", "\x1bO5D", "\x1bO1;5D", "\x1b\x1b[D", "\x1b\x1bOD"],
    Key("ctrl+right"): ["\x1b[1;5C", "\x1b[1;9C", "\x1bf", "\x1bOc", "\x1b[102;3u"],
    Key("ctrl+delete"): ["\x1b[3;5~", "\x1bd", "\x1b[3^", "\x1b\x1b[3~"],
    Key("ctrl+k"): ["\x0b", "\x1b[107;5u", "\x1b[27;5;107~", "\x1b[107;133u"],
    Key("ctrl+c"): ["\x1b[99;5u", "\x1b[27;5;99~"],
    Key("left"): ["\x1b[d", "\x1b[1;2D", "\x1b[1;129D", "\x9bD", "\x1b[57417u"],
    Key("home"): ["\x1b[7$", "\x1b[7^", "\x1bOH"],
    Key("enter"): ["\x1b[13u", "\x1b[13;2u", "\x1b[27;2;13~", "\x1b[57414u"],
    Key("escape"): ["\x1b[27u", "\x1b[91;5u"],
    Key("shift+tab"): ["\x1b[9;2u"],
    Key("A", "A"): ["\x1b[97;2u", "\x1b[97:65;2u", "\x1b[97;2;65u", "\x1b[27;2;65~"],
    Key("5", "5"): ["\x1bOu", "\x1b[57404u"],
    Key("space", " "): ["\u00a0", "\u3000", "\u202f"],
    Key("🩷", "🩷"): ["🩷"],
    CursorReport(2, 5): ["\x1b[2;5R"],
}
MEANINGLESS = [
    *("\x1b\r", "\x1b\t", "\x1b\x01", "\x1bé", "\x1bй", "\x1b🎲", "\x1b ", "\x1b(B", "\x1b[[E", "\x1b\x1b[[A"),
    *("\x1b[23$", "\x1b[11^", "\x1b[24@", "\x1bO2P", "\x1b[1;5R", "\x1b[G", "\x1b[?2026;2$y", "\x1b\x1b[15~"),
    *("\x1b[112;1:3u", "\x1b[112;3u", "\x1b[112;9u", "\x1b[57441;2u", "\x1b[55296u", "\x1b[32;10;10M", "\x1b_Gi\x1b\\"),
]
CASES = [(sent, [key]) for key, all_sent in SPELLINGS.items() for sent in all_sent] + [(one, []) for one in MEANINGLESS]


@pytest.mark.parametrize(("sent", "keys"), CASES)
def test_a_sequence_is_one_key_or_none_wherever_it_is_split(sent, keys):
    data = f"{sent}p".encode()
    for at in range(len(data)):
        parser = InputParser(64)
        assert parser.feed(data[:at]) + parser.feed(data[at:]) == [*keys, P]


@pytest.mark.parametrize("letter", [chr(code) for code in range(0x20, 0x7F)])
def test_alt_with_any_key_types_nothing_and_swallows_nothing(letter):
    parser = InputParser(64)
    found = parser.feed(f"\x1b{letter}".encode())
    if parser.timeout:
        assert parser.timeout < 0.1
        found += parser.time_out()
    assert not any(key.character or key.name == "escape" for key in found)
    assert parser.feed(b"p") == [P]


@pytest.mark.parametrize("sent", [b"\x1b[1;5D", b"\x1b[3~", b"\x1bOP", b"\x1b[[A", b"\x1b[<0;5;5M", b"\x1b[112;3u"])
def test_the_end_of_a_sequence_is_never_typed_however_late_it_comes(sent):
    for at in range(1, len(sent)):
        parser = InputParser(64)
        found = parser.feed(sent[:at]) + parser.time_out() + parser.feed(sent[at:])
        assert not any(isinstance(one, Key) and one.character for one in found)


def test_escape_twice_is_two_escapes():
    parser = InputParser(64)
    assert parser.feed(b"\x1b\x1b") + parser.time_out() == [Key("escape")] * 2
