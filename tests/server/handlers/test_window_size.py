"""Windows of every size, and clients that do not keep up."""

import re

import pytest

from server.limits import Limits
from tests.support.scenarios import chat_in, failures, first_frame, host_table, log_in
from tests.support.ssh_client import until


def rows_drawn(raw):
    return max(map(int, re.findall(r"\x1b\[(\d+);\d+H", raw)))


def columns_drawn(raw):
    """Of a whole frame, in which each row is written from its first column to its last."""
    rows = re.split(r"\x1b\[\d+;1H", raw.partition("\x1b]2;")[0])[1:]
    return max(len(re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", row)) for row in rows)


@pytest.mark.parametrize(
    ("size", "limits", "expected"),
    [
        ((0, 0), Limits(), (80, 24)),
        ((100, 0), Limits(), (100, 24)),
        ((65535, 65535), Limits(), (240, 80)),
        ((2**32 - 1, 2**32 - 1), Limits(window_width=90, window_height=30), (90, 30)),
    ],
)
async def test_what_is_drawn_is_clamped_and_no_size_means_80_by_24(start_server, size, limits, expected):
    server = await start_server(limits=limits)
    ada = await first_frame(await server.open_terminal(size=size))
    assert (columns_drawn(ada.raw), rows_drawn(ada.raw)) == expected


async def test_a_storm_of_resizes_ends_on_a_whole_screen_of_the_last_size(server):
    _, table = await host_table(server, "ada")
    kim = await log_in(server, "kim", f"watch {table.code}", size=(100, 30))
    lin = await log_in(server, "lin", f"watch {table.code}")
    for size in [(65535, 65535), (0, 0), (1, 1), (79, 200), (300, 2)] * 20:
        lin.channel.change_terminal_size(*size)
    lin.resize(100, 30)

    await until(lambda: lin.text == kim.text)
    assert rows_drawn(lin.raw) <= 80


@pytest.mark.parametrize("size", [(39, 24), (80, 17), (1, 1), (2, 60), (200, 1)])
async def test_a_window_that_is_too_small_takes_no_keys_and_recovers(server, size, caplog):
    ada = await log_in(server, "ada")
    await ada.chat("small")
    await ada.wait(lambda: chat_in(server) and "small" in ada.text and "Say:" not in ada.text)
    ada.resize(*size)
    ada.screen.reset()
    await ada.wait(lambda: ada.text.strip() and "ada" not in ada.text, "the message")
    if size[0] >= 39:
        await ada.sees("40x18")
    ada.send("c")

    ada.resize(80, 24)
    await ada.sees("ada")
    await ada.chat("better")
    await until(lambda: chat_in(server) == ["small", "better"])
    assert (server.lobby.tables, failures(caplog)) == ({}, [])


async def test_a_client_that_stops_reading_costs_a_bounded_amount_and_is_repainted_when_it_reads_on(start_server):
    limits = Limits(unsent_bytes=32768)
    server = await start_server(limits=limits)
    ada, table = await host_table(server, "ada")
    kim = await log_in(server, "kim", f"watch {table.code}")
    lin = await log_in(server, "lin", f"watch {table.code}", window=4096)
    channel = server.listener.channels[-1]
    lin.channel.pause_reading()

    for number in range(30):
        lin.send("\x0c")  # Asks for a whole frame.
        server.lobby.announce(f"line {number}.")
        await kim.sees(f"line {number}\\.")
    assert channel.congested and channel._unsent() <= limits.unsent_bytes
    assert "line 29" not in lin.text
    await ada.sees("line 29")

    lin.channel.resume_reading()
    await until(lambda: lin.text == kim.text)
    assert len(lin.raw) < limits.unsent_bytes and not lin.closed


async def test_one_key_goes_from_too_small_a_window_to_plain_mode_in_the_same_seat_and_a_word_goes_back(server, caplog):
    ada = await log_in(server, "ada", "play chance")
    await ada.sees("CARD 1")
    (table,) = server.lobby.tables.values()
    ada.resize(38, 17)
    await ada.sees("Press p for plain mode")
    ada.send("p")
    await ada.wait(lambda: "type: screens" in ada.raw)
    assert ada.raw.rindex("\x1b[?1049l") > ada.raw.rindex("\x1b[?1049h")
    ada.send("say still here\r")
    await until(lambda: [entry.text for entry in table.messages.among_players] == ["still here"])

    ada.resize(80, 24)
    await ada.wait(lambda: "would fit" in ada.raw)
    ada.send("screens\r")
    await ada.wait(lambda: all(words in ada.text for words in ("CARD 1", "ada (you)", "<ada> still here")))
    assert ada.raw.rindex("\x1b[?1049h") > ada.raw.rindex("\x1b[?1049l")
    assert (list(server.lobby.tables.values()), failures(caplog)) == ([table], [])
