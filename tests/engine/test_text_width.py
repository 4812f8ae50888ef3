import unicodedata

import pytest
from rich.cells import get_character_cell_size

from engine.text_width import char_width, is_spacing_mark, width_of


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("", 0),
        ("ada", 3),
        ("さくら", 6),
        ("e\u0301", 1),
        ("🎲", 2),
        ("👍🏽", 2),
        ("🇳🇿", 2),
        ("─█", 2),
        ("राहुल", 4),
        ("🩷", 2),
    ],
)
def test_text_is_measured_in_cells(text, cells):
    assert width_of(text) == cells


def test_every_character_is_as_wide_as_textual_lays_it_out_but_for_spacing_marks():
    assigned = (char for char in map(chr, range(0x32000)) if unicodedata.category(char) not in ("Cn", "Co", "Cs"))
    assert [
        char for char in assigned if char_width(char) != (is_spacing_mark(char) or get_character_cell_size(char))
    ] == []
