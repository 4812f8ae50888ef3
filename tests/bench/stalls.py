"""The longest that one request holds the event loop, at ten times the usual size.

    python -m tests.bench.stalls [NAME ...]

A stall is the CPU time of one whole turn of the loop. The clients run on the same loop, so each figure is a little too
high. To add a request, write an async function of a `Room` and mark it `@request`. Each gets a server of its own. What
it does before `room.begin()` is not timed, and what it returns is printed beside its figure.
"""

import asyncio
import gc
import selectors
import sys
import tempfile
import time
import tracemalloc
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.chance.actions import Bid, Pass
from engine.lobby.records.record import RecordedPlayer
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tournaments.saved import GameResult, Pairing
from engine.lobby.tournaments.views import MOST_ENTRANTS, MOST_ROUNDS, TournamentPlan
from server.app import Server, ServerConfig
from tests.bench.full_store import code_of, fill, time_start
from tests.support.matches import play_match, saved_table_of
from tests.support.scenarios import ShortWaitClock
from tests.support.ssh_client import connect

LIMIT = 0.1
VIEWERS = 20
TO_HISTORY = ("", "history")
"""A guest is first asked for a name."""
REQUESTS = {}
_serials = count()


def request(function):
    REQUESTS[function.__name__] = function
    return function


class TimingSelector(selectors.DefaultSelector):
    """Measures the CPU time from each wait of the loop to the next."""

    longest = 0.0
    woke = 0.0

    def select(self, timeout=None):
        self.longest = max(self.longest, time.thread_time() - self.woke)
        ready = super().select(timeout)
        self.woke = time.thread_time()
        return ready


class Room:
    """A real server on loopback, and ways to fill it and to ask things of it."""

    def __init__(self, server, selector):
        self.server, self.selector = server, selector

    def begin(self):
        self.selector.longest, self.selector.woke = 0.0, time.thread_time()

    async def store(self, record):
        """Under an id of its own, so that no cache has seen it."""
        record = replace(record, id=f"match{next(_serials)}")
        self.server.store.end_match(saved_table_of(record), record, lambda changes: None)
        await self.server.store.flush()
        return record

    async def run(self, command, lines=()):
        """What the command printed, with these lines piped to it."""
        async with await connect(self.server.port) as client:
            done = await client.run(command, input="".join(f"{line}\n" for line in lines), encoding="utf-8")
        assert done.exit_status == 0, done
        return done.stdout


@cache
def bidding_war():
    """36 cards among six players, who all answer every raise of $100."""

    def choose(match, seat):
        view = match.view(seat)
        if view.sale:
            return None
        is_keen = view.standing_bid < min(2_600, view.me.cash // 3)
        richest = max(view.awaited, key=lambda other: view.players[other].cash)
        return Bid(view.standing_bid + 100) if is_keen and (seat == richest or len(view.awaited) < 3) else Pass()

    seats = [RecordedPlayer(name, "guest") for name in ("ada", "bo", "cy", "di", "ed", "flo")]
    record = play_match(seats=seats, options={"cards": 36}, choose=choose)
    assert len(record.moves) >= 8_000, len(record.moves)
    return record


def opening(record):
    return ["replay by id", record.id]


@request
async def replay_270_lines(room):
    record = await room.store(bidding_war())
    room.begin()
    heard = await room.run("plain", [*TO_HISTORY, *[*opening(record), "back"] * 90])
    assert heard.count("Replay of match") == 90, heard[-2000:]
    return f"{len(record.moves):,} moves, opened and closed 90 times"


@request
async def replay_to_the_end(room):
    records = [await room.store(record) for record in (bidding_war(), play_match("stand"))]
    room.begin()
    for record in records:
        heard = await room.run("plain", [*TO_HISTORY, *opening(record), "last", *["b"] * 100])
        assert "Game over" in heard, heard[-2000:]
    return "both games: to the last move, and 100 steps back"


@request
async def review(room):
    record = await room.store(bidding_war())
    room.begin()
    began = time.monotonic()
    assert "costliest decisions" in await room.run("plain", [*TO_HISTORY, *opening(record), "review", "1"])
    assert "mistakes" in await room.run(f"review {record.id} --json")
    return f"answered in {time.monotonic() - began:.1f} s, the worker's start included"


@request
async def record(room):
    war = await room.store(bidding_war())
    room.begin()
    return f"{len(await room.run(f'record {war.id}')):,} bytes"


@request
async def daily(room):
    room.begin()
    began = time.monotonic()
    heard = await asyncio.gather(*(room.run("plain daily", [""] * 15) for _ in range(VIEWERS)))
    assert all("You got " in one for one in heard), heard[0][-2000:]
    return f"{VIEWERS} play all five at once in {time.monotonic() - began:.1f} s, their making included"


@request
async def twenty_viewers(room):
    await _view_together(room, room.begin)
    stall = room.selector.longest
    held = await _view_together(room, tracemalloc.start)  # Apart, since tracing slows everything.
    tracemalloc.stop()
    room.begin()
    room.selector.longest = stall
    return f"{held / 1e6:.1f} MB for all of them, {held / VIEWERS / 1e6:.2f} MB each"


async def _view_together(room, begin):
    record = await room.store(bidding_war())
    clients = [await connect(room.server.port) for _ in range(VIEWERS)]
    viewers = [await client.create_process("plain", encoding="utf-8") for client in clients]

    async def tell(viewer, lines, awaited):
        viewer.stdin.write("".join(f"{line}\n" for line in lines))
        await viewer.stdout.readuntil(awaited)

    for viewer in viewers:
        await tell(viewer, TO_HISTORY, "Replay by id")
    begin()
    for viewer in viewers:
        await tell(viewer, opening(record), "Replay of match")
    await asyncio.gather(*(tell(viewer, ["last"], "Game over") for viewer in viewers))
    held, _ = tracemalloc.get_traced_memory()
    for client in clients:
        client.abort()
    return held


@asynccontextmanager
async def restarted(room, clock=None, **games):
    """Another server, timed from when it opens a folder that is full of games."""
    with tempfile.TemporaryDirectory() as folder:
        config = ServerConfig(Path(folder, "data"), Path(folder, "keys"))
        await fill(config.data_dir, **games)
        room.begin()
        server = Server(config, clock)
        try:
            await server.open()
            yield Room(server, room.selector), config
        finally:
            await server.close()


@request
async def start_up(room):
    async with restarted(room, live=1_000, slow=2_000) as (full, config):
        assert len((await full.run("tables")).splitlines()) == 3_000
        assert "Lobby." in await full.run("plain", [""])
        await asyncio.sleep(0)
        full.server.lobby.announce("Last orders.")
        await full.server.close()
        listening, answered, _ = await time_start(config.data_dir, config.keys_dir, ask=True)
        *_, stopped = await time_start(config.data_dir, config.keys_dir, ask=False)
    return (
        f"1,000 live and 2,000 slow: listens after {listening:.1f} s of CPU, answers after {answered:.1f}. "
        f"SIGTERM in between ends it in {stopped:.2f} s"
    )


@request
async def load_a_long_match(room):
    war = bidding_war()
    async with restarted(room, live=1, record=replace(war, moves=war.moves[:8_000], ending=None)) as (full, _):
        began = time.monotonic()
        heard = await full.run(f"plain watch {code_of(0)}", ["look"])
        assert "of 36" in heard, heard
        assert full.server.lobby.tables[code_of(0)].live_match.move_queue.match.moves == 8_000
        return f"8,000 moves, shown after {time.monotonic() - began:.1f} s"


@request
async def all_deadlines_at_once(room):
    clock = ShortWaitClock()
    async with restarted(room, clock, live=1_000, slow=2_000, seconds_left=600) as (full, _):
        lobby, began = full.server.lobby, time.process_time()
        await asyncio.sleep(0)
        clock.advance(600)
        async with asyncio.timeout(300):
            while sum(table.live_match is not None for table in lobby.tables.values()) < 2_000:
                await asyncio.sleep(0.5)
        await full.server.store.flush()
        return f"2,000 slow games loaded and answered by the clock in {time.process_time() - began:.0f} s of CPU"


@request
async def tournament_of_200(room):
    """Its last round of 20, where pairing is hardest. All 200 wait on its page in plain mode."""
    lobby, rng = room.server.lobby, Random(1)
    organiser = lobby.people.with_key("key", "olga")
    organiser.key = "key"
    tournament = lobby.tournaments.create(organiser, TournamentPlan("stand", MOST_ROUNDS))
    clients = [await connect(room.server.port) for _ in range(MOST_ENTRANTS)]
    entrants = [await client.create_process(f"plain join {tournament.code}", encoding="utf-8") for client in clients]
    for entrant in entrants:
        await entrant.stdout.readuntil("Wait here")
    for _ in range(MOST_ROUNDS - 1):
        order = rng.sample(range(MOST_ENTRANTS), MOST_ENTRANTS)
        games = [Pairing(tuple(order[at : at + 4]), GameResult((1, 2, 3, 4))) for at in range(0, MOST_ENTRANTS, 4)]
        tournament.saved.rounds.append(games)
    room.begin()
    began = time.monotonic()
    lobby.tournaments.start(tournament, organiser.id)
    for entrant in entrants:
        await entrant.stdout.readuntil("The dice are sealed")
    took, stall = time.monotonic() - began, room.selector.longest
    for client in clients:
        client.abort()
    room.begin()
    room.selector.longest = stall
    return f"paired and seated in {took:.1f} s"


async def measure(function, selector):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(ServerConfig(Path(folder, "data"), Path(folder, "keys"), time_control=TimeControl(pace=0)))
        try:
            await server.open()
            note = await function(Room(server, selector))
            await asyncio.sleep(0)
            return selector.longest, note
        finally:
            await server.close()


def main(names):
    gc.disable()  # As in `serve`.
    selector, stalls = TimingSelector(), []
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner:
        for name in names or REQUESTS:
            stall, note = runner.run(measure(REQUESTS[name], selector))
            stalls.append(stall)
            print(f"{name:<22}{stall * 1000:>5.0f} ms{'  TOO LONG' if stall > LIMIT else ''}  {note or ''}", flush=True)
    return int(max(stalls) > LIMIT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
