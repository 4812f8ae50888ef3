"""An argument parser in which every `--long-option` can also be set as `LASTCALL_LONG_OPTION`."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NoReturn

_ON = ("1", "true", "yes", "on")
_OFF = ("0", "false", "no", "off")
_NEVER_FROM_THE_ENVIRONMENT = ("--help", "--version")


class EnvironmentParser(argparse.ArgumentParser):
    """Reads a variable as if its option had been typed, so both pass the same checks. Subparsers inherit this.

    The parsed options gain `variables_read`, the names of the variables that took part.
    """

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when the next option is added.
        super().__init__(**settings, allow_abbrev=False)
        self._variables: dict[str, str] = {}

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        typed = list(sys.argv[1:] if args is None else args)
        self._variables = {}
        options, rest = super().parse_known_args([*self._from_environment(typed), *typed], namespace)
        options.variables_read = (*self._variables.values(), *getattr(options, "variables_read", ()))
        return options, rest

    def error(self, message: str) -> NoReturn:
        for option, variable in self._variables.items():
            message = message.replace(f"argument {option}:", f"{variable}:")
        self.exit(2, f"{self.prog}: error: {message} (see {self.prog} --help)\n")

    def _from_environment(self, typed: Sequence[str]) -> Iterator[str]:
        given = {action for action in self._actions if _is_among(action, typed)}
        if any("--help" in action.option_strings for action in given):
            return
        for rivals in self._mutually_exclusive_groups:
            if given.intersection(rivals._group_actions):
                given.update(rivals._group_actions)
        settled = {action.dest for action in given}
        for action in self._actions:
            option = next((name for name in action.option_strings if name.startswith("--")), None)
            if option is None or option in _NEVER_FROM_THE_ENVIRONMENT or action.dest in settled:
                continue
            variable = f"LASTCALL_{option[2:].upper().replace('-', '_')}"
            if value := os.environ.get(variable):
                self._variables["/".join(action.option_strings)] = variable
                yield from self._flag(action, option, variable, value) if action.nargs == 0 else [f"{option}={value}"]

    def _flag(self, action: argparse.Action, option: str, variable: str, value: str) -> list[str]:
        word = value.strip().lower()
        if word not in _ON + _OFF:
            self.error(f"{variable}: {value!r} is neither on ({', '.join(_ON)}) nor off ({', '.join(_OFF)})")
        return [option] if word in _ON else [name for name in action.option_strings if name == f"--no-{option[2:]}"]


def _is_among(action: argparse.Action, typed: Sequence[str]) -> bool:
    words = takewhile(lambda word: word != "--", typed)
    names = (word.partition("=")[0] if word.startswith("--") else word[:2] for word in words)
    return any(name in action.option_strings for name in names)
