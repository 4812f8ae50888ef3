"""The whole server, put together: store, lobby, command router and SSH listener."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from engine.game import AnyGame
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.context import LobbyContext, LobbyLimits
from engine.lobby.lobby import Lobby
from engine.lobby.records.recovery import recover_in_slices
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.handlers.router import CommandRouter
from server.handlers.tui import running_apps
from server.limits import Limits
from server.runtime.clock import LoopClock
from server.runtime.gc_policy import full_collections
from server.runtime.logs import log
from server.runtime.metrics import Readings, serve_metrics
from server.ssh import SshListener
from server.ssh.key_files import KeyList, host_keys
from server.store import SqliteStore
from server.workers.client import BotWorker, JobWorker
from tui.presenter import GameUi
from tui.registry import GAME_UIS, check_game_uis

_KEY_CHECK_SECONDS = 1.0
CLOSING = "The server is stopping. Every game is saved, and goes on when it is back."


@dataclass(frozen=True, slots=True)
class ServerConfig:
    data_dir: Path
    keys_dir: Path
    host: str = "127.0.0.1"
    port: int = 0
    public_host: str | None = None
    public_port: int | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    time_control: TimeControl = field(default_factory=TimeControl)
    limits: Limits = field(default_factory=Limits)
    decks: Mapping[str, object] = field(default_factory=dict)
    """By game. The built-in ones stand in for any left out."""
    games: Mapping[str, AnyGame] = field(default_factory=lambda: GAMES)
    game_uis: Mapping[str, GameUi] = field(default_factory=lambda: GAME_UIS)
    proxy_networks: tuple[IPv4Network | IPv6Network, ...] = ()


def build_context(
    config: ServerConfig, store: SqliteStore, clock: Clock, worker: BotWorker, jobs: JobWorker
) -> LobbyContext:
    decks = {name: config.decks.get(name) or game.builtin_deck() for name, game in config.games.items()}
    for name, game in config.games.items():
        game.warm(decks[name])
    limits = config.limits
    lobby_limits = LobbyLimits(
        tables=max(limits.connections, 100) * 5 // 4,
        tables_per_person=limits.tables_per_person,
        tables_per_address=limits.tables_per_address or limits.connections_per_address,
        starts_per_minute=limits.starts_per_minute,
        grace_seconds=limits.grace_seconds,
        limit_loopback=limits.limit_loopback,
        chat_length=limits.chat_length,
        chat_per_minute=limits.chat_per_minute,
        code_attempts_per_minute=limits.code_guesses_per_minute,
    )
    return LobbyContext(config.games, decks, clock, store, config.time_control, lobby_limits, worker, log, jobs)


class Server:
    """Owns the server's parts. Make it inside a running loop, and `close` it even if `open` is refused."""

    def __init__(self, config: ServerConfig, clock: Clock | None = None) -> None:
        check_game_uis(config.games, config.game_uis)
        keys = host_keys(config.keys_dir)
        clock = clock or LoopClock()
        self.port = 0
        self.fingerprint = keys[0].get_fingerprint()
        self.store = SqliteStore(config.data_dir)
        self.worker = BotWorker(clock)
        self.jobs = JobWorker(clock)
        self.lobby = Lobby(build_context(config, self.store, clock, self.worker, self.jobs))
        admins, allowed = KeyList(config.keys_dir / "admins"), KeyList(config.keys_dir / "allowed")
        self.router = CommandRouter(
            self.lobby, self.store, config.limits, config.game_uis, admins, allowed, self._dismiss_refused_clients
        )
        self.listener = SshListener(
            config.limits,
            keys,
            refusal=self.router.refusal_reason,
            route=self.router.route,
            proxies=config.proxy_networks,
        )
        self.metrics: asyncio.Server | None = None
        self._config = config
        self._key_lists = admins, allowed
        self._listed_keys = [keys.fingerprints for keys in self._key_lists]
        self._next_key_check = ResettableTimer(LoopClock())

    async def open(self) -> None:
        await self.listen()
        await self.restore()

    async def restore(self, stopping: asyncio.Event | None = None) -> None:
        """Bring the tables back, and then let in whoever has called meanwhile. It gives up once `stopping` is set."""
        for _ in recover_in_slices(self.lobby):
            await asyncio.sleep(0)
            if stopping and stopping.is_set():
                return
        await self.listener.start_accepting()

    async def listen(self) -> None:
        """Take the ports. Callers wait until `restore` is done."""
        config = self._config
        if config.metrics_port is not None:
            self.metrics = await self._serve_metrics(config.metrics_port)
        self.port = await self.listener.open(config.host, config.port, accept=False)
        self._check_key_lists()
        host = config.public_host or (
            "localhost" if config.host in ("127.0.0.1", "::1", "0.0.0.0", "::", "") else config.host
        )
        port = config.public_port or self.port
        self.router.ssh_command = f"ssh -t {host}" if port == 22 else f"ssh -t -p {port} {host}"

    async def close(self) -> None:
        self._next_key_check.clear()
        if self.metrics:
            self.metrics.close()
        await self.listener.close(CLOSING)
        self.lobby.stop()
        self.worker.close()
        self.jobs.close()
        await self.store.close()
        if running_apps:
            await asyncio.wait(running_apps, timeout=0.5)

    def _check_key_lists(self) -> None:
        """A key that is taken off a list loses its open windows too."""
        self._next_key_check.set(_KEY_CHECK_SECONDS, self._check_key_lists)
        if (listed := [keys.fingerprints for keys in self._key_lists]) != self._listed_keys:
            self._listed_keys = listed
            self._dismiss_refused_clients()

    def _dismiss_refused_clients(self) -> None:
        for channel in self.listener.channels:
            if reason := self.router.refusal_reason(channel.client.address, channel.client.key):
                channel.dismiss(reason)

    async def _serve_metrics(self, port: int) -> asyncio.Server:
        lobby, listener = self.lobby, self.listener
        collections_at_start = full_collections()
        gauges = {
            "connections": ("Open SSH connections.", lambda: listener.connections),
            "people": ("People and outside bots in the room.", lambda: len(lobby.sessions)),
            "tables": ("Tables of any status.", lambda: len(lobby.tables)),
            "disk_failing": ("1 while writes fail and tables are paused.", lambda: int(self.store.failing)),
        }
        counters = {
            "moves": ("Moves played and stored.", lambda: lobby.context.moves_played),
            "frames": ("Frames painted.", lambda: self.router.scheduler.painted),
            "bot_fallbacks": ("Expert moves made by the normal bot for want of time.", lambda: self.worker.fallbacks),
            "logins": ("Logins.", lambda: listener.counters.logins),
            "refusals": ("Connections and channels turned away.", lambda: listener.counters.refusals),
            "timeouts": ("Connections ended for slowness, idleness or silence.", lambda: listener.counters.timeouts),
            "overflows": ("Channels ended because the client read too little.", lambda: listener.counters.overflows),
            "sent_bytes": ("Bytes sent to clients.", lambda: listener.counters.bytes_sent),
            "received_bytes": ("Bytes received from clients.", lambda: listener.counters.bytes_received),
            "full_collections": ("Full garbage collections.", lambda: full_collections() - collections_at_start),
        }

        def health_problem() -> str | None:
            return "The database cannot be written, so the tables are paused." if self.store.failing else None

        return await serve_metrics(self._config.metrics_host, port, _named(gauges), _named(counters), health_problem)


def _named(readings: Readings) -> Readings:
    return {f"lastcall_{name}": reading for name, reading in readings.items()}
