"""People who press anything, click anywhere and type nonsense."""

from random import Random

from tests.tui.pages.club import old_record
from tui.kit.look import Look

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
PAGES = {"Welcome", "Lobby", "List", "Waiting", "Table", "Help", "Reader", "Tutorial", "Replay", "Review"}
PAGES |= {"Leaderboard", "Profile"}
ROUTES = (("b",), ("p",), ("h", "enter"), ("h", "enter", "v"), ("l", "c"), ("l", "s"), ("n", "enter"), ("?", "s"))
ROUTES += (("c",), ("s",), ("o", "end", "up", "up", "enter"), ("m",), ("o",), ())


def go_home(usher):
    usher.field = None
    while usher.page is not usher.base:
        usher.back()
    usher.attempt(usher.visit.leave)


def fidget(member, whim):
    usher, controls, roll = member.usher, member.controls, whim.random()
    panes = member.panes()
    if roll < 0.7:
        key = whim.choice(KEYS)
        usher.attempt(lambda: controls.press(key, key if len(key) == 1 else None))
    elif roll < 0.92:
        box = whim.choice(panes).box
        x, y = box.x + whim.randrange(box.width), box.y + whim.randrange(box.height)
        usher.attempt(lambda: controls.click_at(panes, x, y))
    elif roll < 0.96:
        member.wheel(whim.choice((-1, 1)))
    elif roll < 0.98:
        member.paste(whim.choice(PASTES))
    else:
        member.size, usher.look = whim.choice(SIZES), Look(whim.choice(("256", "none")), whim.random() < 0.5)
    assert {len(row.cells) for row in member.rows()} == {member.size[0]}


async def test_no_key_or_click_on_any_page_raises(open_club, seed=1):
    club, whim, seen = open_club(pace=0.4), Random(seed), set()
    members = [await club.arrives("ada"), await club.arrives("lin"), await club.arrives("kim", guest=True)]
    await club.remembers(old_record("chance"), members[0])
    await club.remembers(old_record("stand"), *members[1:])
    for step in range(20 + 30 * len(ROUTES)):
        for number, member in enumerate(members):
            if step % 30 == 20:
                go_home(member.usher)
                await member.does(*ROUTES[(step // 30 + number) % len(ROUTES)])
            seen.add(type(member.usher.page).__name__.removesuffix("Page"))
            fidget(member, whim)
        if whim.random() < 0.7:
            await club.settle(whim.choice((0, 0.1, 0.5, 9)))
    await club.settle()
    assert seen >= PAGES


async def test_no_line_typed_in_plain_mode_raises_or_brings_an_escape_code(club, seed=1):
    whim, seen = Random(seed), set()
    listeners = [await club.listener("ada"), await club.listener("lin", guest=True)]
    await club.remembers(old_record("chance"), listeners[0])
    await club.remembers(old_record("stand"), listeners[1])
    for step in range(20 + 20 * len(ROUTES)):
        for number, listener in enumerate(listeners):
            if step % 20 == 19:
                go_home(listener.usher)
                for key in ROUTES[(step // 20 + number) % len(ROUTES)]:
                    await listener.types("" if key == "enter" else key)
            seen.add(type(listener.usher.page).__name__.removesuffix("Page"))
            heard = await listener.types(whim.choice(LINES))
            assert heard.replace("\n", "").replace("\a", "").isprintable()
        await club.settle(whim.choice((0, 1, 9)))
    assert seen >= PAGES
