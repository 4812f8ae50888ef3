"""The main pages, with full lists and the longest names."""

import pytest
from msgspec.structs import replace

from tests.tui.pages.club import old_record
from tests.tui.scenes import LONGEST_NAMES, assert_matches_snapshot
from tui.kit.look import Look

CHAT = ("Anyone for a game?", "はい、やりましょう 🎲", "A message so long that it takes more than a line to say. " * 2)


async def crowd(club):
    members = []
    for number, name in enumerate(LONGEST_NAMES):
        members.append(await club.arrives(f"member{number}"))
        await members[-1].type(name.replace(" 🎲 ", "🎲")).does("enter")
        assert "member" not in members[-1].visit.person.name
    return members


async def chat(members):
    for member, words in zip(members, CHAT, strict=False):
        await member.paste(words).does("enter")


async def with_a_past(club):
    members = await crowd(club)
    for number in range(40):
        record = old_record(("chance", "stand")[number % 2])
        seated = [members[0], members[1 + number % 5]][:: 1 if number % 3 else -1]
        ending = replace(record.ending, at=1_800_000_000 + 4000 * number)
        await club.remembers(record, *seated, id=f"{number:012x}", rated=True, ending=ending)
    return members[0]


async def welcome(club):
    return await club.arrives(LONGEST_NAMES[0])


async def lobby(club):
    members = await crowd(club)
    await chat(members)
    members[1].visit.create("chance")
    for member in members[2:]:
        member.visit.join(members[1].visit.table.code)
    for number in range(30):
        (await club.arrives(f"Wanderer{number}", guest=True)).visit.create(("chance", "stand")[number % 2])
    return members[0]


async def waiting(club):
    members = await crowd(club)
    members[0].visit.create("chance", private=True)
    for member in members[1:]:
        member.visit.join(members[0].visit.table.code)
    await chat(members)
    return members[0]


async def new_table(club):
    return (await crowd(club))[1].press("n")


async def settings(club):
    return (await crowd(club))[1].press("o", "down")


async def keys(club):
    return (await crowd(club))[1].press("?", "c").move_to("Keys")


async def history(club):
    return (await with_a_past(club)).press("h")


async def review(club):
    return (await with_a_past(club)).press("h", "down", "enter", "v")


async def leaderboard(club):
    return (await with_a_past(club)).press("b")


async def profile(club):
    return (await with_a_past(club)).press("p")


@pytest.mark.parametrize(
    "reach", [welcome, lobby, waiting, new_table, settings, keys, history, review, leaderboard, profile]
)
async def test_the_page_looks_as_it_did_and_can_be_drawn_in_ascii(club, reach):
    member = await reach(club)
    await club.settle(1)
    for member.size in ((80, 24), (120, 40)):
        name = f"{reach.__name__.replace('_', '-')}-{member.size[0]}x{member.size[1]}"
        assert_matches_snapshot(member.text(), __file__, name)
        assert member.text(Look("none", ascii=True)).isascii()
