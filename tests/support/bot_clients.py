"""Outside bots for tests, on a real SSH connection, and a person for them to sit with."""

import asyncio
import json
from contextlib import suppress

from engine.lobby import codes
from tests.support.ssh_client import TIMEOUT, connect, until


class BotClient:
    """Keeps every line that it is sent."""

    def __init__(self, connection, process):
        self.connection, self.process = connection, process
        self.received = []

    @classmethod
    async def start(cls, server, command, key=None, **options):
        connection = await connect(server.port, key)
        return cls(connection, await connection.create_process(f"bot {command}", encoding=None, **options))

    def send(self, data):
        with suppress(BrokenPipeError):  # The last lines may be read after the server has hung up.
            self.process.stdin.write(data)

    def answer(self, prompt, action=None):
        self.send(json.dumps({"prompt": prompt["prompt"], "action": action or prompt["default"]}).encode() + b"\n")

    async def next(self, *kinds, **fields):
        """The next line of one of these kinds, with these fields."""
        async with asyncio.timeout(TIMEOUT):
            while line := await self.process.stdout.readline():
                self.received.append(message := json.loads(line))
                if message["type"] in kinds and fields.items() <= message.items():
                    return message
        raise AssertionError(f"ended before {kinds} {fields}: {self.received[-3:]} {await self.process.stderr.read()}")

    async def play_out(self, choose=lambda prompt: None):
        while (message := await self.next("prompt", "over"))["type"] == "prompt":
            self.answer(message, choose(message))
        return message

    async def status(self):
        return (await self.process.wait(timeout=TIMEOUT)).exit_status


class TableHost:
    """A person who has opened a table. The lobby treats them as it does anyone behind a screen."""

    def __init__(self, server, game):
        self.view = None
        self.session = server.lobby.enter(server.lobby.people.guest(codes.new_code(codes.REJOIN), "lin"), self)
        self.session.create(game)
        self.table = self.session.table

    def show_table(self, view):
        self.view = view

    def show_lobby(self, view): ...

    def refused(self, reason): ...

    def inform(self, text): ...

    def dismiss(self, reason): ...

    async def start(self):
        self.session.start()
        await until(lambda: self.table.live_match)

    async def take_default(self):
        moves = self.view.moves
        self.session.act(self.view.prompt.id, self.view.prompt.default)
        await until(lambda: self.view.moves > moves)
