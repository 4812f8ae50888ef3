"""An option of `lastcall serve` for each field of `Limits`."""

import math
from dataclasses import Field, fields
from functools import partial
from typing import Annotated, Any

from cyclopts import Group, Parameter

from server.cli.parameters import Flag, option_group, parsed_by
from server.limits import Limits

_LARGEST = 10**9


def _print_section(console: Any, options: Any, panel: Any) -> None:
    """Cyclopts's own layout, except that a long option is never broken across lines."""
    # Imported here, so that only `--help` waits for Rich.
    from cyclopts.help import ColumnSpec, DefaultFormatter, DescriptionRenderer, NameRenderer

    columns = (
        ColumnSpec(NameRenderer(), no_wrap=True, style="cyan"),
        ColumnSpec(DescriptionRenderer(), overflow="fold"),
    )
    DefaultFormatter(column_specs=columns)(console, options, panel)


_GROUP = Group("Limits", help_formatter=_print_section)


def _option(limit: Field[Any]) -> tuple[str, object, object]:
    name = limit.name if limit.type is bool or limit.name.endswith("_seconds") else f"max_{limit.name}"
    described = Parameter(help=limit.metadata["meaning"], group=_GROUP)
    if limit.type is bool:
        return name, Annotated[Flag, described], limit.default
    parse = partial(_number, float if limit.type is float else int, limit.metadata["least"])
    number = parsed_by(parse, metavar="N", show_default="{:g}".format)
    return name, Annotated[limit.type, number, described], limit.default


def _number(kind: type[int] | type[float], least: float, text: str) -> float:
    try:
        number = kind(text)
    except ValueError:
        number = math.nan
    if not least <= number <= _LARGEST:
        noun = "whole number" if kind is int else "number"
        raise ValueError(f"{text!r} is not a {noun} from {least:g} to {_LARGEST:,}")
    return number


@option_group(map(_option, fields(Limits)))
class LimitOptions:
    """The limits as they were given, in the order of `Limits`."""

    def limits(self) -> Limits:
        return Limits(*vars(self).values())


DEFAULT_LIMITS = LimitOptions()
