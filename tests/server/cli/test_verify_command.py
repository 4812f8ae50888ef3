import codecs
import json
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records import codec
from engine.lobby.records.codec import checksum, record_json
from engine.lobby.records.record import RECORD_VERSION, RecordedPlayer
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


def test_names_and_words_cannot_act_on_the_terminal(verify):
    seats = (RecordedPlayer("\x1b[2J", "guest", words="\nSeal: fake\u202e"), RecordedPlayer("lín", "account"))
    text = record_json(play_match(seats=seats, moves=3, manner="closed"))
    status, report = verify(text)
    assert status == 0 and text.isascii() and text.isprintable()
    assert report.replace("\n", "").isprintable() and report.count("\nSeal:") == 1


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
