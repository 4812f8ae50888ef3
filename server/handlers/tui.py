"""A person at a terminal: one Textual app, fed from the channel and painted onto it."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from functools import partial

from textual import events
from textual.geometry import Size

from server.handlers.channel import ClientChannel
from server.handlers.interactive import InteractiveHandler, SessionConfig
from server.handlers.receipts import ReceiptCounter
from server.handlers.text_mode import PlainTerminal
from server.terminal.driver import ChannelDriver, Display, as_event, probed_caps
from server.terminal.input_parser import CursorReport, Input
from server.terminal.input_throttle import InputThrottle
from tui.app import LastCallApp
from tui.render.scheduler import FrameScheduler
from tui.screens.too_small import fits

_USUAL_SIZE = Size(80, 24)
"""For a client that reports none."""

running_apps: set[asyncio.Task[None]] = set()
"""The loop holds its tasks only weakly."""


class TuiHandler(InteractiveHandler):
    """Runs a Textual app on a channel, and is that app's `Terminal`. The app rests while plain mode stands in."""

    def __init__(self, channel: ClientChannel, config: SessionConfig, scheduler: FrameScheduler) -> None:
        assert channel.client.pty is not None
        self._app: LastCallApp | None = None
        self._plain: PlainTerminal | None = None
        super().__init__(channel, config, plain=False)
        self.navigator.connection.use_plain_mode = self._use_plain_mode
        self._longest_line = config.limits.paste_bytes
        self._display = Display(channel.write, probe_width=not self.navigator.connection.caps.ascii)
        self._largest = config.limits.window_width, config.limits.window_height
        self._size = self._clamped(channel.client.pty.width, channel.client.pty.height)
        self._throttle = InputThrottle(self.navigator.clock, config.limits.paste_bytes, self._post_input)
        self._receipts = ReceiptCounter(self.navigator.clock, self._confirm_receipts)
        if config.ssh:
            self.navigator.link.connect(self._request_receipt)
        if line := self.navigator.connection.rejoin_line:
            channel.write_line(
                f"You are a guest. If you are cut off during a game, this secret line brings you back:\n{line}"
            )
        self._app = LastCallApp(self.navigator, self, scheduler, partial(ChannelDriver, self._display))
        self._scheduler = scheduler
        scheduler.add_job(partial(self._start, self._app))

    @property
    def congested(self) -> bool:
        return self.channel.congested or self._plain is not None

    def send_frame(self, text: str, *, title: str, bell: bool, mouse: bool) -> None:
        self._display.send_frame(text, title, bell, mouse)

    def send_together(self, sends: Callable[[], object]) -> None:
        self.channel.write_together(sends)

    def copy(self, text: str) -> None:
        if not self.channel.congested:
            self._display.copy(text)

    def received(self, data: bytes) -> None:
        for piece in self._receipts.without_reports(data):
            self._throttle.feed(piece)

    def receipt_came(self) -> None:
        self._receipts.from_client()

    def resized(self, width: int, height: int) -> None:
        fitted, size = fits(self._size), self._clamped(width, height)
        self._size = size
        if self._plain:
            self._plain.resized(size.width)
            if fits(size) and not fitted:
                self._plain.print("The screens would fit this window. To go back to them, type: screens")
        if self._app:
            self._app.post_message(events.Resize(size, size))

    def drained(self) -> None:
        if self._plain:
            self._plain.drained()
        elif self._app:
            self._app.action_repaint()

    def finish(self, message: str, status: int) -> None:
        self._display.restore()
        super().finish(message, status)

    def closed(self) -> None:
        self._throttle.stop()
        self._stop_plain_mode()
        self._receipts.stop()
        app, self._app = self._app, None
        if app:
            app.stop_painting()
            self._scheduler.add_job(partial(_stop, app))
        super().closed()

    def _request_receipt(self) -> None:
        if self._plain:
            self._receipts.give_up_on_terminal()  # Plain mode writes no escape sequences.
        self._display.write(self._receipts.query())
        self.channel.request_receipt()

    def _confirm_receipts(self, count: int) -> None:
        """By way of the queues that the keys take, so as to overtake none."""
        confirm = partial(self.navigator.link.confirm, count)
        if self._plain:
            self._throttle.after_input(confirm)
        elif self._app:
            self._throttle.after_input(partial(self._app.after_input, confirm))

    def _post_input(self, event: Input) -> None:
        if self._app is None:
            return
        if isinstance(event, CursorReport):
            self.navigator.set_terminal_caps(probed_caps(self.navigator.connection.caps, event))
        elif self._plain:
            self._plain.handle_input(event)
        else:
            self._app.post_input(as_event(event))

    def _use_plain_mode(self) -> None:
        if self._plain is None:
            self._display.suspend()
            self.navigator.switch_mode(plain=True)
            self.channel.write_line("Plain mode. To go back, type: screens")
            self._plain = PlainTerminal(self.channel, self.navigator, self._scheduler, self._longest_line, self.failed)
            self._plain.resized(self._size.width)
            self._plain.commands["screens"] = self._use_screens

    def _use_screens(self) -> None:
        if self._app:
            self._stop_plain_mode()
            self._display.resume()
            self.navigator.switch_mode(plain=False)
            self.navigator.attach(self._app)
            self._app.action_repaint()

    def _stop_plain_mode(self) -> None:
        plain, self._plain = self._plain, None
        if plain:
            plain.stop()

    def _clamped(self, width: int, height: int) -> Size:
        usual, (widest, tallest) = _USUAL_SIZE, self._largest
        return Size(min(width or usual.width, widest), min(height or usual.height, tallest))

    def _start(self, app: LastCallApp) -> None:
        if self._app is None:  # Gone already.
            app.break_cycles()
            return
        task = asyncio.create_task(self._run(app), context=Context())
        running_apps.add(task)
        task.add_done_callback(running_apps.discard)

    async def _run(self, app: LastCallApp) -> None:
        try:
            await app.run_shared(self._size)
        except Exception as error:
            self.failed(error)
        finally:
            self._app = None
            app.break_cycles()


def _stop(app: LastCallApp) -> None:
    if not app.is_freed:
        app.exit()
