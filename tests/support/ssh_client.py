"""People for tests: a real SSH connection on loopback, read through a terminal emulator."""

import asyncio
import codecs
import re
import sys
from contextlib import asynccontextmanager

import pyte

from server.ssh.asyncssh_patches import asyncssh

TIMEOUT = 30


def new_key(kind="ssh-ed25519"):
    return asyncssh.generate_private_key(kind)


async def connect(port, key=None, name="ada"):
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        known_hosts=None,
        client_keys=[key] if key else None,
        agent_path=None,
        config=None,
        password="" if key is None else None,  # Without one, asyncssh does not try keyboard-interactive.
    )


async def run_command(port, command, key=None, **options):
    """Run a command that prints and ends."""
    async with await connect(port, key) as connection:
        return await asyncio.wait_for(connection.run(command, **options), TIMEOUT)


async def until(condition):
    """For a fact about the server that no client is told of."""
    async with asyncio.timeout(TIMEOUT):
        while not condition():
            await asyncio.sleep(0.002)


class Terminal(asyncssh.SSHClientSession):
    """A client's end of one channel, with the screen that its output draws."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.raw = ""
        self.errors = ""
        self.status = None
        self.closed = False
        self.connection = self.channel = None
        self._stream = pyte.Stream(self.screen)
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self._changed = asyncio.Event()

    def data_received(self, data, datatype):
        if datatype:
            self.errors += data.decode()
        else:
            text = self._decode(data)
            self.raw += text
            self._stream.feed(text)
        self._changed.set()

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, exc):
        self.closed = True
        self._changed.set()

    @property
    def text(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return "\n".join("".join(buffer[y][x].data for x in columns).rstrip() for y in range(self.screen.lines))

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    def drop(self):
        """As when a window is closed or a network fails: no goodbye."""
        self.connection.abort()

    async def wait(self, condition, what="the condition"):
        try:
            async with asyncio.timeout(TIMEOUT):
                while not (found := condition()):
                    assert not self.closed, f"closed before {what}:\n{self.text}\n{self.errors}"
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"never saw {what}:\n{self.text}") from None
        return found

    async def sees(self, pattern):
        return await self.wait(lambda: re.search(pattern, self.text), repr(pattern))

    async def ends(self):
        await self.wait(lambda: self.closed, "the end")
        return self.status

    async def press_and_see(self, keys, pattern):
        self.send(keys)
        return await self.sees(pattern)

    async def chat(self, words):
        await self.press_and_see("t", "Say:")
        self.send(f"\x1b[200~{words}\x1b[201~\r")

    async def enters_until(self, pattern):
        """Press Enter whenever the screen offers it, and nothing else."""
        pressed_at = None
        while not re.search(pattern, self.text):
            is_offered = "Enter confirm" in self.text or self.raw.rpartition("\x1b]2;")[2].startswith("Your turn")
            if is_offered and len(self.raw) != pressed_at:
                pressed_at = len(self.raw)
                self.send("\r")
            seen = len(self.raw)
            try:
                async with asyncio.timeout(0.25):
                    await self.wait(lambda seen=seen: len(self.raw) != seen, repr(pattern))
            except TimeoutError:
                pressed_at = None  # A key that came too soon after a changed question changes nothing twice.


async def open_terminal(
    port, command=None, key=None, name="ada", term="xterm-256color", size=(80, 24), env=None, **channel_options
):
    """`term=None` asks for no PTY."""
    connection = await connect(port, key, name)
    pty = {"term_type": term, "term_size": size} if term else {}
    channel, terminal = await connection.create_session(
        lambda: Terminal((min(size[0], 300) or 80, min(size[1], 100) or 24)),
        command,
        env=env or {},
        encoding=None,
        **pty,
        **channel_options,
    )
    terminal.connection, terminal.channel = connection, channel
    return terminal


@asynccontextmanager
async def server_process(folder, *flags):
    """`lastcall serve` as a process of its own. Gives the process and its port. The log goes to `folder/log`."""
    with open(folder / "log", "ab") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "server", "serve", "--port", "0"),
            *("--data-dir", str(folder / "data"), "--keys-dir", str(folder / "keys"), *flags),
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
        )
    try:
        line = (await asyncio.wait_for(process.stdout.readline(), TIMEOUT)).decode()
        assert "listening" in line, (folder / "log").read_text()
        yield process, int(re.search(r" port (\d+)", line)[1])
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
