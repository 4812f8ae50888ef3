"""Prints what the tests need, with no upper bounds, for `make check-latest`."""

import re
import tomllib
from pathlib import Path


def without_upper_bound(requirement):
    """Lower bounds stay, so that pip cannot settle a conflict by choosing an old release."""
    wanted, semicolon, marker = requirement.partition(";")
    name, bounds = re.fullmatch(r"([^<>=!~]+)(.*)", wanted.replace(" ", "")).groups()
    lower = [re.sub("^[=~]=", ">=", bound) for bound in bounds.split(",") if not bound.startswith("<")]
    return name + ",".join(lower) + semicolon + marker


if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    print(*map(without_upper_bound, project["dependencies"] + project["optional-dependencies"]["test"]), sep="\n")
