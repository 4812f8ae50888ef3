"""If one of these fails after an upgrade of Textual, read its new source against tui/textual_patches.py.

The names are read from that module's own source, so one that is added there is checked here with no more ado.
"""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import rich
import textual
import textual.app

from server.ssh.asyncssh_patches import asyncssh
from tui import textual_patches

ROOT = Path(textual_patches.__file__).parents[1]
OUR_OWN = {"_parsed_styles", "_variables", "_nodes_at_exit", "_matched", "_given_children", "_repaint_stock_widgets"}
"""Private names that tui/textual_patches.py adds. Textual must not come to use them on the same classes."""

NAMED_TUPLES_OWN = {"_replace", "_asdict", "_fields", "_make"}
TREE = ast.parse(inspect.getsource(textual_patches))
SUBCLASSES = [
    kind
    for kind in vars(textual_patches).values()
    if inspect.isclass(kind) and kind.__module__ == textual_patches.__name__ and kind.__mro__[1] is not object
]


def is_private(name):
    return bool(re.match("_[a-zA-Z]", name)) and name not in NAMED_TUPLES_OWN


def names_defined(source):
    return {name for pair in re.findall(r"self\.(\w+)|def (\w+)|^\s+(\w+) *[:=]", source, re.M) for name in pair}


@cache
def names_in(package):
    sources = (path.read_text(encoding="utf-8") for path in Path(package.__file__).parent.rglob("*.py"))
    return {name for source in sources for name in names_defined(source) if is_private(name)}


@cache
def names_of(base):
    return {*vars(base), *re.findall(r"self\.(\w+)", inspect.getsource(base))}


def names_inherited(kind):
    bases = [base for base in kind.__mro__ if base.__module__.startswith(("textual", "asyncssh"))]
    return {name for base in bases for name in names_of(base)}


def is_own(node):
    return ast.unparse(node.value) in ("self", "cls", "super()")


def private_attributes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and is_private(node.attr)]


@pytest.mark.parametrize("kind", SUBCLASSES)
def test_textual_still_has_every_name_that_a_subclass_uses_and_none_that_it_adds(kind):
    (tree,) = [node for node in TREE.body if isinstance(node, ast.ClassDef) and node.name == kind.__name__]
    used = {node.attr for node in private_attributes(tree) if is_own(node)}
    used |= {node.name for node in tree.body if is_private(getattr(node, "name", ""))}

    assert used - names_inherited(kind) == used & OUR_OWN


def test_textual_still_has_every_name_that_we_use_on_its_other_objects():
    used = {node.attr for node in private_attributes(TREE) if not is_own(node)}
    assert used and used - OUR_OWN - names_in(textual) == {"_getframe"}  # Of sys.


@pytest.mark.parametrize("kind", SUBCLASSES)
def test_every_override_takes_what_textual_passes(kind):
    for name, ours in vars(kind).items():
        theirs = getattr(kind.__mro__[1], name, None)
        if not inspect.isfunction(ours) or name == "__init__":
            continue
        if inspect.getfullargspec(ours).varkw:  # It takes anything, so it only has to be called still.
            assert inspect.isfunction(theirs), name
        elif inspect.isfunction(theirs):
            assert list(inspect.signature(ours).parameters) == list(inspect.signature(theirs).parameters), name
            assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs), name


def test_textual_still_redirects_output_through_the_two_names_that_we_replace():
    source = inspect.getsource(textual.app)
    assert set(re.findall(r"([\w.]*redirect_std\w+)\(", source)) == {"redirect_stdout", "redirect_stderr"}


def test_run_async_still_takes_the_steps_that_run_shared_takes_in_its_place():
    source = inspect.getsource(textual.app.App.run_async)
    for step in ("._loop = ", "._context()", "._process_messages(", "terminal_size=", "._shutdown()"):
        assert step in source


@cache
def other_sources():
    paths = [path for package in ("engine", "tui", "server") for path in (ROOT / package).rglob("*.py")]
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths if "_patches" not in path.name]


def test_no_other_module_imports_or_reaches_for_a_private_name_of_textual_rich_or_asyncssh():
    theirs = names_in(textual) | names_in(rich) | names_in(asyncssh)
    found = []
    for path, tree in other_sources():
        attributes = private_attributes(tree)
        reached = [node for node in attributes if not is_own(node) and node.attr in theirs]
        reached = [node for node in reached if ast.unparse(node) != "os._exit"]
        ours = {node.attr for node in attributes if is_own(node)}
        found += [f"{path.name}:{node.lineno}" for node in reached if node.attr not in ours]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                words = re.findall(r"\w+", ast.unparse(node))
                if words[1] in ("textual", "rich", "asyncssh") and any(map(is_private, words)):
                    found.append(f"{path.name}:{node.lineno}")
    assert found == []


def test_no_other_subclass_uses_or_shadows_a_private_name_of_its_base():
    checked, found = set(), []
    for path, tree in other_sources():
        if not (classes := [node for node in tree.body if isinstance(node, ast.ClassDef) and node.bases]):
            continue
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
        for node in classes:
            if theirs := names_inherited(getattr(module, node.name)):
                checked.add(node.name)
                used = {attribute.attr for attribute in private_attributes(node) if is_own(attribute)}
                used |= {part.name for part in node.body if is_private(getattr(part, "name", ""))}
                found += [f"{node.name}.{name}" for name in sorted(used & theirs)]
    assert checked >= {"LastCallApp", "ChannelDriver", "ChannelSession"}
    assert found == []
