"""The `lastcall` command: find the subcommand, run it, and turn the way it ends into an exit status."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from server.cli.options import EnvironmentParser
from server.version import VERSION

COMMANDS = {
    "serve": "open the games room to SSH clients",
    "play": "play against bots in this terminal, with no server",
    "replay": "show a recorded match again",
    "verify": "check that a recorded match was played fairly",
    "backup": "copy the database, even while the server runs",
    "odds": "print the exact chance of making a Last Chance card",
    "deck": "export a built-in deck as CSV, or check your own",
    "simulate": "play bots against each other and report who wins",
}
"""Each is a module of `server.cli.commands`, imported only when chosen, so that `--help` answers at once."""

_REFUSED = 1
_MISUSED = 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        print(end="", flush=True)
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return _PIPE_CLOSED
    except OSError as error:
        if error.errno not in _UNWRITABLE or error.filename:
            raise
        _abandon_output()
        print(f"lastcall: The output cannot be written: {error.strerror}.", file=sys.stderr)
        return _REFUSED


def _abandon_output() -> None:
    """Python flushes once more as it exits, and would complain again then."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(words: list[str]) -> int:
    parser = _parser(chosen=words[0] if words else None)
    if not words:
        parser.print_help(sys.stderr)
        return _MISUSED
    try:
        options = parser.parse_args(words)
    except SystemExit as answered:
        return int(answered.code or 0)

    from engine.game import Refused

    try:
        status: int = import_module(f"server.cli.commands.{words[0]}").run(options)
    except Refused as refusal:
        # The cause may be a variable that was exported long ago and forgotten.
        hint = [f"(Set in the environment: {', '.join(options.variables_read)}.)"] if options.variables_read else []
        print(f"lastcall {words[0]}:", *str(refusal).splitlines(), *hint, file=sys.stderr)
        return _REFUSED
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = EnvironmentParser(
        prog="lastcall",
        description="A games room that you enter with ssh: the dice games Last Chance and Last Stand.",
        epilog="`lastcall COMMAND --help` lists a command's options. "
        "Any --long-option can also be set in the environment, as LASTCALL_LONG_OPTION.",
    )
    parser.add_argument("--version", action="version", version=f"lastcall {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            import_module(f"server.cli.commands.{name}").configure(command)
    return parser
