"""The main moments as whole pages, with every seat taken and the longest names."""

from functools import cache

import pytest

from engine.chance import Bid, LastChance, NameJoker, NoBet, Pass, Roll, SideBet, SitOut
from tests.support.any_window import SNAPSHOT_SIZES
from tests.support.screens import TableScene, assert_matches_snapshot, table_view
from tests.tui.chance.tables import scripted_match
from tui.render.terminal_caps import TerminalCaps

CASH = (4_300, 26_100, 900, 12_800, 5_000, 47_500)
DICE = "64425 31 2  4"
SCRIPT = (
    *((0, Bid(200)), (1, Bid(500)), (4, SitOut()), (0, Bid(800)), (3, Bid(1_000)), (5, Pass()), "auction"),
    *((0, Bid(1_200)), (1, Pass()), (2, Pass()), (3, Pass()), (5, Pass())),
    *((1, SideBet("no", 1_000)), (2, SideBet("no", 300)), "sealed"),
    *((3, SideBet("yes", 500)), (4, NoBet()), (5, SideBet("yes", 1_000)), (0, Roll()), "joker"),
    *((0, NameJoker(4)), (0, Roll()), "rolling", (0, Roll()), "missed"),
    *((0, Pass()), (5, Bid(12_000)), "outbid", (0, LastChance()), "called"),
    *((1, NoBet()), (2, SideBet("no", 1_000)), (3, SideBet("yes", 200)), (4, NoBet()), (5, SideBet("no", 1_000))),
    *((0, Roll()), "over"),
)


@cache
def moments():
    """For each name in the script, the position before the latest move, the one after, and all earlier events."""
    before = match = scripted_match("16JJJ", cash=CASH, dice=DICE, payoff=3_100)
    found, earlier = {}, ()
    for step in SCRIPT:
        if isinstance(step, str):
            found[step] = before, match, earlier
        else:
            before, earlier, match = match, earlier + match.events, match.play(*step)
    return found


def page(moment, size, seat=0, *, seconds_in=None, caps=None, coach=True):
    before, match, earlier = moments()[moment]
    view = table_view(match, seat, earlier=earlier, coach=coach)
    if seconds_in is None:
        return TableScene(view, size, caps)
    scene = TableScene(table_view(before, seat, earlier=earlier[: -len(before.events)], coach=coach), size).show(view)
    scene.clock.advance(seconds_in)
    return scene


PAGES = {
    "auction": lambda size: page("auction", size),
    "side-bet": lambda size: page("sealed", size, 3),
    "watching": lambda size: page("rolling", size, None, coach=False),
    "joker": lambda size: page("joker", size),
    "missed": lambda size: page("missed", size, seconds_in=2),
    "next-auction": lambda size: page("missed", size),
    "last-chance-asked": lambda size: page("outbid", size).press("l"),
    "last-chance-called": lambda size: page("called", size, 2, seconds_in=1),
    "game-over": lambda size: page("over", size),
    "ascii": lambda size: page("joker", size, caps=TerminalCaps("none", ascii=True)),
}


@pytest.mark.parametrize("size", SNAPSHOT_SIZES, ids=str)
@pytest.mark.parametrize("name", PAGES)
def test_the_page_looks_as_it_did(name, size):
    assert_matches_snapshot(PAGES[name](size).text(), __file__, f"{name}-{size[0]}x{size[1]}")


def test_digits_and_enter_make_a_bid():
    assert page("auction", (80, 24)).type("15").press("enter").sent == [Bid(1_500)]


def test_two_clicks_on_a_die_name_the_joker():
    scene = page("joker", (80, 24)).click("free")
    assert not scene.sent
    assert scene.click("joker──").sent == [NameJoker(2)]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_a_terminal_without_block_glyphs_gets_its_banners_in_ordinary_letters(size):
    assert "W I N N E R" in page("over", size, caps=TerminalCaps("none", ascii=True)).text()
    assert "W I N N E R" not in page("over", size).text()
