"""What an operator sees: the first line, the log, the metrics, and the limits at work."""

import asyncio
import gc
import re
import signal
import socket
import sqlite3
import subprocess
import sys

import pytest

from server.limits import Limits
from server.ssh.asyncssh_patches import asyncssh
from tests.support.scenarios import (
    ShortWaitClock,
    chat_in,
    exit_message,
    host_table,
    log_in,
    navigator_of,
    session_of,
    start_match,
    write_key_list,
)
from tests.support.ssh_client import TIMEOUT, connect, new_key, open_terminal, run_command, server_process, until


async def test_serve_prints_one_listening_line_and_no_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONWARNINGS", "default")
    async with server_process(tmp_path, "--pace", "instant") as (process, port):
        ada = await open_terminal(port, "play chance")
        await ada.sees("Enter")
        ada.drop()
        process.terminate()
        assert (await process.stdout.read(), await process.wait()) == (b"", 0)

    events = [line.split()[1] for line in (tmp_path / "log").read_text().splitlines()]
    assert events == ["started", "match_started", "stopping"]


async def test_options_and_variables_reach_the_running_server(tmp_path, monkeypatch):
    monkeypatch.setenv("LASTCALL_MAX_CHANNELS", "1")
    async with server_process(tmp_path, "--public-host", "play.example.org", "--public-port", "22") as (_, port):
        ada = await open_terminal(port)
        await ada.wait(lambda: "ssh -t play.example.org rejoin" in ada.raw)
        with pytest.raises(asyncssh.ChannelOpenError, match="as many channels"):
            await ada.connection.run("help")
        ada.drop()


@pytest.mark.parametrize("option", ["--port", "--metrics-port"])
def test_a_port_in_use_is_one_line(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        folders = ["--data-dir", str(tmp_path / "data"), "--keys-dir", str(tmp_path / "keys")]
        command = [sys.executable, "-m", "server", "serve", "--port", "0", *folders, option, port]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=2 * TIMEOUT)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert re.fullmatch(f"lastcall serve: Port {port} is already in use.*\n", ended.stderr)


@pytest.mark.parametrize(
    ("config", "command"),
    [
        ({"public_host": "play.example.org", "public_port": 22}, "ssh -t play.example.org"),
        ({"public_host": "play.example.org", "public_port": 2022}, "ssh -t -p 2022 play.example.org"),
    ],
)
async def test_advice_names_the_public_host_and_port(start_server, config, command):
    server = await start_server(**config)
    assert f"{command} play chance" in (await run_command(server.port, "play chance")).stderr


async def test_the_log_holds_no_live_seed_rejoin_secret_link_code_or_private_code(server, tmp_path, caplog):
    caplog.set_level("INFO", "lastcall")
    write_key_list(tmp_path, "admins", boss := new_key())
    _, table = await host_table(server, "ada", private=True, key=new_key())
    rejoin = re.search(r"rejoin (\w+)", (await log_in(server, "lin", f"join {table.code}")).raw)[1]
    await start_match(table)
    seed, link = table.secret.hex(), server.lobby.people.link_code(session_of(server, "ada").person)

    lin = await log_in(server, "lin", f"rejoin {rejoin}")
    for command in (f"link {link}", f"rejoin {rejoin}", f"join {table.code}", f"admin close {table.code}"):
        await run_command(server.port, command, new_key())
    await run_command(server.port, "admin who", boss)
    navigator_of(server, "lin").page.heading = None
    lin.send("\x0c")
    await lin.ends()
    await run_command(server.port, f"admin close {table.code}", boss)

    events = {line.split()[0] for line in caplog.messages}
    assert events >= {"match_started", "admin", "admin_refused", "connection_failed", "match_ended"}
    assert [secret for secret in (seed, rejoin, link, table.code) if secret.lower() in caplog.text.lower()] == []


async def get(server, path):
    reader, writer = await asyncio.open_connection(*server.metrics.sockets[0].getsockname())
    writer.write(f"GET {path} HTTP/1.1\r\n\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


async def readings(server):
    _, page = await get(server, "/metrics")
    return {name: float(value) for name, value in re.findall(r"(?m)^lastcall_(\w+) (.+)", page)}


async def test_the_metrics_follow_the_server_and_listen_on_loopback(start_server):
    server = await start_server(metrics_port=0)
    assert server.metrics.sockets[0].getsockname()[0] == "127.0.0.1"
    assert {value for name, value in (await readings(server)).items() if name != "full_collections_total"} == {0}
    ada = await log_in(server, "ada", "play stand")
    await ada.sees("Enter")
    await log_in(server, "kim", "watch")
    await until(lambda: server.lobby.context.moves_played)

    now = await readings(server)
    assert [now[name] for name in ("connections", "people", "tables", "logins_total")] == [2, 2, 1, 2]
    assert min(now[f"{name}_total"] for name in ("moves", "frames", "sent_bytes", "received_bytes")) > 0


async def test_full_collections_are_counted_and_young_ones_are_not(start_server):
    gc.disable()
    try:
        server = await start_server(metrics_port=0)
        for generation in (0, 1, 2, 2):
            gc.collect(generation)
        assert (await readings(server))["full_collections_total"] == 2
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("flags", "variable", "enabled"), [([], "", False), (["--garbage-collector"], "", True), ([], "1", True)]
)
def test_the_garbage_collector_is_off_unless_the_flag_or_the_variable_is_set(
    flags, variable, enabled, tmp_path, monkeypatch
):
    monkeypatch.setenv("LASTCALL_GARBAGE_COLLECTOR", variable)
    script = """
import gc, signal, sys
from server.cli import main
signal.signal(signal.SIGUSR1, lambda *_: print(gc.isenabled(), flush=True))
main(sys.argv[1:])
"""
    folders = ["--data-dir", tmp_path / "data", "--keys-dir", tmp_path / "keys"]
    command = [sys.executable, "-c", script, "serve", "--port", "0", *folders, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "listening" in process.stdout.readline()
            process.send_signal(signal.SIGUSR1)
            assert process.stdout.readline() == f"{enabled}\n"
        finally:
            process.kill()


async def test_health_fails_while_the_database_cannot_be_written(start_server, tmp_path):
    server = await start_server(metrics_port=0)
    assert await get(server, "/health") == (200, "ok\n")
    other_program = sqlite3.connect(tmp_path / "data" / "lastcall.db", isolation_level=None)
    try:
        other_program.execute("BEGIN IMMEDIATE")
        await host_table(server, "ada")
        await until(lambda: server.store.failing)
        assert ((await get(server, "/health"))[0], (await readings(server))["disk_failing"]) == (503, 1)
    finally:
        other_program.close()
    await until(lambda: not server.store.failing)
    assert await get(server, "/health") == (200, "ok\n")


@pytest.mark.parametrize(
    ("limits", "says"),
    [
        (Limits(connections=1), "room is full"),
        (Limits(connections_per_address=1, limit_loopback=True), "too many connections"),
        (Limits(arrivals_per_minute=1, limit_loopback=True), "too often"),
    ],
)
async def test_the_limits_on_connections_reach_the_listener(start_server, limits, says):
    server = await start_server(limits=limits)
    await log_in(server, "ada")
    with pytest.raises(asyncssh.DisconnectError, match=says):
        await connect(server.port)


async def test_chat_is_limited_in_length_and_rate(start_server):
    clock = ShortWaitClock()
    server = await start_server(clock, limits=Limits(chat_length=5, chat_per_minute=2))
    ada = await log_in(server, "ada")
    for words in ("123456789", "two", "three"):
        ada.send(f"t\x1b[200~{words}\x1b[201~\r")
    await ada.sees("too fast")
    assert chat_in(server) == ["12345", "two"]

    clock.advance(30)
    ada.send("\r")
    await until(lambda: chat_in(server) == ["12345", "two", "three"])


async def test_a_paste_is_cut_at_its_limit(start_server):
    server = await start_server(limits=Limits(paste_bytes=70))
    await (await log_in(server, "ada")).chat("ab" * 50)
    await until(lambda: chat_in(server))
    assert chat_in(server) == ["ab" * 35]


async def test_a_person_may_sit_at_only_so_many_tables(start_server):
    server = await start_server(limits=Limits(tables_per_person=2))
    ada, _ = await host_table(server, "ada")
    session_of(server, "ada").create("stand")
    session_of(server, "ada").go_to_lobby()
    ada.send("c")
    await ada.sees(r"limit of seats \(\w{4}, \w{4}\)\. Finish or leave one\.")
    assert len(server.lobby.tables) == 2


async def test_after_too_many_wrong_codes_even_the_right_private_one_has_to_wait(start_server):
    clock = ShortWaitClock()
    server = await start_server(clock, limits=Limits(code_guesses_per_minute=3))
    _, table = await host_table(server, "ada", private=True)
    for command in ("join ZZZZZZZZZZ", "watch ZZZZZZZZZZ", "rejoin ZZZZZZZZZZ", f"join {table.code}"):
        guess = await server.open_terminal(command, name="eve")
        assert await guess.ends() == 1
        assert ("Too many" in guess.raw) == (table.code in command)

    clock.advance(60)
    await log_in(server, "lin", f"join {table.code}")
    assert len(table.seats) == 2


async def test_watching_a_game_in_play_is_not_idling(start_server):
    clock = ShortWaitClock()
    server = await start_server(clock)
    await (await log_in(server, "ada", "play stand")).sees("Enter")
    kim, lin = await log_in(server, "kim", "watch"), await log_in(server, "lin")

    for channel in server.listener.channels[1:]:
        channel._active_at -= Limits().idle_seconds + 1
    clock.advance(Limits().idle_seconds)

    assert await lin.ends() == 1
    assert "idle" in exit_message(lin)
    assert not kim.closed and server.lobby.people.named("kim").session
