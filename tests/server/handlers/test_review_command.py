import json

from msgspec.structs import replace

from engine.lobby.records.codec import record_json
from tests.support.matches import play_match, saved_table_of
from tests.support.ssh_client import connect


async def stored(server, record, *, private=False):
    server.store.end_match(saved_table_of(record, private=private), record, lambda changes: None)
    await server.store.flush()
    return record


async def run(server, command, **options):
    async with await connect(server.port) as client:
        return await client.run(command, encoding="utf-8", **options)


async def test_a_review_is_worked_out_in_the_worker_and_printed_as_json_or_text(server):
    record = await stored(server, play_match("stand"))
    document = json.loads((await run(server, f"review {record.id} --json")).stdout)
    assert document["mistakes"] and document["unit"] == "points" and server.jobs.process
    text = (await run(server, f"review {record.id.upper()}")).stdout
    for mistake in document["mistakes"]:
        move = record.moves[mistake["move"] - 1]
        assert (mistake["seat"], mistake["played"], mistake["by"]) == (
            move.seat,
            json.loads(json.dumps(move.action)),
            move.by,
        )
        assert mistake["cost"] > 0 and mistake["better"] != mistake["played"]
        assert f"Move {mistake['move']}" in text


async def test_a_private_match_is_as_hidden_as_its_record_and_bad_usage_is_explained(server):
    record = await stored(server, play_match(options={"cards": 1}), private=True)
    hidden = await run(server, f"review {record.id}")
    assert (hidden.exit_status, hidden.stderr) == (1, (await run(server, f"record {record.id}")).stderr)
    for command in ("review", "review --json", "review a b", "review a --json --json"):
        assert "Usage: review ID [--json]" in (await run(server, command)).stderr


async def test_a_long_record_is_written_in_the_worker(server):
    short = play_match()
    record = await stored(server, replace(short, moves=short.moves * 10))
    assert (await run(server, f"record {record.id}")).stdout == record_json(record) + "\n"
    assert server.jobs.process


async def test_piped_lines_wait_for_the_replay_and_the_review_that_they_ask_for(server):
    record = await stored(server, play_match())
    heard = (
        await run(server, "plain", input=f"visitor\nhistory\nreplay by id\n{record.id}\nlast\nreview\n2\n\n")
    ).stdout
    expected = (f"Move {len(record.moves)}.", "ada: began with", "costliest decisions", "do better?", "in the game")
    places = [heard.index(words) for words in expected[:-1]]
    assert places == sorted(places) and expected[-1] in heard[places[-1] :]
