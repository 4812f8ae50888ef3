"""How the commands' values are read. Left to itself, cyclopts would round 1.5 to 2 and take a file `none` for None."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import make_dataclass
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, TypeVar

from cyclopts import CoercionError, Parameter, Token

T = TypeVar("T")

_ON = ("1", "true", "yes", "on")
_OFF = ("0", "false", "no", "off")
_ESCAPE = "\0"
"""No argument of a process can hold one."""


def escape_dash(word: str) -> str:
    """Hides the dash of `-` and of `-two words`, which are values.

    Cyclopts allows a leading dash only where it would take a mistyped option for a value too.
    """
    is_value = word == "-" or (word.startswith("-") and " " in word.partition("=")[0])
    return _ESCAPE + word if is_value else word


def unescape_dash(text: str) -> str:
    return text.replace(_ESCAPE, "")


def parsed_by(parse: Callable[[str], object], **settings: Any) -> Parameter:
    """A parameter whose text, typed or from a variable, goes through `parse`, which raises ValueError to refuse it."""

    def convert(_: object, tokens: Sequence[Token]) -> object:
        try:
            return parse(unescape_dash(tokens[-1].value))
        except ValueError as error:
            raise CoercionError(msg=str(error), token=tokens[-1]) from None

    return Parameter(converter=convert, **settings)


def one_of(choices: Iterable[str], *, ignore_case: bool = False) -> Parameter:
    if ignore_case:  # Only the members of an enum are matched through `name_transform`.
        return parsed_by(str, choices=Enum("Choices", list(choices)), name_transform=str.lower)
    return parsed_by(str, choices=tuple(choices))


def option_group(options: Iterable[tuple[str, object, object]]) -> Callable[[type[T]], type[T]]:
    """Gives a class one field and one option for each `(name, annotation, default)`."""

    def decorate(cls: type[T]) -> type[T]:
        group = make_dataclass(cls.__name__, options, bases=(cls,), frozen=True)
        group.__module__ = cls.__module__  # Python 3.11 says `types`, and cyclopts looks inside no standard class.
        return Parameter(name="*")(group)

    return decorate


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a whole number") from None


def _flag(_: object, tokens: Sequence[Token]) -> bool:
    token = tokens[-1]
    word = token.value.strip().lower()
    if word not in _ON + _OFF:
        message = f"{token.value!r} is neither on ({', '.join(_ON)}) nor off ({', '.join(_OFF)})"
        raise CoercionError(msg=message, token=token)
    return word in _ON


Flag = Annotated[bool, Parameter(converter=_flag, show_default=False)]
WholeNumber = Annotated[int, parsed_by(_whole_number, metavar="N")]
Directory = Annotated[Path, parsed_by(Path, metavar="DIR")]
Text = Annotated[str, parsed_by(str)]
FileName = Annotated[str | Path, parsed_by(str, metavar="FILE")]
"""The text as it was typed, since a `Path` would turn `./-` into `-`. `Path` is named so that shells complete files."""
