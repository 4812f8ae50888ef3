"""Textual's own widgets, composed into one of our screens."""

import pytest
from textual.widgets import Input, Label

from tests.support.scenarios import CLIENTS, depths_sent, failures, log_in
from tests.support.screens import compositor_cells, differ_cells
from tui.pages.profile import ProfilePage
from tui.screens.base import PageScreen
from tui.screens.lookup import SCREENS


class FormScreen(PageScreen):
    CSS = "Label { color: red; } Input { width: 40; }"

    def compose_body(self):
        yield Label("Nothing yet.")
        yield Input(placeholder="Type here")

    def on_input_submitted(self, message):
        self.query_one(Label).update(f"You typed {message.value}, which makes this label longer.")


@pytest.fixture(autouse=True)
def _form_in_the_profiles_place(monkeypatch):
    monkeypatch.setitem(SCREENS, ProfilePage, FormScreen)


async def test_a_label_and_an_input_work_over_ssh_in_each_clients_own_colours(server, caplog):
    for name, (depth, client) in zip(("ada", "lin", "kim", "noa"), CLIENTS.items(), strict=True):
        terminal = await log_in(server, name, **client)
        await terminal.press_and_see("p", "Type here")
        await terminal.sees("Nothing yet")
        y, x = next((y, row.index("Type")) for y, row in enumerate(terminal.text.splitlines()) if "Type" in row)

        # With the focus in the input, q and n are letters and no longer the page's hot keys.
        terminal.send(f"\x1b[<0;{x + 1};{y + 1}M")
        await terminal.press_and_see("qnx\x7f!\r", "You typed qn!, which makes this label longer")

        row = next(y for y, row in enumerate(terminal.text.splitlines()) if "You typed" in row)
        red = terminal.screen.buffer[row][terminal.text.splitlines()[row].index("You")].fg
        assert red == {"true": "ff0000", "256": "ff0000", "16": "red", "none": "default"}[depth]
        assert depths_sent(terminal) == {depth}
        await terminal.press_and_see("\x1b", "Quick match")
    assert failures(caplog) == []


async def test_the_compositor_and_the_differ_give_the_same_cells_for_stock_widgets(harness):
    ada = (await harness.regular("ada")).press("p").click("Type here").type("渡辺 x")

    assert "渡辺 x" in ada.text()
    assert compositor_cells(ada) == differ_cells(ada)
