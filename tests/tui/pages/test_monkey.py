"""People who press anything, click anywhere and type nonsense."""

from random import Random

from tests.support.leaks import no_leaks
from tests.support.screens import assert_tiled
from tests.support.ui import old_record
from tui.render.terminal_caps import TerminalCaps

KEYS = (
    *["enter"] * 10,
    *["down", "escape"] * 4,
    *("up", "left", "right", "tab", "shift+tab", "pageup", "pagedown", "home", "end", "backspace", "delete", "space"),
    *"abcfhijklmnopqqrstvwxy?0159é渡",
)
PASTES = ("", "a\nb", "[/]\x1b[2J", "渡" * 300, "/ignore lin", "/lucky 7", "/x", "e\u0301\u0301\u0301🎲")
LINES = (
    *[""] * 8,
    *map(str, range(13)),
    *"chlmnopqrstvwy?",
    "back",
    "back",
    "look",
    "help",
    "say hi",
    "2 5",
    "²",
    "1 x",
)
SIZES = ((80, 24), (80, 24), (81, 33), (99, 29), (120, 40), (110, 34), (250, 70))
PAGES = {"Welcome", "Lobby", "Menu", "Waiting", "Table", "Help", "Reader", "Lesson", "Replay", "Review"}
PAGES |= {"Leaderboard", "Profile"}
ROUTES = (("b",), ("p",), ("h", "enter"), ("h", "enter", "v"), ("l", "c"), ("l", "s"), ("n", "enter"), ("?", "s"))
ROUTES += (("c",), ("s",), ("o", "end", "up", "up", "enter"), ("m",), ("o",), ())


def go_home(navigator):
    navigator.field = None
    while navigator.page is not navigator.base:
        navigator.back()
    with navigator.handling_input():
        navigator.session.leave()


def send_random_input(member, rng):
    navigator, roll = member.navigator, rng.random()
    if roll < 0.7:
        member.press(rng.choice(KEYS))
    elif roll < 0.92:
        x, y, width, height = rng.choice(list(member.panels().values()))
        member.click_at(x + rng.randrange(width), y + rng.randrange(max(height, 1)))
    elif roll < 0.96:
        member.wheel(rng.choice((-1, 1)))
    elif roll < 0.98:
        member.paste(rng.choice(PASTES))
    else:
        member.size, navigator.caps = rng.choice(SIZES), TerminalCaps(rng.choice(("256", "none")), rng.random() < 0.5)
    assert {len(row.cells) for row in member.rows()} == {member.size[0]}
    assert_tiled(member)


async def leave_the_room(harness, members):
    for member in members:
        member.close()
        member.navigator.end()
    await harness.settle(8 * 24 * 3600)


async def test_no_key_or_click_on_any_page_raises_or_leaves_a_cycle(open_harness):
    harness = open_harness(pace=0.4)
    with no_leaks():
        assert await press_random_keys(harness, Random(1)) >= PAGES


async def test_no_line_typed_in_plain_mode_raises_brings_an_escape_code_or_leaves_a_cycle(harness):
    with no_leaks():
        assert await type_random_lines(harness, Random(1)) >= PAGES


async def press_random_keys(harness, rng):
    """Gives the pages that were reached."""
    seen = set()
    members = [await harness.arrives("ada"), await harness.arrives("lin"), await harness.arrives("kim", guest=True)]
    await harness.remembers(old_record("chance"), members[0])
    await harness.remembers(old_record("stand"), *members[1:])
    for step in range(20 + 30 * len(ROUTES)):
        for number, member in enumerate(members):
            if step % 30 == 20:
                go_home(member.navigator)
                await member.does(*ROUTES[(step // 30 + number) % len(ROUTES)])
            seen.add(type(member.navigator.page).__name__.removesuffix("Page"))
            send_random_input(member, rng)
        if rng.random() < 0.7:
            await harness.settle(rng.choice((0, 0.1, 0.5, 9)))
    await leave_the_room(harness, members)
    return seen


async def type_random_lines(harness, rng):
    seen = set()
    listeners = [await harness.listener("ada"), await harness.listener("lin", guest=True)]
    await harness.remembers(old_record("chance"), listeners[0])
    await harness.remembers(old_record("stand"), listeners[1])
    for step in range(20 + 20 * len(ROUTES)):
        for number, listener in enumerate(listeners):
            if step % 20 == 19:
                go_home(listener.navigator)
                for key in ROUTES[(step // 20 + number) % len(ROUTES)]:
                    await listener.types("" if key == "enter" else key)
            seen.add(type(listener.navigator.page).__name__.removesuffix("Page"))
            heard = await listener.types(rng.choice(LINES))
            assert heard.replace("\n", "").replace("\a", "").isprintable()
        await harness.settle(rng.choice((0, 1, 9)))
    await leave_the_room(harness, listeners)
    return seen
