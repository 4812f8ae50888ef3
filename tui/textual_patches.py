"""Every use of a private Textual name. tests/tui/test_textual_patches.py fails if an upgrade moves one.

Textual takes itself to be the only app in its process, on a trusted terminal. `SharedApp` undoes that.
"""

import asyncio
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

import textual.app
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.geometry import Size
from textual.screen import Screen

# Each app would redirect the process's output while it runs. Overlapping apps would swallow the log,
# and each would keep the one before it alive.
textual.app.redirect_stdout = textual.app.redirect_stderr = nullcontext  # type: ignore[attr-defined,assignment]


class _Unapplied(Stylesheet):
    """Styles only place panels for Textual's compositor. Applying them is a quarter of what starting an app costs."""

    def apply(self, *_: object, **__: object) -> None:
        pass


class SharedApp(App[None]):
    """An app that leaves the process, the loop and the server's terminal alone."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    _parsed_styles: ClassVar[dict[Any, Any]] = {}
    _variables: ClassVar[dict[str, str]] = {}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._disable_tooltips = self._disable_notifications = True
        self._nodes_at_exit: list[object] = []
        self._filters.clear()  # They follow the server's NO_COLOR.
        self.stylesheet._parse_cache = self._parsed_styles  # type: ignore[assignment]

    def get_css_variables(self) -> dict[str, str]:
        if not self._variables:
            self._variables.update(super().get_css_variables())
        return self._variables

    def _watch_theme(self, theme_name: str) -> None:
        """The theme never changes, so its styles need not be parsed again for each app."""

    def _set_pointer_shape(self, shape: str) -> None:
        """Few terminals know this code, and it would cost a packet before the first frame."""

    async def run_shared(self, size: tuple[int, int]) -> None:
        """As `run_async`, which from Python 3.12 on would make every task of the loop eager."""
        self._loop = asyncio.get_running_loop()
        self.stylesheet.__class__ = _Unapplied
        with self._context():
            try:
                await self._process_messages(terminal_size=size)
            finally:
                self._nodes_at_exit = list(self._registry)
                await self._shutdown()

    @property
    def is_dismantled(self) -> bool:
        return not vars(self)

    def dismantle(self) -> None:
        """Break the cycles among a finished app's nodes, so that they are freed without a full collection."""
        for node in (*self._nodes_at_exit, self._animator._timer, self._animator, self):
            vars(node).clear()

    def as_active_app(self) -> AbstractContextManager[None]:
        """Needed to mount or style a widget from outside the app's own tasks."""
        return self._context()

    def crashed(self, error: Exception) -> None:
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback, with local variables, on the server's terminal."""
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.crashed(error)


class PaintedScreen(Screen[None]):
    """A screen whose panels `Painter` writes to the terminal. Textual composites it only for its pilot."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        if self.app.is_headless:
            super()._refresh_layout(size, scroll)

    def _compositor_refresh(self) -> None:
        if self.app.is_headless:
            super()._compositor_refresh()
