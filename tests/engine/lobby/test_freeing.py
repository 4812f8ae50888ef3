"""The server's oldest generation is hardly ever collected, so tables and people must go by reference counting."""

import gc
import weakref
from collections import Counter

from engine.lobby.accounts.person import Person
from engine.lobby.player_session import PlayerSession
from engine.lobby.session_subscriber import SessionSubscriber
from engine.lobby.tables.broadcast import ViewBroadcaster
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.move_queue import MoveQueue
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import Table
from engine.lobby.tables.turn_timers import OpenPrompt, TurnTimers
from engine.lobby.tournaments.rounds import RoundRunner
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.tournaments.views import TournamentPlan
from engine.match import Match

KINDS = {Table, LiveMatch, MoveQueue, TurnTimers, OpenPrompt, ViewBroadcaster, SeatState, Person, Match}
KINDS |= {PlayerSession, SessionSubscriber}
KINDS |= {Tournament, RoundRunner}


def count_objects():
    return Counter(type(thing).__name__ for thing in gc.get_objects() if type(thing) in KINDS)


async def played_out(harness):
    ada, lin = await harness.table("ada", "lin", bots=1, cards=1)
    kim = harness.arrive("kim", guest=True)
    kim.watch(ada.view.code)
    await harness.play(ada, lin)
    return ada, lin, kim


async def played_again(harness):
    ada, lin, kim = await played_out(harness)
    ada.rematch()
    await harness.wait(30)
    ada.start()
    await harness.play(ada)
    return ada, lin, kim


async def walked_out_of(harness):
    viewers = await harness.table("ada", "lin", game="stand", bots=1)
    for viewer in viewers:
        viewer.answer()
        viewer.leave()
    return viewers


async def deserted(harness):
    return await harness.table("ada", "lin", game="stand")


async def never_started(harness):
    ada = harness.arrive("ada")
    ada.quick_match()
    return [ada]


async def taken_over(harness):
    return [*await harness.table("ada", "lin"), harness.arrive("ada")]


async def closed(harness):
    viewers = await harness.table("ada", "lin")
    harness.lobby.close_table(viewers[0].table)
    return viewers


async def quarantined(harness):
    viewers = await harness.table("ada", "lin", game="stand")
    viewers[0].answer()
    viewers[0].table.guard.trip()
    return viewers


async def played_in_a_tournament(harness):
    ada, *others = viewers = [harness.arrive(name) for name in ("ada", "lin", "kim")]
    ada.tournaments().create(TournamentPlan("chance", 2))
    for viewer in viewers:
        viewer.join(ada.subscriber.tournament.code)
    ada.tournaments().start()
    await harness.wait()
    for other in others:
        other.leave()
    return viewers


async def test_a_table_and_its_people_are_freed_without_a_collection_however_it_ends(harness):
    gc.collect()
    gc.disable()
    try:
        before = count_objects()
        for scenario in (
            played_out,
            played_again,
            walked_out_of,
            deserted,
            never_started,
            taken_over,
            closed,
            quarantined,
            played_in_a_tournament,
        ):
            viewers = [weakref.ref(viewer) for viewer in await scenario(harness)]
            assert count_objects()["Person"] > before["Person"]
            for session in list(harness.lobby.sessions):
                session.end()
            del session
            await harness.wait(8 * 24 * 3600)
            await harness.idle_writer()
            assert count_objects() - before == {}, scenario.__name__
            assert not any(viewer() for viewer in viewers)
    finally:
        gc.enable()
