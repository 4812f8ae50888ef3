"""The commands of `lastcall`, as a cyclopts app.

Why cyclopts and not typer: it imports a command only when that is chosen, takes groups of options as dataclasses, and
writes completion scripts that start no Python at a Tab. Typer prints help sooner, but loads pydantic to run any
command. docs/performance.md has the times.
"""

from typing import Literal

from cyclopts import App, Parameter

from server.cli.environment import EnvironmentSource
from server.version import VERSION

COMMANDS = {
    "serve": "Open the games room to SSH clients.",
    "play": "Play against bots in this terminal, with no server.",
    "replay": "Show a recorded match again.",
    "verify": "Check that a recorded match was played fairly.",
    "backup": "Copy the database, even while the server runs.",
    "prune": "Remove old matches of guests and bots, even while the server runs.",
    "odds": "Print the exact chance of making a Last Chance card.",
    "deck": "Export a built-in deck as CSV, or check your own.",
    "simulate": "Play bots against each other and report who wins.",
}
"""Each is the `app` of a module of `server.cli.commands`."""


def build_parser(environment: EnvironmentSource) -> App:
    app = App(
        name="lastcall",
        help="A games room that you enter with ssh: the dice games Last Chance and Last Stand.\n\n"
        "`lastcall COMMAND --help` lists a command's options. "
        "Any --long-option can also be set in the environment, as LASTCALL_LONG_OPTION.",
        version=f"lastcall {VERSION}",
        help_format="plaintext",
        config=environment,
        default_parameter=Parameter(negative=(), allow_repeating=True, json_list=False),
    )
    for place, (name, summary) in enumerate(COMMANDS.items()):
        app.command(f"server.cli.commands.{name}:app", name=name, help=summary, sort_key=place)

    @app.command(name="--completion", version_flags=())
    def print_completion(shell: Literal["bash", "zsh", "fish"], /) -> int:
        """Print the completion script for bash, zsh or fish."""
        print(app.generate_completion(shell=shell))
        if shell == "zsh":  # That script only defines a function. This lets it be sourced, like the others.
            print("compdef _cyclopts_lastcall lastcall")
        return 0

    return app
