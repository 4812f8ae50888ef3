"""Checks that a page works in any window. For a new page, one line will do: `assert_fits_any_window(driver)`."""

import re
from random import Random

from tests.support.screens import assert_tiled
from tui.render.lines import line_width, words_of
from tui.screens.too_small import SMALLEST
from tui.widgets.footer import MORE_KEYS
from tui.widgets.log import EntriesPanel
from tui.widgets.menu import MenuPanel

SNAPSHOT_SIZES = ((40, 18), (45, 30), (60, 20), (80, 23), (80, 24), (120, 40), (200, 55))
_NOT_WORDS = re.compile(r"[\s│╭╮╰╯─▸◂«»\[\]()]")
_MOST_CHOICES = 24


def window_sizes(seed, count):
    """The smallest, and others at random. Most are small, where the layouts change most often."""
    rng = Random(seed)
    limits = [rng.choice(((60, 24), (60, 60), (90, 26), (130, 45), (220, 70))) for _ in range(count)]
    return [SMALLEST, *[(rng.randint(SMALLEST.width, w), rng.randint(SMALLEST.height, h)) for w, h in limits]]


def assert_fits_any_window(driver, seed=0, count=6, may_shorten=()):
    """`may_shorten` names the classes of panel that may put an ellipsis in what they draw."""
    before = driver.size
    for driver.size in window_sizes(seed, count):
        assert_nothing_cut_off(driver, may_shorten)
    driver.size = before


def assert_nothing_cut_off(driver, may_shorten=()):
    """At this size: the question and the clock, each choice with its hint, each key, and each panel, enlarged too."""
    cursor, screen = driver.cursor, driver.app.screen
    start, count = cursor.index, len(cursor.question.choices)
    _assert_panels_whole(driver, may_shorten)
    _assert_keys_listed(driver)
    for index in range(0, count, count // _MOST_CHOICES + 1) if count else [None]:
        if index is not None:
            cursor.move_to(index)
        _assert_question_shown(driver)
    cursor.move_to(start)
    for panel in screen.enlargeable():
        if panel.props is not None:
            screen.enlarge(panel)
            assert panel in driver.panels()
            _assert_panels_whole(driver, may_shorten)
    screen.enlarge(None)


def _squeezed(text):
    return _NOT_WORDS.sub("", text)


def _text_in(driver, rows, *panels):
    corners = [panel.region.corners for panel in panels if panel.region]
    return "".join("".join(rows[y].cells[left:right]) for left, top, right, foot in corners for y in range(top, foot))


def _assert_question_shown(driver):
    rows, screen, cursor, navigator = driver.rows(), driver.app.screen, driver.cursor, driver.navigator
    question, choice = cursor.question, cursor.choice
    menus = list(screen.walk_children(MenuPanel))

    def assert_shown(words, text):
        assert _squeezed(words) in _squeezed(text), f"{words!r} is cut off at {driver.size}:\n{driver.text()}"

    asked = _text_in(driver, rows, *([screen.prompt] if screen.prompt else menus))
    if screen.prompt:
        if countdown := navigator.page.countdown():
            assert_shown(f"{countdown.seconds} s", asked)
            asked = re.sub(rf"[━╌]* *{countdown.seconds} s ", " ", asked, count=1)
        assert_shown(question.text, asked)
    if editor := navigator.editor(question):
        assert_shown(editor.field.label, _text_in(driver, rows, screen.hint, screen.editor))
    elif choice:
        assert_shown(choice.label, asked)
        if choice.amount_input and not choice.why_not:
            assert_shown(choice.amount_input.show(cursor.amount), asked)
        elif not screen.prompt:
            assert_shown(choice.detail, asked)
    hint = "" if editor else (choice and choice.explain(cursor.amount)) or question.note
    assert_shown(navigator.notice or hint, _text_in(driver, rows, screen.hint))


def _assert_keys_listed(driver):
    footer, seen = driver.app.screen.footer, ""
    if driver.navigator.editor(driver.cursor.question):
        return
    while (line := driver.text().splitlines()[footer.region.y]) not in seen.splitlines():
        seen += f"{line}\n"
        if MORE_KEYS in line:
            footer.next_page()
    for extra in driver.cursor.question.extras:
        assert extra.label in seen, f"{extra.label!r} is not among the keys at {driver.size}:\n{seen}"


def _assert_panels_whole(driver, may_shorten):
    """No panel draws beyond its edges. An ellipsis is let pass only where the whole is a key or a tap away."""
    assert_tiled(driver)
    screen = driver.app.screen
    for panel, region in driver.panels().items():
        if panel.props is None or not region:
            continue
        lines = type(panel).draw(panel.props, *region.size)
        texts = [words_of(line).rstrip() for line in lines]
        where = f"{type(panel).__name__} at {driver.size}:\n{driver.text()}"
        assert not any(texts[region.height :]), f"too tall: {where}"
        assert all(line_width(line) <= region.width for line in lines), f"too wide: {where}"
        shortened = panel is not screen.enlarged and screen.is_small and panel in screen.enlargeable()
        if not (shortened or isinstance(panel, (EntriesPanel, MenuPanel, *may_shorten)) or "…" in repr(panel.props)):
            assert not re.search(r"(?<!deciding)(?<!opens)…", "\n".join(texts)), f"cut short: {where}"
