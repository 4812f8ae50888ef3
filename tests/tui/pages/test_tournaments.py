import pytest

from engine.game import Refused
from engine.lobby.tournaments.views import TournamentPlan
from tests.support.lobby import FakeViewer
from tests.support.ui import code_in
from tui.pages.start_time import read_start_time
from tui.pages.tournament import TournamentPage

NOON = 1_799_928_000
"""14 January 2027, 12:00 UTC."""


def others(harness, code, *names):
    viewers = [FakeViewer() for _ in names]
    for name, viewer in zip(names, viewers, strict=True):
        viewer.session = harness.lobby.enter(harness.lobby.people.with_key(name, name), viewer, key=name)
        if code:
            viewer.join(code)
    return viewers


async def play_out(harness, viewers, sessions, until):
    """`sessions` are of people at a screen, whose defaults are sent for them."""
    while not until():
        for viewer in viewers:
            if viewer.view and viewer.view.prompt:
                viewer.answer()
        for navigator in sessions:
            if navigator.base.awaits_answer:
                navigator.base.send(navigator.base.table.prompt.default)
        await harness.settle(0.5)
        assert harness.clock.now() < 3000


async def test_a_tournament_is_made_played_and_kept_from_the_screens(harness):
    ada = await harness.regular("ada")
    await ada.does("u", "n")
    await ada.move_to("Rounds").does("left", "left")
    await ada.move_to("Entry").does("right")
    text = await ada.does("m", "enter")
    assert "private tournament" in text
    rivals = others(harness, code_in(text), "bob", "cyd")
    await harness.settle(1)
    assert "3 entered" in ada.text()
    assert "tournament round 1" in await ada.does("s")
    await play_out(harness, rivals, [ada.navigator], lambda: rivals[0].view.result)
    await harness.settle(5)
    assert [choice.label for choice in ada.navigator.page.question().choices] == ["Standings", "Review", "Replay"]
    text = await ada.does("enter")
    assert all(words in text for words in ("finished", "1st", "You came", "bob", "cyd"))
    ada.size = 40, 18
    assert all(words in ada.text() for words in ("1st", "ada", "bob", "cyd", "Lobby", "You came"))
    ada.size = 80, 24
    assert "of 3 at Last Chance" in await ada.does("enter", "p")
    assert "you came" in await ada.does("escape", "u")


async def test_a_guest_enters_watches_and_hears_the_podium_in_plain_mode(harness):
    (olga,) = others(harness, None, "olga")
    olga.tournaments().create(TournamentPlan("chance", 1))
    code = olga.tournament_view.listing.code
    gil, zoe = await harness.listener("gil", f"join {code}", guest=True), await harness.listener("zoe", f"watch {code}")
    assert "1 entered: gil." in zoe.heard()
    rivals = others(harness, code, "bob", "cyd")
    olga.tournaments().start()
    await harness.settle(1)
    assert "Round 1 of 1 begins." in zoe.heard()
    assert "gil" in (await zoe.types("look")).partition("All standings")[2]
    await play_out(harness, rivals, [gil.navigator], lambda: rivals[0].view.result)
    await harness.settle(5)
    assert "The tournament is over. First place:" in zoe.heard()
    heard = await gil.types("standings")
    assert all(words in heard for words in ("The podium:", "1st: ", "You came"))
    assert "opponents" in await gil.types("all standings")


async def test_cancelling_asks_first_and_sends_the_entrants_to_the_lobby(harness):
    ada = await harness.regular("ada")
    (bob,) = others(harness, code_in(await ada.does("u", "n", "m")), "bob")
    await ada.move_to("Cancel").does("enter", "enter")
    assert isinstance(ada.navigator.page, TournamentPage)
    await ada.move_to("Cancel").does("enter", "up", "enter")
    assert bob.lobby_view
    assert "tournament is off" in ada.text()


@pytest.mark.parametrize(
    ("typed", "ahead"),
    [
        ("30m", 1800),
        ("+2h", 7200),
        ("19:30", 7.5 * 3600),
        ("9:30", 21.5 * 3600),
        ("19:30+01:00", 6.5 * 3600),
        ("2027-01-15T07:00-05:00", 24 * 3600),
        ("2027-01-14T13:00Z", 3600),
    ],
)
def test_a_start_time_is_a_delay_a_time_of_day_or_a_date(typed, ahead):
    assert read_start_time(typed, NOON) == NOON + ahead


@pytest.mark.parametrize("typed", ["", "soon", "25:00", "1:", "2027-01-15", "30", "٣m"])
def test_anything_else_is_not_a_start_time(typed):
    with pytest.raises(Refused, match="not a time"):
        read_start_time(typed, NOON)
