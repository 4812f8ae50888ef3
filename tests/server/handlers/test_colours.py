"""What a client is sent follows from its own terminal, and from nothing else."""

import asyncio

import pytest

from tests.support.scenarios import CLIENTS, depths_sent, first_frame, log_in
from tests.support.ssh_client import open_terminal, server_process


@pytest.mark.parametrize(
    ("order", "environment"),
    [
        (["true", "256", "16", "none"], {"NO_COLOR": "1"}),
        (["none", "16", "256", "true"], {"TERM": "dumb", "COLORTERM": "truecolor", "COLUMNS": "40", "LINES": "10"}),
    ],
    ids=["as under systemd, with no TERM", "with a terminal of its own"],
)
async def test_each_client_at_a_table_gets_its_own_colours_whoever_came_first_and_whatever_the_server_has(
    order, environment, tmp_path, monkeypatch
):
    for name in ("TERM", "COLORTERM", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    # A process of its own, so that the first client really is the first to fill every cache.
    async with server_process(tmp_path) as (_, port):
        terminals = [await open_terminal(port, "play chance", name="ada", **CLIENTS[order[0]])]
        await terminals[0].sees(r"\$\d")
        terminals += [await open_terminal(port, "watch", name="kim", **CLIENTS[depth]) for depth in order[1:]]
        await asyncio.gather(*(terminal.sees(r"\$\d") for terminal in terminals))
        for terminal in terminals:
            await terminal.wait(lambda terminal=terminal: terminal.text.split("\n")[23], "the last row")
            terminal.drop()

    assert [depths_sent(terminal) for terminal in terminals] == [{depth} for depth in order]


@pytest.mark.parametrize("command", [None, "play chance", "play stand"])
@pytest.mark.parametrize("term", ["xterm", "linux"])
async def test_putty_and_the_linux_console_get_sixteen_colours_and_plain_characters(server, term, command):
    ada = await log_in(server, "ada", command, term=term)
    await ada.wait(lambda: depths_sent(ada) != {"none"}, "a colour")
    await ada.sees("Enter")

    assert depths_sent(ada) == {"16"}
    assert ada.raw.isascii()


async def test_a_terminal_that_is_not_known_gets_256_colours(server):
    assert depths_sent(await first_frame(await server.open_terminal(term="something-new"))) == {"256"}
