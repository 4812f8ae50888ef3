"""A relay on loopback that delays a real SSH connection by the test's own clock."""

import asyncio

from tests.support.ssh_client import open_terminal

_QUIET_TURNS = 12


class SlowNetwork:
    """Connects terminals to a server that runs on a `ManualClock`, and moves that clock."""

    def __init__(self, server, clock):
        self.server = server
        self.clock = clock
        self.terminals_report = False
        """They answer status queries, as real ones do."""
        self._passed = 0
        self._listeners, self._transports = [], []

    async def connect(self, name, command=None, **options):
        """The link is instant until the terminal's `one_way`, a function that gives each delay, is set."""
        loop, terminals = asyncio.get_running_loop(), []

        def delay():
            return terminals[0].one_way() if terminals else 0

        near, far = _End(self, delay), _End(self, delay)
        near.other, far.other = far, near
        self._listeners.append(await loop.create_server(lambda: near, "127.0.0.1", 0))
        await loop.create_connection(lambda: far, "127.0.0.1", self.server.port)
        terminal = await open_terminal(self._listeners[-1].sockets[0].getsockname()[1], command, name=name, **options)
        terminal.one_way = lambda: 0
        if self.terminals_report:
            terminal.screen.write_process_input = terminal.send
        terminals.append(terminal)
        await self.wait(0.5)
        return terminal

    async def wait(self, seconds=0.0):
        until = self.clock.time + seconds
        await self._settle()
        while self.clock.fire_next(until):
            await self._settle()
        self.clock.time = until

    def close(self):
        for listener in self._listeners:
            listener.close()
        for transport in self._transports:
            transport.abort()

    async def _settle(self):
        """Until the loop has had nothing to do for a while."""
        loop, quiet = asyncio.get_running_loop(), 0
        while quiet < _QUIET_TURNS:
            passed = self._passed
            if self.server.store._writer._pending:
                await self.server.store.flush()
            await asyncio.sleep(0)
            quiet = 0 if loop._ready or passed != self._passed else quiet + 1


class _End(asyncio.Protocol):
    """What comes in here goes out at the other end, late and in order."""

    def __init__(self, network, delay):
        self._network, self._delay = network, delay
        self._transport, self._early, self._due, self._waiting = None, b"", 0.0, []

    def connection_made(self, transport):
        self._transport = transport
        self._network._transports.append(transport)
        transport.write(self._early)

    def data_received(self, data):
        clock = self._network.clock
        self._network._passed += 1
        self._due = max(self._due, clock.now() + self._delay())
        self._waiting.append(data)
        if self._due > clock.now() or len(self._waiting) > 1:
            clock.later(self._due - clock.now(), self._pass_on)
        else:
            self._pass_on()

    def _pass_on(self):
        data, other = self._waiting.pop(0), self.other
        if other._transport is None:
            other._early += data
        elif not other._transport.is_closing():
            other._transport.write(data)
