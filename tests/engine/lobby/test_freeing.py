"""The server's oldest generation is hardly ever collected, so tables and people must go by reference counting."""

import gc
import weakref
from collections import Counter

from engine.lobby.chair import Chair
from engine.lobby.pacer import Pacer, Turn
from engine.lobby.person import Person
from engine.lobby.play import Play
from engine.lobby.showing import Showing
from engine.lobby.sitting import Sitting
from engine.lobby.table import Table
from engine.lobby.visit import Visit
from engine.match import Match

KINDS = {Table, Play, Sitting, Pacer, Turn, Showing, Chair, Person, Visit, Match}


def census():
    return Counter(type(thing).__name__ for thing in gc.get_objects() if type(thing) in KINDS)


async def played_out(saloon):
    ada, lin = await saloon.table("ada", "lin", bots=1, cards=1)
    kim = saloon.arrive("kim", guest=True)
    kim.watch(None)
    await saloon.play(ada, lin)
    return ada, lin, kim


async def played_again(saloon):
    ada, lin, kim = await played_out(saloon)
    ada.rematch()
    await saloon.wait(30)
    ada.start()
    await saloon.play(ada)
    return ada, lin, kim


async def walked_out_of(saloon):
    patrons = await saloon.table("ada", "lin", game="stand", bots=1)
    for patron in patrons:
        patron.answer()
        patron.leave()
    return patrons


async def deserted(saloon):
    return await saloon.table("ada", "lin", game="stand")


async def never_started(saloon):
    ada = saloon.arrive("ada")
    ada.quick_match()
    return [ada]


async def taken_over(saloon):
    return [*await saloon.table("ada", "lin"), saloon.arrive("ada")]


async def closed(saloon):
    patrons = await saloon.table("ada", "lin")
    saloon.lobby.close_table(patrons[0].table)
    return patrons


async def broken_off(saloon):
    patrons = await saloon.table("ada", "lin", game="stand")
    patrons[0].answer()
    patrons[0].table.fuse.blow()
    return patrons


async def test_a_table_and_its_people_are_freed_without_a_collection_however_it_ends(saloon):
    gc.collect()
    gc.disable()
    try:
        before = census()
        for story in (played_out, played_again, walked_out_of, deserted, never_started, taken_over, closed, broken_off):
            viewers = [weakref.ref(patron) for patron in await story(saloon)]
            assert census()["Person"] > before["Person"]
            for visit in list(saloon.lobby.visits):
                visit.end()
            del visit
            await saloon.wait(8 * 24 * 3600)
            await saloon.idle_writer()
            assert census() - before == {}, story.__name__
            assert not any(viewer() for viewer in viewers)
    finally:
        gc.enable()
