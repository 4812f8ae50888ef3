"""The whole server, put together: store, lobby, reception and door."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from engine.lobby.clock import Clock, Timing
from engine.lobby.house import House, HouseRules
from engine.lobby.lobby import Lobby
from engine.lobby.recovery import recover
from engine.registry import GAMES
from server.calls.screens import running_apps
from server.clock import LoopClock
from server.door import Door
from server.keys import host_keys
from server.limits import Limits
from server.logs import log
from server.metrics import Readings, serve_metrics
from server.reception import Reception
from server.store import SqliteStore
from server.thinking import Worker

CLOSING = "The server is stopping. Every game is saved, and goes on when it is back."


@dataclass(frozen=True, slots=True)
class Plan:
    data_dir: Path
    keys_dir: Path
    host: str = "127.0.0.1"
    port: int = 0
    public_host: str | None = None
    public_port: int | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    timing: Timing = field(default_factory=Timing)
    limits: Limits = field(default_factory=Limits)
    decks: Mapping[str, object] = field(default_factory=dict)
    """By game. The built-in ones stand in for any left out."""


def build_house(plan: Plan, store: SqliteStore, clock: Clock, think: Worker) -> House:
    decks = {name: plan.decks.get(name) or game.builtin_deck() for name, game in GAMES.items()}
    for name, game in GAMES.items():
        game.warm(decks[name])
    limits = plan.limits
    rules = HouseRules(
        tables=max(limits.connections, 100) * 5 // 4,
        tables_per_person=limits.tables_per_person,
        chat_length=limits.chat_length,
        chat_per_minute=limits.chat_per_minute,
        code_guesses_per_minute=limits.code_guesses_per_minute,
    )
    return House(GAMES, decks, clock, store, plan.timing, rules, think, log)


class Room:
    """Make it inside a running loop. `close` it even if `open` is refused."""

    def __init__(self, plan: Plan, clock: Clock | None = None) -> None:
        keys = host_keys(plan.keys_dir)
        clock = clock or LoopClock()
        self.port = 0
        self.fingerprint = keys[0].get_fingerprint()
        self.store = SqliteStore(plan.data_dir)
        self.worker = Worker(clock)
        self.lobby = Lobby(build_house(plan, self.store, clock, self.worker))
        self.reception = Reception(self.lobby, self.store, plan.limits, plan.keys_dir, self._enforce)
        self.door = Door(plan.limits, keys, refusal=self.reception.refusal, answer=self.reception.answer)
        self.metrics: asyncio.Server | None = None
        self._plan = plan

    async def open(self) -> None:
        plan = self._plan
        recover(self.lobby)
        if plan.metrics_port is not None:
            self.metrics = await self._serve_metrics(plan.metrics_port)
        self.port = await self.door.open(plan.host, plan.port)
        host = plan.public_host or (
            "localhost" if plan.host in ("127.0.0.1", "::1", "0.0.0.0", "::", "") else plan.host
        )
        port = plan.public_port or self.port
        self.reception.ssh = f"ssh -t {f'-p {port} ' * (port != 22)}{host}"

    async def close(self) -> None:
        if self.metrics:
            self.metrics.close()
        await self.door.close(CLOSING)
        self.lobby.stop()
        self.worker.close()
        await self.store.close()
        if running_apps:
            await asyncio.wait(running_apps, timeout=0.5)

    def _enforce(self) -> None:
        for link in self.door.links:
            if reason := self.reception.refusal(link.caller.address, link.caller.key):
                link.dismiss(reason)

    async def _serve_metrics(self, port: int) -> asyncio.Server:
        lobby, door = self.lobby, self.door
        gauges = {
            "connections": ("Open SSH connections.", lambda: door.connections),
            "people": ("People and outside bots in the room.", lambda: len(lobby.visits)),
            "tables": ("Tables of any status.", lambda: len(lobby.tables)),
            "disk_failing": ("1 while writes fail and tables are paused.", lambda: int(self.store.failing)),
        }
        counters = {
            "moves": ("Moves played and stored.", lambda: lobby.house.moves_played),
            "frames": ("Frames painted.", lambda: self.reception.frames.painted),
            "bot_fallbacks": ("Expert moves made by the normal bot for want of time.", lambda: self.worker.fallbacks),
            "logins": ("Logins.", lambda: door.counters.logins),
            "refusals": ("Connections and channels turned away.", lambda: door.counters.refusals),
            "timeouts": ("Connections ended for slowness, idleness or silence.", lambda: door.counters.timeouts),
            "overflows": ("Channels ended because the client read too little.", lambda: door.counters.overflows),
            "sent_bytes": ("Bytes sent to clients.", lambda: door.counters.bytes_sent),
            "received_bytes": ("Bytes received from clients.", lambda: door.counters.bytes_received),
        }

        def trouble() -> str | None:
            return "The database cannot be written, so the tables are paused." if self.store.failing else None

        return await serve_metrics(self._plan.metrics_host, port, _named(gauges), _named(counters), trouble)


def _named(readings: Readings) -> Readings:
    return {f"lastcall_{name}": reading for name, reading in readings.items()}
