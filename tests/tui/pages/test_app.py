"""The pages inside the real Textual app, driven by its pilot."""

import asyncio
from contextlib import asynccontextmanager

import pyte
import pytest
from textual import events

from tests.tui.pages.club import old_record
from tui.screen.app import LastCallApp
from tui.screen.frames import Frames


class Glass:
    """A terminal that keeps what it is sent."""

    congested = False

    def __init__(self):
        self.screen = pyte.Screen(80, 24)
        self.frames = self.bells = 0
        self.title = self.mouse = self.clipboard = None
        self._stream = pyte.Stream(self.screen)

    def send_frame(self, text, *, title, bell, mouse):
        self._stream.feed(text)
        self.frames, self.bells, self.title, self.mouse = self.frames + 1, self.bells + bell, title, mouse

    def copy(self, text):
        self.clipboard = text

    def failed(self, error):
        raise error

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def find(self, words):
        return next((line.index(words), y) for y, line in enumerate(self.screen.display) if words in line)

    async def shows(self, words):
        try:
            async with asyncio.timeout(30):
                while words not in self.text:
                    await asyncio.sleep(0.002)
        except TimeoutError:
            raise AssertionError(f"never saw {words!r}:\n{self.text}") from None


@asynccontextmanager
async def on_screen(member):
    glass = Glass()
    async with LastCallApp(member.usher, glass, Frames()).run_test(size=(80, 24)) as pilot:
        await glass.shows("LAST")
        yield pilot, glass


async def test_keys_lead_from_the_welcome_to_a_table_with_a_bell_and_a_title(club):
    async with on_screen(await club.arrives("ada")) as (pilot, glass):
        await pilot.press("Z", "o", "enter")
        await glass.shows("Play Last Chance")
        assert (glass.title, glass.bells) == ("Last Call", 0)
        await pilot.press("enter")
        await club.settle()
        await glass.shows("Zo (you)")
        assert (glass.title, glass.bells) == ("Your turn! Last Call", 1)


async def test_a_click_opens_the_settings_and_another_switches_the_mouse_off(club):
    async with on_screen(await club.regular("ada")) as (pilot, glass):
        assert glass.mouse
        for words, then in (("Settings", "Bell on my turn"), ("Mouse", "◂ off ▸")):
            x, y = glass.find(words)
            pilot.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await glass.shows(then)
        assert not glass.mouse


async def test_a_small_window_says_so_takes_no_keys_and_recovers(club):
    ada = await club.regular("ada")
    async with on_screen(ada) as (pilot, glass):
        await pilot.resize_terminal(70, 20)
        await glass.shows("too small")
        await pilot.press("q")
        await pilot.resize_terminal(80, 24)
        await glass.shows("Quick match")
        assert not ada.farewells


async def test_ctrl_c_quits_even_in_the_middle_of_typing_and_says_how_to_come_back(club):
    ada = await club.regular("ada", "play chance")
    async with on_screen(ada) as (pilot, _):
        await pilot.press("t", "h", "ctrl+c")
        assert "Your seat is kept" in ada.farewells[0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ((), "Quick match"),
        (("n", "enter"), "Invite a friend"),
        (("c",), "Pass"),
        (("l", "s"), "step 1 of"),
        (("h", "enter", "v"), "over the game"),
    ],
)
async def test_no_timer_runs_behind_a_screen_where_nothing_moves(open_club, keys, words):
    club = open_club(pace=1)
    ada = await club.regular("ada")
    await club.remembers(old_record("chance"), ada)
    await ada.does(*keys)
    await club.settle(60)
    async with on_screen(ada) as (_, glass):
        await glass.shows(words)
        assert club.clock.running == 0
