"""The main pages, with full lists and the longest names."""

import pytest
from msgspec.structs import replace

from tests.support.screens import LONGEST_NAMES, assert_matches_snapshot, compositor_cells, differ_cells
from tests.support.store_builders import settle_ratings
from tests.support.ui import old_record
from tui.render.terminal_caps import TerminalCaps

CHAT = ("Anyone for a game?", "はい、やりましょう 🎲", "A message so long that it takes more than a line to say. " * 2)


async def crowd(harness):
    members = []
    for number, name in enumerate(LONGEST_NAMES):
        members.append(await harness.arrives(f"member{number}"))
        await members[-1].type(name.replace(" 🎲 ", "🎲")).does("enter")
        assert "member" not in members[-1].session.person.name
    return members


async def chat(members):
    for member, words in zip(members, CHAT, strict=False):
        await member.paste(words).does("enter")


async def with_a_past(harness):
    members = await crowd(harness)
    for number in range(40):
        record = old_record(("chance", "stand")[number % 2])
        seated = [members[0], members[1 + number % 5]][:: 1 if number % 3 else -1]
        ending = replace(record.ending, at=1_800_000_000 + 4000 * number)
        await harness.remembers(record, *seated, id=f"{number:012x}", rated=True, ending=ending)
    return members[0]


async def welcome(harness):
    return await harness.arrives(LONGEST_NAMES[0])


async def lobby(harness):
    members = await crowd(harness)
    await chat(members)
    members[1].session.create("chance")
    for member in members[2:]:
        member.session.join(members[1].session.table.code)
    for number in range(30):
        (await harness.arrives(f"Wanderer{number}", guest=True)).session.create(("chance", "stand")[number % 2])
    return members[0]


async def waiting(harness):
    members = await crowd(harness)
    members[0].session.create("chance", private=True)
    for member in members[1:]:
        member.session.join(members[0].session.table.code)
    await chat(members)
    return members[0]


async def new_table(harness):
    return (await crowd(harness))[1].press("n")


async def settings(harness):
    return (await crowd(harness))[1].press("o", "down")


async def keys(harness):
    return (await crowd(harness))[1].press("?", "c").move_to("Keys")


async def history(harness):
    return (await with_a_past(harness)).press("h")


async def review(harness):
    return (await with_a_past(harness)).press("h", "down", "enter", "v")


async def leaderboard(harness):
    member = await with_a_past(harness)
    settle_ratings(harness.folder)
    return member.press("b")


async def profile(harness):
    return (await with_a_past(harness)).press("p")


PAGES = (welcome, lobby, waiting, new_table, settings, keys, history, review, leaderboard, profile)


@pytest.mark.parametrize("reach", PAGES)
async def test_the_page_looks_as_it_did_and_can_be_drawn_in_ascii(harness, reach):
    member = await reach(harness)
    await harness.settle(1)
    for member.size in ((40, 18), (80, 24), (120, 40)):
        name = f"{reach.__name__.replace('_', '-')}-{member.size[0]}x{member.size[1]}"
        assert_matches_snapshot(member.text(), __file__, name)
        assert member.text(TerminalCaps("none", ascii=True)).isascii()
        assert compositor_cells(member) == differ_cells(member)
