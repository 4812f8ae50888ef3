"""The real app of one connection, driven step by step from ordinary test code."""

import asyncio
from contextvars import Context
from functools import partial

from textual import events
from textual.geometry import Size

from server.terminal.driver import ChannelDriver, Display, as_event
from server.terminal.input_parser import Click, Key, Paste, Wheel
from tui.app import LastCallApp
from tui.render.ansi import transition
from tui.render.diff import flatten, written
from tui.render.packed import unpack
from tui.widgets.panel import Panel

_loop = asyncio.new_event_loop()
_open_drivers = []


def run_on_app_loop(coroutine):
    """The apps have a loop of their own, which runs only during this call, so a test need not await each key."""
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return _loop.run_until_complete(_loop.create_task(coroutine, context=Context()))
    finally:
        asyncio._set_running_loop(outer)


def close_drivers():
    while _open_drivers:
        _open_drivers[-1].close()


class AppDriver:
    """Stands where the SSH handler and the frame scheduler do: it posts input, and has a frame made when asked."""

    congested = False

    def __init__(self, navigator, size=(80, 24)):
        self.navigator = navigator
        self.output = ""
        self.bells = 0
        self.title = self.mouse = self.clipboard = None
        self._size = Size(*size)
        self._app = self._error = None

    # What the app calls

    def request(self, paint, priority):
        pass

    def withdraw(self, paint):
        pass

    def send_frame(self, text, *, title, bell, mouse):
        self.output, self.bells, self.title, self.mouse = self.output + text, self.bells + bell, title, mouse
        self._painted = True

    def send_together(self, sends):
        sends()

    def copy(self, text):
        self.clipboard = text

    def failed(self, error):
        self._error = error

    # What a test calls

    @property
    def app(self):
        if self._app is None:
            self._run(self._start())
        return self._app

    @property
    def is_open(self):
        return self._app is not None

    @property
    def size(self):
        return self._size

    @size.setter
    def size(self, size):
        self._size = Size(*size)
        if self._app:
            self._post(events.Resize(self._size, self._size), LastCallApp.post_message)

    @property
    def cursor(self):
        return self.paint().app.cursor

    def paint(self):
        self._run(self._paint(self.app))
        return self

    def send_input(self, event):
        """Without a frame first, as when it follows the last input at once."""
        self._post(as_event(event))
        return self

    def press(self, *keys):
        for key in keys:
            name = {" ": "space", "+": "plus", "-": "minus"}.get(key, key)
            self.paint().send_input(Key(name, key if len(key) == 1 else None))
        return self

    def type(self, text):
        return self.press(*text)

    def paste(self, text):
        return self.paint().send_input(Paste(text))

    def wheel(self, lines, x=0, y=0):
        return self.paint().send_input(Wheel(lines > 0, x, y))

    def click_at(self, x, y):
        return self.paint().send_input(Click(x, y))

    def click(self, words):
        """Click on the first cell of the first place that shows these words."""
        y, row = next((y, row) for y, row in enumerate(self.rows()) if words in "".join(row.cells))
        return self.click_at(next(x for x in range(len(row.cells)) if "".join(row.cells[x:]).startswith(words)), y)

    def panels(self):
        """Those on the screen, with their regions."""
        placed = self.paint().app.screen.widget_regions()
        return {widget: region for widget, region, _ in placed if isinstance(widget, Panel)}

    def rows(self, caps=None):
        usual = self.navigator.caps
        self.navigator.caps = caps = caps or usual
        try:
            return [*map(unpack, flatten(self.paint().app._differ._shown, self.size, caps))]
        finally:
            self.navigator.caps = usual

    def text(self, caps=None):
        return "\n".join("".join(row.cells).rstrip() for row in self.rows(caps)) + "\n"

    def ansi(self, caps=None):
        return "\n".join(f"{transition(None, first)}{text}\x1b[0m" for first, text, _ in map(written, self.rows(caps)))

    def call(self, function):
        """Run a coroutine function as part of the app."""

        async def in_the_app(app):
            return await asyncio.create_task(function(app), context=app.active_context())

        return self._run(in_the_app(self.app))

    def close(self):
        if self._app:
            _open_drivers.remove(self)
            self._run(self._stop())

    def _post(self, event, how=LastCallApp.post_input):
        async def post(app):
            how(app, event)
            await self._until_idle(app)

        self._run(post(self.app))

    def _run(self, coroutine):
        result = run_on_app_loop(coroutine)
        if self._error:
            error, self._error = self._error, None
            raise error
        return result

    async def _start(self):
        self._app = LastCallApp(self.navigator, self, self, partial(ChannelDriver, Display(len)))
        _open_drivers.append(self)
        self._task = asyncio.create_task(self._app.run_shared(self._size), context=Context())
        while not (self._app._is_mounted or self._error):
            await asyncio.sleep(0)

    async def _stop(self):
        app, self._app = self._app, None
        app.stop_painting()
        app.exit()
        await self._task
        app.break_cycles()

    async def _until_idle(self, app):
        """A callback that joins the app's queue runs once all before it has been handled."""
        handled = asyncio.Event()
        app.call_later(handled.set)
        while not (handled.is_set() or self._error):
            await asyncio.sleep(0)

    async def _paint(self, app):
        self._painted = False
        while not self._error:
            app.paint()
            if self._painted:
                return
            await self._until_idle(app)
