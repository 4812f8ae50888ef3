"""Graphemes in cells."""

from tui.render import theme
from tui.render.diff import written
from tui.render.rows import row_of
from tui.render.terminal_caps import TerminalCaps


def row(text, width, **caps):
    return row_of(((text, theme.TEXT),), width, TerminalCaps(**caps))


def test_a_vowel_sign_has_a_cell_and_is_written_together_with_its_letter():
    assert row("राहुल|", 5).cells == ("रा", "", "हु", "ल", "|")
    assert written(row("ကျော်|", 5))[1] == "\x1b[4Xကျော်\x1b[5G|"


def test_a_grapheme_that_the_edge_would_cut_is_left_out_whole():
    assert row("aကျော်", 4).cells == ("a", " ", " ", " ")


def test_a_joiner_stays_with_its_letter_and_a_direction_override_is_never_sent():
    assert row("ی\u200cخ\u202e", 3).cells == ("ی\u200c", "خ", "?")


def test_letters_that_a_terminal_draws_wide_take_their_room_from_the_padding():
    assert row("│да   │", 7, ascii=True, wide_ambiguous=True).cells == ("|", "д", "", "а", "", " ", "|")
