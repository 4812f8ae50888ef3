"""The main moments as whole pages, with every seat taken and the longest names."""

import pytest

from tests.support.screens import assert_matches_snapshot
from tests.tui.stand.moments import MOMENTS, SIZES, size_name
from tui.render.terminal_caps import TerminalCaps

AT_EVERY_SIZE = ("arranging", "aiming", "under-fire", "nope-chain", "in-force", "browsing", "game-over")
PAGES = [
    pytest.param(name, size, id=f"{name}-{size_name(size)}")
    for name in MOMENTS
    for size in (SIZES if name in AT_EVERY_SIZE else ((40, 18), (80, 24), (120, 40)))
]


@pytest.mark.parametrize(("name", "size"), PAGES)
def test_the_page_looks_as_it_did(name, size):
    assert_matches_snapshot(MOMENTS[name](size).text(), __file__, f"{name}-{size_name(size)}")


@pytest.mark.parametrize("size", SIZES, ids=size_name)
def test_the_page_looks_as_it_did_in_ascii(size):
    text = MOMENTS["under-fire"](size, TerminalCaps("none", ascii=True)).text()
    assert text.isascii()
    assert_matches_snapshot(text, __file__, f"ascii-{size_name(size)}")
