import json
import os
import subprocess
import sys

from server.runtime.logs import log, log_failure

START = "import logging, os, sys\nfrom server.runtime.logs import *\nstart_logging()\n"


def run(script, **streams):
    return subprocess.run([sys.executable, "-c", script], timeout=30, text=True, stdout=subprocess.PIPE, **streams)


def test_what_users_type_stays_on_one_line_in_one_field(caplog):
    caplog.set_level("INFO", "lastcall")
    text = 'Zoë" admin=yes\n\r\x1b[2J\x9b\x7f\u2028\u202e\udcff\\ 100%s'
    log("chat", text=text, table="K7PM", key=None, event="", long="x" * 9000)
    line = caplog.records[0].getMessage()
    assert line.isprintable()
    assert json.JSONDecoder().raw_decode(line, len("chat text="))[0] == text
    assert line.endswith(f' table=K7PM event="" long={"x" * 500}...')


def test_a_failure_is_one_line_with_its_places_and_cause_and_no_variables(caplog):
    def deal(seed):
        try:
            {}["card"]
        except KeyError as error:
            raise ValueError("two\nlines") from error

    try:
        deal("the secret seed")
    except ValueError as error:
        log_failure("crashed", error, table="K7PM")
    line = caplog.records[0].getMessage()
    assert line.startswith(r'crashed table=K7PM error="ValueError: two\nlines" traceback="')
    assert " deal; after KeyError: 'card' at " in line
    assert "secret" not in line


def test_stderr_gets_one_line_an_event_and_none_of_asyncsshs():
    script = """start_logging()
log("joined", name="ada")
logging.getLogger("asyncssh").error("chatter")
logging.getLogger("asyncio").error("two\\nlines", exc_info=KeyError(1))"""
    lines = [line.split("Z ", 1)[1] for line in run(START + script, stderr=subprocess.PIPE).stderr.splitlines()]
    assert lines == ["joined name=ada", r'library name=asyncio message="two\nlines" error="KeyError: 1" traceback=""']


FLOOD = "for _ in range(5000): log('event', text='x' * 400)\nprint('done', flush=True)\n"


def test_a_stderr_that_nobody_reads_stalls_nothing_and_the_gap_is_reported():
    script = START + FLOOD + "input()\nlogging.root.handlers[0]._lines.join()\nlog('last')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        assert process.stdout.readline() == "done\n"
        *lines, last = process.communicate("\n")[1].splitlines()
    lost = sum(int(line.split("=")[1]) for line in lines if "log_lines_lost" in line)
    assert lost > 0
    assert lost + sum(" event " in line for line in lines) == 5000
    assert last.endswith(" last")


def test_a_stuck_stderr_does_not_keep_the_process_from_ending():
    reader, writer = os.pipe()
    result = run(START + FLOOD, stderr=writer)
    os.close(reader)
    os.close(writer)
    assert (result.returncode, result.stdout) == (0, "done\n")


def test_a_broken_or_closed_stderr_does_no_harm():
    reader, writer = os.pipe()
    os.close(reader)
    results = [run(START + FLOOD, stderr=writer), run("import os\nos.close(2)\n" + START + FLOOD)]
    os.close(writer)
    assert [(result.returncode, result.stdout) for result in results] == [(0, "done\n")] * 2
