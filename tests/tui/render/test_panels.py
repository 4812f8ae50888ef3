"""The panels as Textual itself sees them, under its pilot."""

from types import SimpleNamespace

from tests.support.ui import UiHarness
from tui.app import LastCallApp
from tui.render.scheduler import FrameScheduler
from tui.widgets.panel import Panel


async def test_a_panel_sits_in_its_place_and_refreshes_only_the_lines_that_changed(tmp_path, monkeypatch):
    harness, refreshed = UiHarness(tmp_path), []
    ada = await harness.regular("ada")
    terminal = SimpleNamespace(congested=False, send_frame=lambda *_, **__: None, failed=refreshed.append)
    async with LastCallApp(ada.navigator, terminal, FrameScheduler()).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await pilot.pause()
        menu = pilot.app.stage.panel("menu-0")
        assert tuple(menu.region) == menu.drawing.box
        assert "▸" in menu.render_line(1).text
        monkeypatch.setattr(Panel, "refresh", lambda panel, *regions, **_: refreshed.append((panel, regions)))

        await pilot.press("down")
        await pilot.pause()

        assert "▸" in menu.render_line(2).text
        lines = {panel.drawing.pane.name: [region.y for region in regions] for panel, regions in refreshed}
        assert lines == {"menu-0": [1, 2], "hint": [0]}
        monkeypatch.undo()
    await harness.close()
