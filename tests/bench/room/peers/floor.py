"""The floor: asyncssh, on the same event loop as ours, writing one prepared frame to everyone. `floor.py RECORDING`"""

import asyncio
import gc
import json
import sys
from itertools import cycle
from pathlib import Path

from server.runtime import event_loop
from server.runtime.sockets import raise_descriptor_limit
from server.ssh.asyncssh_patches import asyncssh


class NoAuthServer(asyncssh.SSHServer):
    """Lets anyone in."""

    def __init__(self, session):
        self._session = session

    def begin_auth(self, username):
        return False

    def session_requested(self):
        return self._session()


class ShellSession(asyncssh.SSHServerSession):
    """Accepts a shell, and keeps its channel."""

    def connection_made(self, chan):
        self.channel = chan

    def shell_requested(self):
        return True


async def serve(session):
    raise_descriptor_limit(8192)
    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    server = await asyncssh.create_server(
        lambda: NoAuthServer(session), "127.0.0.1", 0, server_host_keys=keys, line_editor=False, encoding=None
    )
    print("port", server.get_port(), flush=True)
    await asyncio.to_thread(sys.stdin.read)


def main():
    first, *later = [snapshot["frame"].encode() for snapshot in json.loads(Path(sys.argv[1]).read_text())]
    frames, channels = cycle(later), []

    class Session(ShellSession):
        def session_started(self):
            channels.append(self.channel)
            self.channel.write(first)

        def data_received(self, data, datatype):
            frame = next(frames)
            for channel in channels:
                channel.write(frame)

    gc.disable()
    event_loop.run(serve(Session))


if __name__ == "__main__":
    main()
