"""The board of stock widgets behind asyncssh, with the least driver that works. `widgets.py RECORDING every|careful`"""

import asyncio
import sys
from functools import partial

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from server.runtime import event_loop
from tests.bench.room.peers.board import BoardApp, Playback
from tests.bench.room.peers.floor import ShellSession, serve

SIZE = Size(80, 24)


class BareDriver(Driver):
    """Writes Textual's output to an SSH channel, and reads nothing."""

    def __init__(self, channel, app, **options):
        super().__init__(app, **options)
        self._channel = channel

    def write(self, data):
        self._channel.write(data.encode())

    def start_application_mode(self):
        self._app.post_message(events.Resize(SIZE, SIZE))

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


def main():
    playback, careful = Playback(sys.argv[1]), sys.argv[2] == "careful"

    class Session(ShellSession):
        def session_started(self):
            app = BoardApp(playback, careful, driver_class=partial(BareDriver, self.channel))
            self.running = asyncio.create_task(app.run_async(size=SIZE))

        def data_received(self, data, datatype):
            playback.advance()

    event_loop.run(serve(Session))


if __name__ == "__main__":
    main()
