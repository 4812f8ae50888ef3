"""The `lastcall` command: find the subcommand, run it, and turn the way it ends into an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from cyclopts import CycloptsError, UnknownCommandError

from server.cli.environment import EnvironmentSource
from server.cli.parameters import escape_dash, unescape_dash
from server.cli.parser import COMMANDS, build_parser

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
    environment = EnvironmentSource()
    parser = build_parser(environment)
    try:
        command, arguments, _ = parser.parse_args(
            map(escape_dash, words), print_error=False, exit_on_error=False, verbose=False
        )
    except CycloptsError as error:
        name = " ".join(("lastcall", *(error.command_chain or ())))
        message = unescape_dash(str(error))
        if isinstance(error, UnknownCommandError) and not error.command_chain:  # Cyclopts lists only the first eight.
            message = f"{message.rpartition(': ')[0]}: {', '.join(COMMANDS)}."
        print(f"{name}: error:", *message.splitlines(), f"(see {name} --help)", file=sys.stderr)
        return _MISUSED
    if command in (parser.help_print, parser.version_print):
        # Rich would end the process on a closed pipe, with the wrong status.
        with arguments.arguments["console"].capture() as output:
            command(*arguments.args, **arguments.kwargs)
        asked = not {*parser.help_flags, *parser.version_flags}.isdisjoint(words)
        print(output.get(), end="", file=sys.stdout if asked else sys.stderr)
        return 0 if asked else _MISUSED

    from engine.game import Refused

    try:
        status: int = command(*arguments.args, **arguments.kwargs)
    except Refused as refusal:
        # The cause may be a variable that was exported long ago and forgotten.
        variables = environment.variables_read
        hint = [f"(Set in the environment: {', '.join(variables)}.)"] if variables else []
        print(f"lastcall {words[0]}:", *str(refusal).splitlines(), *hint, file=sys.stderr)
        return _REFUSED
    return status
