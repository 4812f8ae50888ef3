"""A bug that one connection meets ends that connection, and no other."""

import re

import pytest

from server.handlers.channel import INTERNAL_ERROR
from tests.support.scenarios import exit_message, host_table, log_in, navigator_of, start_match
from tests.support.ssh_client import until


def explode(*_, **__):
    secret = "a local variable"
    raise RuntimeError(f"the bug, at {__file__}, {len(secret)}")


def assert_told_plainly(terminal, caplog):
    assert "went wrong" in exit_message(terminal).split("\n")[0]
    for leak in ("Traceback", "RuntimeError", "the bug", ".py"):
        assert leak not in terminal.raw + terminal.errors
    (line,) = [line for line in caplog.messages if "the bug" in line]
    assert re.search("traceback=.*test_crashes", line) and "a local variable" not in line


@pytest.mark.parametrize("step", ["interrupt", "heading", "update"], ids=["in a key", "in a frame", "in a new view"])
async def test_a_crash_gives_one_plain_line_goes_to_the_log_and_spares_the_table(server, step, caplog):
    ada, table = await host_table(server, "ada")
    lin = await log_in(server, "lin", f"join {table.code}")
    kim = await log_in(server, "kim", f"watch {table.code}")
    await start_match(table)
    await lin.sees("CARD 1 OF")  # A key that beats its question to the screen is refused, and meets no bug.
    await until(lambda: not navigator_of(server, "lin").link._outstanding)

    setattr(navigator_of(server, "lin").page, step, explode)
    lin.send("\x1b[C")
    await ada.chat("anyone there?")

    assert await lin.ends() == 1
    assert_told_plainly(lin, caplog)
    await kim.sees(r"anyone there\?")
    await ada.chat("play on")
    await kim.sees("play on")
    assert table.is_live and table.seats[0].present


async def test_a_crash_on_the_way_in_gives_one_plain_line_and_leaves_nobody_behind(server, monkeypatch, caplog):
    monkeypatch.setattr("server.handlers.router.open_first_page", explode)
    ada = await server.open_terminal()

    assert (await ada.ends(), ada.raw) == (1, INTERNAL_ERROR + "\r\n")
    assert "the bug" in caplog.text
    assert (len(server.lobby.sessions), len(server.lobby.people)) == (0, 0)


async def test_a_crash_while_the_app_starts_gives_one_plain_line(server, monkeypatch, caplog):
    monkeypatch.setattr("tui.navigator.Navigator.attach", explode)
    ada = await server.open_terminal()

    assert await ada.ends() == 1
    assert ada.raw.endswith(INTERNAL_ERROR + "\r\n") and "the bug" not in ada.raw
    assert "the bug" in caplog.text
    await until(lambda: not server.lobby.sessions)
