import re

import pytest

from server.terminal.notifications import notification

TEXTS = ["4;1;50", "9;C:\\", "a\x07b\x1b\\c\x9cd\x18\x1a", "\x1b]52;c;AAAA\x07", "Ü 한✓", "a\r\nb\0", "x" * 5000]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(("style", "start"), [("osc9", b"9;Last Call: "), ("osc777", b"777;notify;Last Call;")])
def test_no_text_ends_the_sequence_or_begins_another_field(style, start, text):
    sent = notification(style, text, term="xterm", ascii_only=False)
    assert re.fullmatch(rb"\x1b\]" + start + rb"[^\x00-\x1f\x7f\x9c;]{1,200}\x07", sent)


def test_a_name_keeps_its_letters_where_the_terminal_reads_them():
    assert notification("osc9", "Zoë", term="xterm", ascii_only=False) == "\x1b]9;Last Call: Zoë\x07".encode()
    assert notification("osc9", "Zoë", term="xterm", ascii_only=True) == b"\x1b]9;Last Call: Zo?\x07"


def test_tmux_is_asked_to_pass_it_on():
    sent = notification("osc9", "Hi", term="tmux-256color", ascii_only=False)
    assert sent == b"\x1bPtmux;\x1b\x1b]9;Last Call: Hi\x07\x1b\\"
