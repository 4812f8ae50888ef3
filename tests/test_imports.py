"""No file imports itself by way of others, counting imports under `TYPE_CHECKING` and inside functions."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

PACKAGES = ("engine", "tui", "server")


def import_cycle(*packages):
    """The modules along one cycle, or none."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_the_source_has_no_import_cycle():
    assert import_cycle(*PACKAGES) == []


@pytest.mark.parametrize(
    "back",
    [
        "import sample.first",
        "from . import first",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from sample.first import Thing",
        "def later():\n    from sample import first",
    ],
)
def test_a_cycle_is_found_however_it_is_written(back, tmp_path, monkeypatch):
    package = tmp_path / "sample"
    package.mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    for name, source in {"__init__": "", "first": "import sample.second", "second": "import sample.third"}.items():
        (package / f"{name}.py").write_text(source)
    (package / "third.py").write_text("")
    assert import_cycle("sample") == []
    (package / "third.py").write_text(back)
    assert set(import_cycle("sample")) == {"sample.first", "sample.second", "sample.third"}
