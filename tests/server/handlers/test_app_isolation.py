"""Textual takes the process for its own. Here hundreds of apps share it."""

import asyncio
import gc
import sys
import weakref

import pytest
from textual.app import App, SuspendNotSupported

from server.handlers.tui import TuiHandler, running_apps
from tests.support.scenarios import chat_in, log_in, navigator_of
from tests.support.ssh_client import new_key, until
from tui.app import LastCallApp
from tui.navigator import Navigator


@pytest.fixture
def made(monkeypatch):
    """Weak references to each connection's largest parts, as they are made."""
    made = []

    def watch(kind):
        build = kind.__init__

        def built(self, *arguments, **options):
            made.append(weakref.ref(self))
            build(self, *arguments, **options)

        monkeypatch.setattr(kind, "__init__", built)

    for kind in (TuiHandler, Navigator, LastCallApp):
        watch(kind)
    return made


async def test_overlapping_apps_leave_the_servers_output_alone(server, capsys):
    streams = sys.stdout, sys.stderr
    ada, lin = await log_in(server, "ada"), await log_in(server, "lin")
    assert (sys.stdout, sys.stderr) == streams
    print("to the log", file=sys.stderr)
    for terminal in (ada, lin):
        terminal.send("\x03")
        await terminal.ends()
    await until(lambda: not running_apps)

    assert (sys.stdout, sys.stderr) == streams
    assert capsys.readouterr() == ("", "to the log\n")


async def test_an_app_does_not_make_the_loops_tasks_eager(server):
    await log_in(server, "ada")
    started = []

    async def start():
        started.append(True)

    task = asyncio.create_task(start())
    assert (started, asyncio.get_running_loop().get_task_factory()) == ([], None)
    await task


@pytest.mark.parametrize("quits", [True, False], ids=["quitting", "closing the window"])
@pytest.mark.parametrize("command", [None, "play chance", "play stand", "learn chance", "learn stand"])
async def test_a_closed_app_is_freed_without_the_garbage_collector_while_a_later_one_runs(server, made, command, quits):
    gc.disable()
    try:
        ada = await log_in(server, "ada", command, key=new_key())
        await ada.sees("Enter")
        hers = made[:]
        await log_in(server, "lin")
        ada.send("\x03") if quits else ada.drop()

        assert len(hers) == 3
        await until(lambda: not any(part() for part in hers))
    finally:
        gc.enable()


async def test_an_app_whose_client_goes_before_the_first_frame_is_freed(server, made):
    tasks = len(asyncio.all_tasks())
    gc.disable()
    try:
        for _ in range(5):
            (await server.open_terminal()).drop()
        assert len(made) == 15
        await until(lambda: not any(part() for part in made) and len(asyncio.all_tasks()) <= tasks)
    finally:
        gc.enable()
    assert (len(server.lobby.sessions), len(server.lobby.people)) == (0, 0)


async def test_no_key_reaches_the_palette_or_any_other_action_of_textuals(server, made, monkeypatch):
    actions = []

    run_action = App.run_action

    async def run_and_note(self, action, namespace):
        actions.append(type(namespace).__module__.partition(".")[0])
        assert getattr(namespace, f"action_{action.partition('(')[0]}").__module__.startswith("tui.")
        return await run_action(self, action, namespace)

    ada = await log_in(server, "ada")
    monkeypatch.setattr(App, "run_action", run_and_note)
    controls = [chr(code) for code in range(0x20) if chr(code) not in "\x03\r\n\x1b"]
    functions = [*(f"\x1bO{letter}" for letter in "PQRS"), *(f"\x1b[{number}~" for number in range(11, 25))]
    ada.send("".join([*controls, *functions]))
    await ada.chat("still here")
    await until(lambda: chat_in(server) == ["still here"])

    assert set(actions) == {"tui"}
    assert len(made[-1]().screen_stack) == 1
    assert navigator_of(server, "ada").page is navigator_of(server, "ada").base


async def test_an_app_cannot_save_a_screenshot_open_a_link_or_suspend_the_server(server, made, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda *link, **_: opened.append(link))
    await log_in(server, "ada")
    app = made[-1]()

    with pytest.raises(PermissionError):
        app.save_screenshot("screen.svg", str(tmp_path))
    with pytest.raises(PermissionError):
        app.open_url("about:blank")
    with pytest.raises(SuspendNotSupported):
        app.suspend()
    assert (opened, list(tmp_path.glob("*.svg"))) == ([], [])
