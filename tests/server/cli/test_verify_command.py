import codecs
import json
import os
import pty
import re
import subprocess
import sys
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records import codec
from engine.lobby.records.codec import checksum, record_json
from engine.lobby.records.record import RECORD_VERSION, RecordedPlayer
from engine.lucky_words import fingerprint
from engine.match import MAX_ACTIONS
from server.cli import main
from server.cli.record_files import MAX_FILE_BYTES, load_record
from tests.support.matches import play_match

RECORD = play_match(options={"cards": 2})
TEXT = record_json(RECORD)
SHORT = {game: record_json(play_match(game, moves=25, manner="abandoned")) for game in ("chance", "stand")}


@pytest.fixture
def verify(tmp_path, capsys):
    """The exit status and what was printed, which for a refusal is one plain line."""

    def verify(content):
        status = main(["verify", str(written(tmp_path / "match.json", content))])
        out, err = capsys.readouterr()
        assert (out and not err) if status == 0 else (not out and err.removesuffix("\n").isprintable())
        return status, out or err

    return verify


def written(file, content):
    file.unlink(missing_ok=True)  # Some file systems wait for the disk when a file is overwritten.
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def forged(document):
    """As someone would write it who has read how the checksum is made."""
    return json.dumps({**document, "checksum": checksum(document)})


def places_in(value):
    """Each container and key in a JSON document."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def test_an_honest_record_on_standard_input_shows_its_seal_and_words():
    command = [sys.executable, "-m", "server", "verify", "-"]
    done = subprocess.run(command, input=TEXT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Verified: ") and f"Seal:    {RECORD.seal}\n" in done.stdout
    assert 'ada, at the start: "seven of cups"' in done.stdout and "Deck:    the built-in one" in done.stdout
    assert all(move.words in done.stdout for move in RECORD.moves)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_a_record_survives_windows_and_a_pretty_printer(mark, encoding, verify, tmp_path):
    pretty = json.dumps(json.loads(TEXT), indent=2, sort_keys=True, ensure_ascii=False)
    for text in (TEXT, pretty):
        assert verify(mark + f"{text}\n".replace("\n", "\r\n").encode(encoding))[0] == 0
        assert load_record(tmp_path / "match.json") == RECORD


HOSTILE = "\x1b]2;x\x07\x9b2J\nSeal: fake\u202e"


@pytest.mark.parametrize("game", SHORT)
def test_no_text_anywhere_in_a_file_can_act_on_the_terminal(game, verify, tmp_path):
    document, accepted = json.loads(record_json(play_match(game, moves=4, manner="closed"))), set()
    for holder, key in list(places_in(document)):
        if isinstance(value := holder[key], str) and key != "checksum":
            holder[key] = value + HOSTILE
            status, report = verify(forged(document))
            assert report.replace("\n", "").isprintable() and report.count("\nSeal:") == 1 - status
            if status == 0:
                accepted.add(key)
                assert not re.search(
                    r"\\(u00|u202e|n)", record_json(load_record(tmp_path / "match.json")).replace("\\u00ed", "")
                )
            holder[key] = value
    assert accepted >= {"id", "name", "reason"}


def test_a_replay_writes_none_of_it_either(tmp_path):
    document = json.loads(SHORT["chance"])
    document["id"] = document["seats"][0]["name"] = document["ending"]["result"]["reason"] = HOSTILE
    command = [sys.executable, "-m", "server", "replay", "--plain", written(tmp_path / "match.json", forged(document))]
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as replay, open(keyboard, "r+b", 0) as screen:
        os.close(terminal)
        shown = b""
        while b"Your choice" not in shown:
            shown += screen.read(4096)
        screen.write(b"l\n")
        while b"Your choice" not in shown.partition(b"Move 25")[2]:
            shown += screen.read(4096)
        replay.terminate()
    assert shown.count(b"]2;x") >= 3 and b"\x1b]2;x" not in shown and b"\x07" not in shown


def test_the_report_has_what_a_player_must_compare(verify):
    report = verify(TEXT)[1]
    clock = sum((move.seat, move.by) == (0, "clock") for move in RECORD.moves)
    assert re.search(rf"Moves:   ada: {clock} by the clock.*, 0 by a stand-in", report)
    number, move = next((number, move) for number, move in enumerate(RECORD.moves, 1) if move.words)
    draws = " ".join(str(value) for _, value in next(m.draws for m in RECORD.moves[number - 1 :] if m.draws))
    assert f'at move {number}: "{move.words}" ({fingerprint(move.words)}), before the draws {draws}\n' in report
    assert "Note:" not in report and "Warning:" not in report


def test_a_seed_that_no_words_followed_and_the_old_method_are_pointed_out(verify):
    record = play_match(seats=(RecordedPlayer("ada", "guest"), RecordedPlayer("lin", "guest")), options={"cards": 1})
    assert f"Note:    the first {len(record.draws)} draws came before any lucky words" in verify(record_json(record))[1]
    assert "Warning: dice method 1" in verify(record_json(play_match(options={"cards": 1}, dice_method=1)))[1]


@pytest.mark.parametrize("item", ["[[[[[[[[]]]]]]]]", "[]", "{}", "0", '""', '{"a":0}'])
def test_a_file_of_millions_of_values_is_refused_unparsed(item, verify, monkeypatch):
    monkeypatch.setattr(msgspec.json, "decode", None)
    content = '{"moves":[' + f"{item}," * (MAX_FILE_BYTES // (len(item) + 1) - 20) + "0]}"
    assert "more lists and values than the longest match" in verify(content)[1]


def test_a_match_of_the_most_moves_each_with_a_full_throw_is_within_the_limits(tmp_path):
    throw = next(move for move in RECORD.moves if len(move.draws) == 5)
    longest = replace(RECORD, moves=(throw,) * MAX_ACTIONS)
    assert load_record(written(tmp_path / "long.json", record_json(longest))) == longest
    with pytest.raises(Refused, match="more moves or players than any match"):
        load_record(written(tmp_path / "long.json", record_json(replace(longest, moves=(*longest.moves, throw)))))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"No such match.\r\n", "not a Last Call match record: it begins 'No such match.'"),
        (b"\x89PNG\r\n", "it is not text"),
        (b'[{"id": "abc"}]', "not a Last Call match record"),
        (b'{"name": "left-pad"}', 'lacks "format"'),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than 16 MiB"),
        (TEXT + TEXT, "trailing characters"),
        (TEXT.replace('"seed":', '"deed":'), "missing required field `seed`"),
        (forged({**json.loads(TEXT), "version": 99, "moves": "of a new kind"}), "newer Last Call (record version 99)"),
        (forged({**json.loads(TEXT), "version": True}), "no version number"),
        (record_json(replace(RECORD, ending=None)), "still live"),
        (TEXT.replace("seven of cups", "eight of cups"), "The set-up disagrees with the seed"),
        (TEXT.replace('"ada"', '"eve"'), "changed after it was written"),
        (TEXT.replace('"checksum"', '"other"'), "checksum is wrong or missing"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_the_cause_is_named(content, cause, verify):
    status, line = verify(content)
    assert status == 1 and cause in line


def test_a_file_that_cannot_be_read_or_never_ends_is_refused(tmp_path):
    for path, cause in ((tmp_path / "no\nne", "No such file"), (tmp_path, "Is a directory"), ("/dev/zero", "larger")):
        with pytest.raises(Refused, match=f"^.*{cause}.*$"):
            load_record(path)


def test_a_file_cut_anywhere_is_called_truncated(tmp_path):
    file = tmp_path / "cut.json"
    for data in (TEXT.encode(), TEXT.encode("utf-16")):
        for length in [*range(4, 400), *range(400, len(data), 97), *range(len(data) - 400, len(data))]:
            with pytest.raises(Refused, match="truncated"):
                load_record(written(file, data[:length]))


def test_a_change_to_any_value_at_all_is_noticed(tmp_path):
    document, file = json.loads(SHORT["chance"]), tmp_path / "changed.json"
    for holder, key in list(places_in(document)):
        value = holder[key]
        if not isinstance(value, dict | list):
            holder[key] = (not value) if isinstance(value, bool) else value + 1 if isinstance(value, int) else "easy"
            with pytest.raises(Refused):
                load_record(written(file, json.dumps(document)))
            holder[key] = value


@pytest.mark.parametrize("game", SHORT)
def test_whatever_a_forger_puts_in_a_record_gets_a_plain_answer(game, verify):
    rng, statuses = Random(game), []
    junk = [None, True, -1, 0, 7, 2**63, 10**400, 1e308, "", "\x1b[2J\n", "\ud800", [], [[]], {}, {"type": "pass"}]
    for _ in range(250):
        document = json.loads(SHORT[game])
        field = rng.choice([*document, *["deck", "options", "moves", "seats", "ending"] * 5])
        holder, key = rng.choice([(document, field), *places_in(document[field])])
        roll = rng.random()
        if roll < 0.15:
            del holder[key]
        elif roll < 0.4 and isinstance(holder[key], list | str):
            holder[key] *= 300
        else:
            holder[key] = rng.choice(junk)
        status, answer = verify(forged(document))
        assert "the rules fail" not in answer
        statuses.append(status)
    assert statuses.count(1) > 150 and set(statuses) <= {0, 1}


def test_mangled_bytes_get_a_plain_refusal(verify):
    rng, honest = Random(1), SHORT["stand"].encode()
    for _ in range(150):
        start = rng.randrange(len(honest))
        assert verify(honest[:start] + rng.randbytes(rng.randint(2, 9)) + honest[start + rng.randint(1, 50) :])[0] == 1


def test_an_old_record_is_checked_as_written_and_upgraded_step_by_step(tmp_path, monkeypatch):
    def suffix(letter):
        def step(document):
            document["id"] += letter
            return document

        return step

    file = tmp_path / "old.json"
    monkeypatch.setattr(codec, "UPGRADES", (*codec.UPGRADES, suffix("a"), suffix("b")))
    for age, added in enumerate(["ab", "b", ""]):
        file.write_text(record_json(replace(RECORD, version=RECORD_VERSION + age)))
        assert load_record(file) == replace(RECORD, id=RECORD.id + added, version=RECORD_VERSION + 2)
