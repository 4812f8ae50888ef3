"""Every `--long-option` can also be set in the environment, as `LASTCALL_LONG_OPTION`."""

import os
from collections.abc import Sequence

from cyclopts import App, ArgumentCollection, Token


class EnvironmentSource:
    """A cyclopts config source that gives each option that was not typed the value of its variable.

    Unlike `cyclopts.config.Env`, it takes an empty variable as unset, never splits a value, leaves positional
    arguments alone, and remembers what it read.
    """

    def __init__(self) -> None:
        self.variables_read: list[str] = []

    def __call__(self, app: App, commands: Sequence[str], arguments: ArgumentCollection) -> None:
        for argument in arguments:
            if argument.tokens or not argument.name.startswith("--"):
                continue
            variable = f"LASTCALL_{argument.name[2:].upper().replace('-', '_')}"
            if value := os.environ.get(variable):
                argument.append(Token(keyword=variable, value=value, source="env"))
                self.variables_read.append(variable)
