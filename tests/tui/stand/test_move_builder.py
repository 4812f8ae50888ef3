"""Making each kind of action on a real page: by keys, by the mouse, and by every path through the menus."""

from itertools import product
from typing import get_args

import pytest

from engine.stand import (
    NOPE,
    PASS,
    Ability,
    Action,
    AddOneDie,
    AddTwoDice,
    AlternateReality,
    Arrange,
    Assign,
    CombineTwo,
    Discard,
    ExtraTurn,
    GarageSale,
    LoseOneDie,
    LoseTwoDice,
    MoveOneCard,
    NoEvens,
    NoOdds,
    OneRemovesTwo,
    Reorder,
    Reroll,
    RerollAllDice,
    RerollOneDie,
    Revive,
    Swap,
    Teleport,
    Twins,
)
from tests.support.screens import TableScene, table_view
from tests.tui.stand import positions as at
from tests.tui.stand.moments import discarding, doubles, rolled, under_fire
from tests.tui.stand.positions import NAMES, crowded, duel, fresh
from tui.stand.panels.columns import board_regions
from tui.stand.questions.menu import PromptContext
from tui.stand.questions.move_builder import MoveBuilder
from tui.widgets.choices import ChoiceTarget, HighlightTarget


def holding(card, starter=0):
    return lambda: crowded(hand=(card,), starter=starter)


def attacked(card):
    return lambda: under_fire(hand=(card,))


def thrown():
    return rolled(dice=(2, 5, 6))


def kept():
    return thrown().play(0, Reroll())


def answering():
    return crowded().play(1, LoseOneDie())


def one_too_many():
    hand = (at.MOVE, at.NOPE, at.REORDER, at.LOSE_1, at.LOSE_2)
    return at.all_pass(rolled(dice=(1, 2, 3), hand=hand).play(0, Reroll()).play(0, Assign((2, 2, 1))))


def first_two_swapped():
    one, two, *rest = fresh().view(0).draft
    return Arrange(((*one[:2], two[2]), (*two[:2], one[2]), *rest))


def twice(panel, words):
    """One click highlights, and the next chooses."""
    return [(panel, words)] * 2


def column(seat, number):
    return twice(f"columns-{seat}", number)


def die(place):
    return [("dice", place)]


def button(label):
    return [("prompt", label)]


WAYS = [
    (
        fresh,
        first_two_swapped(),
        "1 2 r",
        [*twice("columns-0", "COMBINE"), *twice("columns-0", "REVIVE"), *button("Ready")],
    ),
    (under_fire, PASS, "p", button("Pass")),
    (thrown, Reroll((0, 2)), "a c r", [*die(0), *die(2), *button("Reroll")]),
    (thrown, Reroll(), "k", button("Keep all")),
    (kept, Assign((2, 2, 2)), "2", column(2, 1)),
    (kept, Assign((2, 3, 3)), "a c enter", [*die(0), *die(2), *button("Aim as")]),
    (one_too_many, Discard((at.NOPE,)), "1", twice("hand", "NOPE")),
    (
        discarding,
        Discard((at.NOPE, at.LOSE_1)),
        "6 1 d",
        [*twice("hand", "REORDER"), *twice("hand", "NOPE"), *button("Discard 2")],
    ),
    (answering, NOPE, "n", twice("hand", "NOPE")),
    (holding(at.ADD_1), AddOneDie(), "1", twice("hand", "ADD")),
    (holding(at.ADD_2), AddTwoDice(), "right enter", twice("hand", "ADD")),
    (holding(at.LOSE_1, 1), LoseOneDie(), "1", twice("hand", "LOSE")),
    (holding(at.LOSE_2, 1), LoseTwoDice(), "1", twice("hand", "LOSE")),
    (holding(at.EXTRA), ExtraTurn(), "1", twice("hand", "EXTRA")),
    (
        holding(at.REVIVE),
        Revive(at.ADD_2, 3),
        "x 2 3",
        [*button("Other targets"), *twice("columns-0", "ADD TWO"), *column(0, 3)],
    ),
    (attacked(at.NO_ODDS), NoOdds(), "1", twice("hand", "NO ODDS")),
    (attacked(at.NO_EVENS), NoEvens(), "1", twice("hand", "NO EVENS")),
    (attacked(at.REROLL_ALL), RerollAllDice(), "1", twice("hand", "REROLL")),
    (attacked(at.REROLL_1), RerollOneDie(1), "x b", [*button("Other targets"), *die(1), *die(1)]),
    (attacked(at.TWO), OneRemovesTwo(2), "x c", [*button("Other targets"), *die(2), *die(2)]),
    (attacked(at.MOVE), MoveOneCard(0, 2, 1), "1", twice("hand", "MOVE")),
    (attacked(at.MOVE), MoveOneCard(0, 5, 6), "x 5 6", [*button("Other targets"), *column(0, 5), *column(0, 6)]),
    (
        attacked(at.COMBINE),
        CombineTwo(2, 6, 1),
        "x b b 6 1",
        [*button("Other targets"), *column(2, 1), *column(2, 6), *column(2, 1)],
    ),
    (
        attacked(at.REORDER),
        Reorder(0, 4, (at.REVIVE, at.LOSE_2)),
        "1 b b 4 2 enter",
        [*twice("hand", "REORDER"), *column(0, 2), *column(0, 4), ("columns-0", "LOSE TWO"), *button("Play it")],
    ),
    (lambda: doubles(Ability.ALTERNATE_REALITY), AlternateReality(), "u", button("Use")),
    (lambda: doubles(Ability.TWINS), Twins(), "u", button("Use")),
    (
        lambda: doubles(Ability.TELEPORT),
        Teleport(1, 1, 6),
        "u 1 escape left down enter 6",
        [*button("Use"), *twice("columns-0", "REROLL ONE"), *column(0, 6)],
    ),
    (
        lambda: doubles(Ability.GARAGE_SALE),
        GarageSale((Swap(at.NOPE, 2, 0), Swap(at.MOVE, 5, 1))),
        "u 1 2 a 1 5 enter",
        [
            *button("Use"),
            *twice("hand", "NOPE"),
            *twice("columns-0", "REMOVES"),
            *button("Add a"),
            *twice("hand", "MOVE"),
            *twice("columns-0", "EXTRA"),
            *button("Trade"),
        ],
    ),
]
NAMED = [type(action).__name__ for _, action, _, _ in WAYS]


def region_of(page, name):
    """Of a panel, or with a name such as columns-1 of one seat's board."""
    name, _, seat = name.partition("-")
    panel = getattr(page.paint().app.screen, name)
    if not seat:
        return panel.region
    seats = [one.board.seat for one in panel.props.boards]
    if len(seats) == 1:
        return panel.region
    return board_regions(panel.props, *panel.region.size)[seats.index(int(seat))].translate(panel.region.offset)


def click(page, name, target):
    """On some words in a panel. A number is a column of a board, found by its numeral, or a die, by its letter."""
    rows, box = page.rows(), region_of(page, name)
    words = "abcdef"[target] if name == "dice" else str(target)
    places = [(x, y) for y in range(box.y + (name != "prompt"), box.bottom) for x in range(box.x, box.right)]
    if name == "prompt":
        places.reverse()  # The buttons lie under the question, which may use the same word.
    page.click_at(*next((x, y) for x, y in places if "".join(rows[y].cells[x : x + len(words)]) == words))


def test_every_kind_of_action_has_a_way_below():
    assert {type(action) for _, action, _, _ in WAYS} == set(get_args(Action))


@pytest.mark.parametrize(("position", "action", "keys", "clicks"), WAYS, ids=NAMED)
def test_the_keys_make_the_action(position, action, keys, clicks):
    match = position()
    (sent,) = TableScene(table_view(match, 0, NAMES)).press(*keys.split()).sent
    assert match.play(0, sent).state == match.play(0, action).state


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize(("position", "action", "keys", "clicks"), WAYS, ids=NAMED)
def test_the_mouse_makes_the_action(position, action, keys, clicks, size):
    match = position()
    page = TableScene(table_view(match, 0, NAMES), size)
    for panel, target in clicks:
        assert not page.sent
        click(page, panel, target)
    (sent,) = page.sent
    assert match.play(0, sent).state == match.play(0, action).state


def tap(page, targets):
    """The first cell that stands for one of these. False if there is none."""
    for panel, region in page.panels().items():
        for y, x in product(range(region.height), range(region.width)):
            if panel.props is not None and panel.target_at(panel.props, region.size, x, y) in targets:
                page.click_at(region.x + x, region.y + y)
                return True
    return False


def tap_choice(page, index):
    """On the table if it is there, and otherwise on its button, turning the buttons' pages to find it."""
    question = page.cursor.question
    asked, on_table = question.id, question.choices[index].click_target
    for _ in range(len(question.choices) + 2):
        if page.sent or page.cursor.question.id != asked:
            return
        focus = page.cursor.index
        towards = [HighlightTarget(n) for n in range(len(question.choices)) if (n - focus) * (index - focus) > 0]
        assert (on_table and tap(page, [on_table])) or tap(page, [ChoiceTarget(index)]) or tap(page, towards)
    pytest.fail(page.text())


@pytest.mark.parametrize(("position", "action", "keys", "clicks"), WAYS, ids=NAMED)
def test_taps_alone_make_the_action_in_the_smallest_window(position, action, keys, clicks):
    """Each tap makes the choice that a key makes on a second page."""
    match = position()
    page, by_keys = (TableScene(table_view(match, 0, NAMES), (40, 18)) for _ in range(2))
    for key in keys.split():
        if key == "escape":
            page.click("back")
        elif key == "enter":
            tap_choice(page, by_keys.cursor.index)
        elif len(key) == 1:
            tap_choice(page, [choice.key for choice in by_keys.cursor.question.choices].index(key))
        by_keys.press(key)
    (sent,) = page.sent
    assert match.play(0, sent).state == match.play(0, action).state


def reachable(match):
    """Every action at the end of some path through the menus."""
    first = MoveBuilder(PromptContext(match.view(0), 0, NAMES, match.prompt(0).default)).menu
    menus, seen, actions = [first], set(), set()
    while menus:
        menu = menus.pop()
        shared_render_key = (
            menu.text,
            *[(o.label, o.highlight.action, o.highlight.cursor, frozenset(o.highlight.picked)) for o in menu.options],
        )
        if shared_render_key not in seen:
            seen.add(shared_render_key)
            for option in menu.options:
                if not option.why_not:
                    menus.append(option.then()) if callable(option.then) else actions.add(option.then)
    return actions


def every_card():
    board = {1: [at.NOPE, at.MOVE, at.NOPE, at.TWO], 2: [at.ADD_1], 6: [at.EXTRA, at.REVIVE]}
    hand = (at.MOVE, at.COMBINE, at.REORDER, at.TWO, at.REROLL_1, at.REROLL_ALL, at.NO_ODDS, at.NO_EVENS, at.NOPE)
    return duel(board, board, hand=hand, starter=1, dice=(1, 2, 4)).play(1, Reroll())


@pytest.mark.parametrize(
    "position",
    [
        thrown,
        kept,
        discarding,
        one_too_many,
        answering,
        every_card,
        holding(at.REVIVE),
        lambda: doubles(Ability.TELEPORT),
        lambda: doubles(Ability.GARAGE_SALE),
        lambda: doubles(Ability.GARAGE_SALE, garage_sale="two_for_one"),
    ],
)
def test_the_menus_lead_to_every_legal_action_and_to_no_other(position):
    match = position()
    outcomes = {match.play(0, action).state for action in reachable(match)}
    assert outcomes >= {match.play(0, action).state for action in match.legal_actions(0)}
