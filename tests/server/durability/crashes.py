"""Real games over SSH against a real server process, which is killed at random moments.

Each game has a party: two accounts in plain mode who press Enter, and a program that plays at random and keeps every
position that it is shown. After each kill, a copy of the data folder must hold all of those positions, in order.
"""

import asyncio
import json
import re
import shutil
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random

import msgspec

from engine.lobby.accounts.names import name_key
from engine.lobby.records.record import replay
from engine.lobby.records.verify import verify
from engine.registry import GAMES
from server.ssh.asyncssh_patches import asyncssh
from server.store import SqliteStore
from tests.support.ssh_client import connect, new_key, server_process
from tests.support.store_builders import sql, standing
from tests.support.stored_tables import live_tables

TIMEOUT = 150


def position(moves, view):
    return moves, hash(json.dumps(view, sort_keys=True))


def positions_of(record, seat):
    matches = replay(GAMES[record.game], record)
    return [position(match.moves, msgspec.to_builtins(match.view(seat))) for match in matches]


class Party:
    def __init__(self, game, rng, news):
        self.game = game
        self.shown = []
        self.ended = set()
        self._names = f"{game}A", f"{game}B", f"{game}P"
        self._keys = [new_key() for _ in self._names]
        self._rng = rng
        self._news = news
        self._unfolded = {}

    async def play_on(self, port):
        """One game after another, taking up whatever the server has kept."""
        while True:
            async with AsyncExitStack() as stack:
                host, friend, program = [
                    await stack.enter_async_context(await connect(port, key, name))
                    for key, name in zip(self._keys, self._names, strict=True)
                ]
                first = await host.create_process(f"plain quick {self.game}")
                await first.stdout.readline()
                listed = json.loads((await host.run("tables --json")).stdout)
                own = [one for one in listed if self._names[0] in one["players"]]
                codes = [one["code"] for one in own if one["status"] != "finished"]
                if not codes:
                    continue  # The host took over the last game's window before the server saw it close.
                bot = await program.create_process(f"bot join {codes[0]} --name {self._names[2]}")
                await bot.stdout.readline()
                second = await friend.create_process(f"plain join {codes[0]}")
                await second.stdout.readline()
                async with asyncio.TaskGroup() as group:
                    for player in (self._press_enter(first), self._press_enter(second), self._play_at_random(bot)):
                        group.create_task(player)

    async def _press_enter(self, process):
        while True:
            try:
                line = await asyncio.wait_for(process.stdout.readline(), 0.2)
            except TimeoutError:
                line = None  # An answer that came too soon after a changed question has to be given again.
            if line == "" or "Game over" in (line or ""):
                process.close()
                return
            if line is None or line.startswith("Your choice?"):
                process.stdin.write("\n")

    async def _play_at_random(self, process):
        async for line in process.stdout:
            message = json.loads(line) if line.endswith("\n") else {"type": "cut short"}
            if message["type"] == "update" and message["view"]:
                seen = position(message["moves"], message["view"])
                if self.shown[-1:] != [seen]:
                    self.shown.append(seen)
            elif message["type"] == "prompt":
                # Mostly the safe move, or it would go broke early and see no more questions.
                action = self._rng.choice(message["legal"]) if self._rng.random() < 0.5 else message["default"]
                with suppress(BrokenPipeError):
                    process.stdin.write(json.dumps({"prompt": message["prompt"], "action": action}) + "\n")
            elif message["type"] == "over":
                self.ended.add(message["match"])
            self._news.set()

    def check(self, store, folder):
        ids = sql(folder, "SELECT id FROM matches WHERE game = ? ORDER BY serial", self.game)
        finished = [store.record(match_id, None) for (match_id,) in ids]
        live = [record for _, record in live_tables(store) if record and record.game == self.game]
        assert self.ended <= {record.id for record in finished}, "an ending was shown and lost"
        assert not {record.id for record in live} & {record.id for record in finished}
        for record in finished:
            if record.id not in self._unfolded:
                verify(GAMES, record)
                assert (record.ending.manner, record.ending.absent, record.walked_out) == ("played", (), ())
                self._unfolded[record.id] = self._positions(record)
        stored = [seen for record in finished for seen in self._unfolded[record.id]]
        stored = iter(stored + [seen for record in live for seen in self._positions(record)])
        for seen in self.shown:
            assert seen in stored, f"move {seen[0]} of a game of {self.game} was shown and lost"
        self._check_ratings(store, finished)
        return Counter(
            finished=len(finished), rated=sum(record.rated for record in finished), moves_shown=len(self.shown)
        )

    def _positions(self, record):
        seats = [seat for seat, entrant in enumerate(record.seats) if entrant.kind == "program"]
        return positions_of(record, seats[0]) if seats else []

    def _check_ratings(self, store, finished):
        """Each finished match has moved them once."""
        for name in self._names[:2]:
            account = store.account_named(name_key(name))
            history = store.history(account.id, len(finished) + 1) if account else []
            changes = [line.rating_change for line in history if line.rating_change is not None]
            played = [record for record in finished if any(seat.name == name for seat in record.seats)]
            assert [line.id for line in reversed(history)] == [record.id for record in played]
            assert bool(changes) == any(record.rated for record in played)
            if changes:
                rated = standing(store, account.id, self.game)
                assert (rated.rating, rated.games) == (1000 + sum(changes), len(changes))


async def survive(folder, kills, seed):
    """Kill the server this often, and then let each party finish one more match. Returns the counts."""
    rng, news = Random(seed), asyncio.Event()
    parties = [Party(game, rng, news) for game in GAMES]

    for life in range(kills + 1):
        moves_due = sum(len(party.shown) for party in parties) + rng.randrange(1, 100)
        ended = [len(party.ended) for party in parties]

        def has_lived(last=life == kills, moves_due=moves_due, ended=ended):
            if last:
                return all(len(party.ended) > before for party, before in zip(parties, ended, strict=True))
            return sum(len(party.shown) for party in parties) >= moves_due

        async with server_process(folder, "--pace", "instant") as (process, port):
            playing = [asyncio.create_task(party.play_on(port)) for party in parties]
            try:
                for task in playing:
                    task.add_done_callback(lambda _: news.set())
                async with asyncio.timeout(TIMEOUT):
                    while not has_lived():
                        news.clear()
                        await news.wait()
                        for task in playing:
                            if task.done():
                                task.result()
                # Half of the kills come right behind a shown move, and the rest anywhere in the next few.
                if rng.random() < 0.5:
                    await asyncio.sleep(rng.uniform(0, 0.02))
                process.kill()
                await process.wait()
                await asyncio.wait(playing, timeout=TIMEOUT)  # They read all that was sent, and then fail.
            finally:
                for task in playing:
                    task.cancel()
                endings = await asyncio.gather(*playing, return_exceptions=True)
        for ending in endings:
            if not _is_a_lost_server(ending):
                raise ending
        counts = await _inspect(folder, parties)
    log = (folder / "log").read_text()
    assert not re.search(r"_failed|set_aside|rejected|library", log), log
    return counts


def _is_a_lost_server(error):
    if isinstance(error, ExceptionGroup):
        return all(map(_is_a_lost_server, error.exceptions))
    return isinstance(error, OSError | asyncssh.Error | json.JSONDecodeError)


async def _inspect(folder, parties):
    """On a copy, so that the server finds its folder just as the kill left it."""
    copy = shutil.copytree(folder / "data", folder / "copy")
    store = SqliteStore(copy)
    try:
        assert sql(copy, "PRAGMA integrity_check") == [("ok",)]
        return sum((party.check(store, copy) for party in parties), Counter())
    finally:
        await store.close()
        shutil.rmtree(copy)
