"""What the first release exported from the engine stays exported, with the same fields, parameters and JSON types.

tests/fixtures/engine_api.txt holds `public_api()` as that release gave it. A line is never changed or removed.
"""

import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path

MODULES = ("engine.game", "engine.registry", "engine.chance", "engine.stand")
RELEASED = Path(__file__).parents[1] / "fixtures" / "engine_api.txt"


def exports(module):
    """Its `__all__`, or else the names that it assigns or defines, and not those that it imports."""
    if hasattr(module, "__all__"):
        return module.__all__
    starts = {line.removeprefix("class ").replace("(", " ").replace(":", " ").split(" ")[0] for line in source(module)}
    return [name for name in vars(module) if name in starts and not name.startswith("_")]


def source(module):
    return inspect.getsource(module).splitlines()


def signature_of(path, value):
    """The path, each field or parameter with its position, and the JSON type."""
    yield path
    if inspect.isfunction(value) or inspect.ismethod(value):
        for position, parameter in enumerate(inspect.signature(value).parameters.values()):
            yield f"{position}:{parameter.name}"
    for position, field in enumerate(getattr(value, "__struct_fields__", ())):
        yield f"{position}:{field}"
    if tag := getattr(getattr(value, "__struct_config__", None), "tag", None):
        yield f"type={tag}"


def members(value):
    """The methods, properties and constants of one of the engine's classes, or of a game."""
    owner = value if isinstance(value, type) else type(value)
    if not owner.__module__.startswith("engine."):
        return []
    if issubclass(owner, Enum):
        return list(owner.__members__)
    names = {name for base in owner.__mro__ if base.__module__.startswith("engine.") for name in vars(base)}
    return sorted(name for name in names - set(getattr(owner, "__struct_fields__", ())) if not name.startswith("_"))


def public_api():
    for module in map(import_module, MODULES):
        for name in exports(module):
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield " ".join(signature_of(path, value))
            for member in members(value):
                yield " ".join(signature_of(f"{path}.{member}", getattr(value, member)))


def test_every_released_name_keeps_its_fields_parameters_and_json_type():
    current = {path: set(details) for path, *details in map(str.split, public_api())}
    released = [line.split() for line in RELEASED.read_text(encoding="utf-8").splitlines()]
    assert {path.rsplit(".", path.count(".") - 1)[0] for path, *_ in released} == set(MODULES)
    assert [path for path, *details in released if path not in current or not current[path] >= set(details)] == []
