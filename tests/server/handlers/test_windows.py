"""Windows of every size, and clients that do not keep up."""

import re

import pytest

from server.limits import Limits
from tests.support.scenarios import arrive, chat_in, drawn, failures, host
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
async def test_what_is_drawn_is_clamped_and_no_size_means_80_by_24(open_room, size, limits, expected):
    room = await open_room(limits=limits)
    ada = await drawn(await room.visit(size=size))
    assert (columns_drawn(ada.raw), rows_drawn(ada.raw)) == expected


async def test_a_storm_of_resizes_ends_on_a_whole_screen_of_the_last_size(room):
    _, table = await host(room, "ada")
    kim = await arrive(room, "kim", f"watch {table.code}", size=(100, 30))
    lin = await arrive(room, "lin", f"watch {table.code}")
    for size in [(65535, 65535), (0, 0), (1, 1), (79, 200), (300, 2)] * 20:
        lin.channel.change_terminal_size(*size)
    lin.resize(100, 30)

    await until(lambda: lin.text == kim.text)
    assert rows_drawn(lin.raw) <= 80


@pytest.mark.parametrize("size", [(79, 24), (80, 23), (1, 1), (2, 60), (200, 1)])
async def test_a_window_that_is_too_small_takes_no_keys_and_recovers(room, size, caplog):
    ada = await arrive(room, "ada")
    await ada.says("small")
    await ada.wait(lambda: chat_in(room) and "small" in ada.text and "Say:" not in ada.text)
    ada.resize(*size)
    ada.screen.reset()
    await ada.wait(lambda: ada.text.strip() and "ada" not in ada.text, "the message")
    if size[0] >= 79:
        await ada.sees("80x24")
    ada.send("c")

    ada.resize(80, 24)
    await ada.sees("ada")
    await ada.says("better")
    await until(lambda: chat_in(room) == ["small", "better"])
    assert (room.lobby.tables, failures(caplog)) == ({}, [])


async def test_a_client_that_stops_reading_costs_a_bounded_amount_and_is_repainted_when_it_reads_on(open_room):
    limits = Limits(unsent_bytes=32768)
    room = await open_room(limits=limits)
    ada, table = await host(room, "ada")
    kim = await arrive(room, "kim", f"watch {table.code}")
    lin = await arrive(room, "lin", f"watch {table.code}", window=4096)
    link = room.listener.links[-1]
    lin.channel.pause_reading()

    for number in range(30):
        lin.send("\x0c")  # Asks for a whole frame.
        room.lobby.announce(f"line {number}.")
        await kim.sees(f"line {number}\\.")
    assert link.congested and link._unsent() <= limits.unsent_bytes
    assert "line 29" not in lin.text
    await ada.sees("line 29")

    lin.channel.resume_reading()
    await until(lambda: lin.text == kim.text)
    assert len(lin.raw) < limits.unsent_bytes and not lin.closed
