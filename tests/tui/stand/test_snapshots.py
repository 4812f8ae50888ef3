"""The main moments as whole pages, with every seat taken and the longest names."""

import pytest

from tests.support.screens import assert_matches_snapshot
from tests.tui.stand.moments import MOMENTS
from tui.render.terminal_caps import TerminalCaps

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


@SIZES
@pytest.mark.parametrize("name", MOMENTS)
def test_the_page_looks_as_it_did(name, size):
    assert_matches_snapshot(MOMENTS[name](size).text(), __file__, f"{name}-{size[0]}x{size[1]}")


@SIZES
def test_the_page_looks_as_it_did_in_ascii(size):
    text = MOMENTS["under-fire"](size, TerminalCaps("none", ascii=True)).text()
    assert text.isascii()
    assert_matches_snapshot(text, __file__, f"ascii-{size[0]}x{size[1]}")
