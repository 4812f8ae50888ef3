"""The panels as Textual itself sees them, under its pilot."""

from types import SimpleNamespace

from tests.tui.pages.club import Club
from tui.screen.app import LastCallApp
from tui.screen.frames import Frames
from tui.screen.panel import Panel


async def test_a_panel_sits_in_its_place_and_refreshes_only_the_lines_that_changed(tmp_path, monkeypatch):
    club, refreshed = Club(tmp_path), []
    ada = await club.regular("ada")
    terminal = SimpleNamespace(congested=False, send_frame=lambda *_, **__: None, failed=refreshed.append)
    async with LastCallApp(ada.usher, terminal, Frames()).run_test(size=(80, 24)) as pilot:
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
    await club.close()
