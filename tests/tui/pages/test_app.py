"""The pages inside the real Textual app, driven by its pilot."""

import asyncio
from contextlib import asynccontextmanager
from contextvars import Context
from functools import partial

import pyte
import pytest
from textual import events

from server.terminal.driver import ChannelDriver, Display
from tests.support.leaks import no_leaks
from tests.support.scenarios import log_in
from tests.support.store_builders import until
from tests.support.ui import old_record
from tui.app import LastCallApp
from tui.render.scheduler import FrameScheduler


class FakeTerminal:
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

    def send_together(self, sends):
        sends()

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
    terminal = FakeTerminal()
    async with LastCallApp(member.navigator, terminal, FrameScheduler()).run_test(size=(80, 24)) as pilot:
        await terminal.shows("LAST")
        yield pilot, terminal


async def test_keys_lead_from_the_welcome_to_a_table_with_a_bell_and_a_title(harness):
    async with on_screen(await harness.arrives("ada")) as (pilot, terminal):
        await pilot.press("Z", "o", "enter")
        await terminal.shows("Play Last Chance")
        assert (terminal.title, terminal.bells) == ("Last Call", 0)
        await pilot.press("enter")
        await harness.settle()
        await terminal.shows("Zo (you)")
        assert (terminal.title, terminal.bells) == ("Your turn! Last Call", 1)


async def test_a_click_opens_the_settings_and_another_switches_the_mouse_off(harness):
    async with on_screen(await harness.regular("ada")) as (pilot, terminal):
        assert terminal.mouse
        for words, then in (("Settings", "Bell on my turn"), ("Mouse", "Mouse")):
            x, y = terminal.find(words)
            pilot.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await terminal.shows(then)
        await until(lambda: not terminal.mouse)


async def test_a_small_window_says_so_takes_no_keys_and_recovers(harness):
    ada = await harness.regular("ada")
    async with on_screen(ada) as (pilot, terminal):
        await pilot.resize_terminal(70, 17)
        await terminal.shows("too small")
        await pilot.press("q")
        await pilot.resize_terminal(80, 24)
        await terminal.shows("Quick match")
        assert not ada.farewells


async def test_ctrl_c_quits_even_in_the_middle_of_typing_and_says_how_to_come_back(harness):
    ada = await harness.regular("ada", "play chance")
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
async def test_no_timer_runs_behind_a_screen_where_nothing_moves(open_harness, keys, words):
    harness = open_harness(pace=1)
    ada = await harness.regular("ada")
    await harness.remembers(old_record("chance"), ada)
    await ada.does(*keys)
    await harness.settle(60)
    async with on_screen(ada) as (_, terminal):
        await terminal.shows(words)
        assert harness.clock.running == 0


async def test_a_receipt_waits_for_the_keys_that_came_before_it_and_for_nothing_else(harness):
    async with on_screen(await harness.regular("ada")) as (pilot, _):
        app, highlights = pilot.app, []
        app.after_input(lambda: highlights.append(app.cursor.index))
        assert highlights == [0]

        app.post_input(events.Key("down", None))
        app.after_input(lambda: highlights.append(app.cursor.index))

        await until(lambda: len(highlights) == 2)
        assert highlights == [0, 1]


async def test_a_key_redraws_only_the_panels_whose_slice_has_changed(harness):
    ada = await harness.regular("ada", "play chance")
    before = {panel: panel.block for panel in ada.panels()}

    ada.press("right")

    redrawn = {type(panel).__name__ for panel in ada.panels() if panel.block is not before[panel]}
    assert redrawn - {"FooterPanel"} == {"PromptPanel", "HintPanel"}


async def test_keys_typed_in_one_burst_each_reach_the_screen_that_the_one_before_opens(server):
    ada = await log_in(server, "ada")

    await ada.press_and_see("o\r\x15Lin\x05\r", "You are Lin from now on")


async def test_a_screen_is_kept_from_one_match_to_the_next(harness):
    ada = await harness.regular("ada", "play chance")
    screen = ada.paint().app.screen
    await ada.enters_until("Game over")

    assert "card 1 of" in await ada.does("r")
    assert ada.app.screen is screen


async def test_a_connection_that_drops_at_any_step_of_a_change_of_screen_leaves_no_cycle(harness):
    ada = await harness.regular("ada")
    ada.close()

    async def drop_after(steps):
        app = LastCallApp(ada.navigator, FakeTerminal(), FrameScheduler(), partial(ChannelDriver, Display(len)))
        running = asyncio.create_task(app.run_shared((80, 24)), context=Context())
        while not app._is_mounted:
            await asyncio.sleep(0)
        app.post_message(events.Key("o", "o"))
        for _ in range(steps):
            await asyncio.sleep(0)
        app.stop_painting()
        app.exit()
        await running
        app.break_cycles()
        ada.navigator.back()
        await harness.settle()

    with no_leaks():
        for steps in range(16):
            await drop_after(steps)
