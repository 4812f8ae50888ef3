"""Exporting one's matches and deleting one's account, over SSH."""

import json

import pytest
from msgspec.structs import replace

from server.cli import main
from server.handlers import one_shot
from tests.support.matches import saved_table_of
from tests.support.scenarios import exit_message, log_in, session_of
from tests.support.ssh_client import new_key, run_command
from tests.support.store_builders import ignore, sql
from tests.support.ui import old_record


@pytest.fixture
async def keys(server):
    """Of two who are connected, and have played three matches."""
    keys = {name: new_key() for name in ("ada", "bob")}
    server.terminals = {name: await log_in(server, name, key=key) for name, key in keys.items()}
    ids = [session_of(server, name).person.id for name in keys]
    for number, game in enumerate(("chance", "stand", "chance")):
        record = old_record(game)
        seats = [replace(seat, name=name) for seat, name in zip(record.seats, keys, strict=False)]
        record = replace(record, id=f"m{number}", seats=(*seats, *record.seats[2:]))
        people = (*ids, *[None] * (len(record.seats) - 2))
        server.store.end_match(replace(saved_table_of(record, private=True), people=people), record, ignore)
    await server.store.flush()
    return keys


def verified(tmp_path, text, encoding="utf-8"):
    (tmp_path / "export").write_text(text, encoding)
    return main(["verify", str(tmp_path / "export")]) == 0


async def test_an_export_verifies_whole_and_line_by_line(server, keys, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(one_shot, "_HISTORY_PAGE", 2)
    text = (await run_command(server.port, "export", keys["ada"], check=True)).stdout
    lines = text.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["m2", "m1", "m0"]
    monkeypatch.setattr("server.cli.record_files.MAX_FILE_BYTES", 2 * max(map(len, lines)) + 20)
    assert verified(tmp_path, lines[0])
    assert verified(tmp_path, text * 2, "utf-16")
    assert "in all 6 records" in capsys.readouterr().out
    assert not verified(tmp_path, text.replace('"m1"', '"m9"'))
    assert "Record 2 FAILED" in capsys.readouterr().out
    assert (await run_command(server.port, "export", new_key(), check=True)).stdout == ""
    assert "SSH key" in (await run_command(server.port, "export")).stderr


async def test_a_damaged_record_is_named_and_the_rest_are_sent(server, keys, tmp_path):
    sql(tmp_path / "data", "UPDATE matches SET record = x'00' WHERE id = 'm1'")
    answer = await run_command(server.port, "export", keys["ada"])
    assert (answer.exit_status, len(answer.stdout.splitlines())) == (1, 2)
    assert "Missing: m1" in answer.stderr


async def test_the_command_deletes_only_with_the_name_and_the_opponents_records_verify(server, keys, tmp_path):
    for command, words in (("delete-account", "cannot be undone"), ("delete-account bob", "not your name")):
        answer = await run_command(server.port, command, keys["ada"])
        assert (answer.exit_status, words in answer.stderr) == (1, True)
    assert "is deleted" in (await run_command(server.port, "delete-account ada", keys["ada"], check=True)).stdout
    await server.terminals["ada"].ends()
    assert "being deleted" in exit_message(server.terminals["ada"])
    assert "no account" in (await run_command(server.port, "delete-account ada", keys["ada"])).stderr
    while server.store._writer._pending:
        await server.store.flush()
    text = (await run_command(server.port, "export", keys["bob"])).stdout
    assert [json.loads(line)["seats"][0]["name"] for line in text.splitlines()] == ["(deleted)"] * 3
    assert verified(tmp_path, text)
