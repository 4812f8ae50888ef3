"""Every use of a private Textual name. tests/tui/test_textual_patches.py fails if an upgrade moves one.

Textual takes itself to be the only app in its process, on a trusted terminal, with a core to itself. The classes here
undo that. They change when Textual does its work and what it shares, and never what a screen or a widget means.
"""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import nullcontext
from contextvars import Context, ContextVar
from functools import cache
from pathlib import PurePath
from types import FunctionType
from typing import Any, ClassVar, Self, TypeVar, cast

import textual.app
import textual.message_pump
from textual import events
from textual._compositor import Compositor
from textual._context import active_app, active_message_pump
from textual.app import App
from textual.binding import BindingsMap
from textual.cache import LRUCache
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.message import Message
from textual.message_pump import MessagePump
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

T = TypeVar("T")

# Each app would redirect the process's output while it runs. Overlapping apps would swallow the log,
# and each would keep the one before it alive.
textual.app.redirect_stdout = textual.app.redirect_stderr = nullcontext  # type: ignore[attr-defined,assignment]


class _NoLog:
    """Textual makes two loggers for each message that it delivers, though only its developers' console would listen."""

    def __init__(self) -> None:
        self.event = self

    def verbosity(self, verbose: bool) -> Callable[..., None]:
        return self.warning

    def warning(self, *words: object) -> None:
        pass


textual.message_pump.log = _NoLog()  # type: ignore[attr-defined,assignment]


class InputMessage(Message):
    """A message that follows from a key or a click. It is delivered before anything else can happen."""


_INPUT = events.InputEvent, events.Paste, InputMessage
_pending_input: ContextVar[deque[tuple[MessagePump, Message]] | None] = ContextVar("pending_input", default=None)
_post_to_queue = MessagePump.post_message


def _post_message(self: MessagePump, message: Message) -> bool:
    """Through the widgets' queues, a key would take several turns of the loop to become a move.

    The next key could overtake it, and the table could change under it.
    """
    pending = _pending_input.get()
    if pending and isinstance(message, _INPUT) and self.check_message_enabled(message):
        pending.append((self, message))
        return True
    return _post_to_queue(self, message)


MessagePump.post_message = _post_message  # type: ignore[method-assign]

_search_for_handlers = MessagePump._get_dispatch_methods


@cache
def _handlers(node_class: type[MessagePump], name: str, kind: Any) -> list[tuple[type, Any]] | None:
    """None if the class has `@on` handlers for this kind, which depend on the message."""
    if any(issubclass(kind, one) for base in node_class.__mro__ for one in vars(base).get("_decorated_handlers", ())):
        return None
    found = [(base, vars(base).get(f"_{name}") or vars(base).get(name)) for base in node_class.__mro__]
    # All that `Widget` does with a key is call such a method. `Screen`'s own clears a selection: we have none.
    if not any(one.startswith(("key_", "_key_")) and one != "_key_escape" for one in dir(node_class)):
        found = [(base, method) for base, method in found if (base, name) != (Widget, "on_key")]
    return [(base, method) for base, method in found if method and not hasattr(method, "_textual_on")]


def _get_dispatch_methods(self: MessagePump, method_name: str, message: Message) -> Iterator[tuple[type, Any]]:
    """Textual searches every base class again for each message, which is a fifth of what a key costs."""
    if (handlers := _handlers(type(self), method_name, cast(Hashable, type(message)))) is None:
        yield from _search_for_handlers(self, method_name, message)
    for base, method in handlers or ():
        if not message._no_default_action:
            yield base, method.__get__(self, base)


MessagePump._get_dispatch_methods = _get_dispatch_methods  # type: ignore[method-assign]


def _clear_cache(self: LRUCache[Any, Any]) -> None:
    """Its entries form a ring, which Textual's own `clear` drops whole."""
    for link in self._cache.values():
        link.clear()
    _drop_entries(self)


_drop_entries, LRUCache.clear = LRUCache.clear, _clear_cache  # type: ignore[method-assign]


class Slice(Reactive[T]):
    """A reactive with one watcher, `watch_NAME(value)`, and no validator or computed value.

    Looking for those on each assignment would be a quarter of what a spectator's frame costs.
    """

    def __init__(self, default: T) -> None:
        super().__init__(default, repaint=False, init=False, compute=False)

    def __set_name__(self, owner: type[Any], name: str) -> None:
        super().__set_name__(owner, name)
        self.watcher_name = f"watch_{name}"
        if not hasattr(owner, self.internal_name):  # An owner that keeps it in a slot sets it.
            setattr(owner, self.internal_name, self._default)

    def __set__(self, obj: DOMNode, value: T) -> None:
        old = getattr(obj, self.internal_name)
        if old is not value and old != value:
            setattr(obj, self.internal_name, value)
            getattr(obj, self.watcher_name)(value)


class _SharedStylesheet(Stylesheet):
    """One for all apps, so that each file is read and parsed once."""

    def read(self, filename: str | PurePath) -> None:
        if not self.has_source(str(filename)):
            super().read(filename)

    def reparse(self) -> None:
        self.parse()

    def parse(self) -> None:
        self._matched: dict[object, Any] = {}
        super().parse()

    def apply(self, node: DOMNode, *, animate: bool = False, cache: Any = None) -> None:
        """A widget of ours gets the rules that were matched for the first one in the same place."""
        if not (isinstance(node, LightWidget) and self.rules):
            super().apply(node, animate=animate, cache=cache)
            return
        place = tuple([(type(one), one.id, one.classes) for one in node.css_path_nodes])
        if (rules := self._matched.get(place)) is None:
            self.replace_rules(node, {})  # Where no rule matches, Textual would leave the old ones.
            super().apply(node)
            self._matched[place] = node.styles.base.get_rules()
        elif not node._is_mounted:
            node.styles.base.merge_rules(rules)
        elif rules != node.styles.base.get_rules():
            self.replace_rules(node, rules)


class LightWidget(Widget, inherit_css=False):
    """A widget that never scrolls, and that its screen repaints without being told to."""

    ALLOW_SELECT = False

    def __init__(self, *children: Widget, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(*children, id=id, classes=classes)
        self.disable_messages(events.Resize, events.Show, events.Hide, events.DescendantFocus, events.DescendantBlur)
        self._given_children = children

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if recompose:
            return super().refresh(recompose=True)
        if layout and self._is_mounted and isinstance(screen := self.screen, PaintedScreen):
            screen.invalidate_layout()
        return self

    async def _compose(self) -> None:
        if self._pending_children or type(self).compose is not Widget.compose:
            await super()._compose()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style of ours depends on the focus, so none is applied again."""

    def _size_updated(self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True) -> bool:
        self._size, self._container_size = size, container_size
        return False


class _Compositor(Compositor):
    """Each layout makes a function that calls itself, a cycle which holds all that the layout worked out."""

    def __init__(self) -> None:
        super().__init__()
        self.recursive_function: FunctionType | None = None

    def _arrange_root(self, root: Widget, size: Size, visible_only: bool = True) -> Any:
        arranged = super()._arrange_root(root, size, visible_only)
        function, self.recursive_function = self.recursive_function, None
        for cell in (function and function.__closure__) or ():
            cell.cell_contents = None
        return arranged


class _FrameRequest:
    """Stands in for a screen's own timer, which would repaint it 60 times a second whatever the load."""

    def __init__(self, resume: Callable[[], object]) -> None:
        self.resume = resume

    def pause(self) -> None:
        pass


class PaintedScreen(Screen[None], inherit_css=False, inherit_bindings=False):
    """A screen that is laid out when a frame is made, and whose frames the differ writes in the compositor's place."""

    def __init__(self) -> None:
        super().__init__()
        self._compositor: _Compositor = _Compositor()
        self._layout_required = True
        self.layout_count = 0

    def request_frame(self) -> None:
        raise NotImplementedError

    async def wait_until_mounted(self) -> None:
        await self._mounted_event.wait()

    def invalidate_layout(self) -> None:
        if not self._layout_required:
            self._layout_required = True
            self.request_frame()

    def breakpoint_classes(self, size: Size) -> set[str]:
        """Those of every breakpoint that is reached, as with CSS's `min-width`. Textual gives only the highest."""
        widths, heights = self.app.HORIZONTAL_BREAKPOINTS or (), self.app.VERTICAL_BREAKPOINTS or ()
        return {
            *(name for least, name in widths if size.width >= least),
            *(name for least, name in heights if size.height >= least),
        }

    def run_due_layout(self) -> bool:
        """Do what the screen's timer would have done. True if the widgets were placed anew."""
        if not (self._layout_required or self._scroll_required or self._recompose_required or self._callbacks):
            return False
        count = self.layout_count
        with self.app._context():
            self._on_timer_update()
        return self.layout_count != count

    def widget_regions(self) -> Iterator[tuple[Widget, Region, Region]]:
        """Each visible widget, back to front, with its region and the part of that which is not clipped."""
        for widget, (region, clip) in reversed(self._compositor.visible_widgets.items()):
            if widget is not self:
                yield widget, region, region.intersection(clip)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if recompose:
            return super().refresh(recompose=True)
        if layout and self._is_mounted:
            self.invalidate_layout()
        return self

    def arrange(self, size: Size, _optimal: bool = False) -> Any:
        """The caller is the function that `_Compositor` has to take apart."""
        self._compositor.recursive_function = sys._getframe(1).f_locals.get("add_widget")
        return super().arrange(size)

    def call_after_refresh(self, callback: Any, *args: Any, **kwargs: Any) -> bool:
        """Each change of focus asks for this one, which would be kept for whichever screen is current by then."""
        if callback == self.refresh_bindings:
            return self.call_later(callback)
        return super().call_after_refresh(callback, *args, **kwargs)

    @property
    def _update_timer(self) -> Any:
        return _FrameRequest(self._repaint_stock_widgets)

    def _repaint_stock_widgets(self) -> None:
        if self._dirty_widgets or self._layout_required or self._scroll_required or self._recompose_required:
            self._dirty_widgets.clear()
            self.request_frame()

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        """Textual copies every binding, twice a key, in case the focused widget takes that key for text."""
        if isinstance(focused := self.focused, LightWidget):
            return [(node, node._bindings) for node in focused.ancestors_with_self]
        return super()._binding_chain

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        self.layout_count += 1
        for widget in self.walk_children(Widget, with_self=True):
            widget._layout_updates += 1
            widget._clear_arrangement_cache()
        super()._refresh_layout(self.app.size)
        self._compositor._dirty_regions.clear()
        self._compositor._full_map_invalidated = False

    def _size_updated(self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True) -> bool:
        self._size, self._container_size = size, container_size
        return False

    def _clear_tooltip(self) -> None:
        """There is none, and Textual would word an exception about that for every key."""

    def _screen_resized(self, size: Size) -> None:
        """The next frame lays the screen out."""

    def _compositor_refresh(self) -> None:
        """The differ takes it from here."""

    async def _on_resize(self, event: events.Resize) -> None:
        event.stop().prevent_default()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would apply every style again, though a screen here is resumed only once, just after mounting."""
        event.prevent_default()


class SharedApp(App[None]):
    """An app that leaves the process, the loop and the server's terminal alone."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    _variables: ClassVar[dict[str, str]] = {}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._disable_tooltips = self._disable_notifications = True
        self._nodes_at_exit: list[object] = []
        self._filters.clear()  # They follow the server's NO_COLOR.
        self.stylesheet = _shared_stylesheet(type(self))

    def get_css_variables(self) -> dict[str, str]:
        if not self._variables:
            self._variables.update(super().get_css_variables())
        return self._variables

    def _watch_theme(self, theme_name: str) -> None:
        """The theme never changes, so its styles need not be parsed again for each app."""

    def _set_pointer_shape(self, shape: str) -> None:
        """Few terminals know this code, and it would cost a packet before the first frame."""

    def _update_mouse_over(self, screen: Screen[Any]) -> None:
        """Terminals are asked for clicks alone, so nothing is ever hovered over."""

    async def run_shared(self, size: tuple[int, int]) -> None:
        """As `run_async`, which from Python 3.12 on would make every task of the loop eager."""
        self._loop = asyncio.get_running_loop()
        with self._context():
            try:
                await self._process_messages(terminal_size=size)
            finally:
                self._nodes_at_exit = list(self._registry)
                await self._shutdown()

    def active_context(self) -> Context:
        """A new context in which this app is the active one, to style or render a widget from outside its tasks."""
        context = Context()
        context.run(active_app.set, self)
        context.run(active_message_pump.set, self)
        return context

    def prepare_first_screen(self, screen: Screen[None]) -> None:
        """Textual neither loads its default screen's stylesheet nor lets that screen be switched."""
        self._load_screen_css(screen)
        screen._push_result_callback(self, None)

    async def replace_screen(self, screen: Screen[None]) -> None:
        """As `switch_screen`, and the old screen is freed without a garbage collection."""
        old = self.screen.walk_children(with_self=True)
        self.screen.set_reactive(Screen.focused, None)  # Or it would look for another widget to focus.
        self._load_screen_css(screen)
        await self.switch_screen(screen)
        self._compose_screen, self._mouse_down_widget = screen, None
        screen._callbacks[:] = [(callback, sender) for callback, sender in screen._callbacks if sender not in old]
        self.call_later(_clear_nodes, old)

    async def dispatch_input(self, event: events.Event) -> None:
        """Send input down Textual's usual route, of focus, bubbling and bindings, all in one turn of the loop."""
        pending: deque[tuple[MessagePump, Message]] = deque([(self, event)])
        token = _pending_input.set(pending)
        try:
            await App.on_event(self, event)
            if isinstance(event, events.MouseDown):  # Only presses are read, so each stands for a whole click.
                await App.on_event(self, events.MouseUp.from_event(self.screen, event))
            while len(pending) > 1:
                pending.popleft()
                node, message = pending[0]
                active_message_pump.set(node)
                await node._dispatch_message(message)
        finally:
            pending.clear()
            active_message_pump.set(self)
            _pending_input.reset(token)

    @property
    def is_freed(self) -> bool:
        return not vars(self)

    def break_cycles(self) -> None:
        """Among a finished app's nodes, so that they are freed without a garbage collection."""
        _clear_nodes([*self._nodes_at_exit, self._animator._timer, self._animator, self])

    def crashed(self, error: Exception) -> None:
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback, with local variables, on the server's terminal."""
        self.crashed(error)


@cache
def _shared_stylesheet(app_class: type[SharedApp]) -> Stylesheet:
    return _SharedStylesheet(variables=app_class._variables)


def _clear_nodes(nodes: list[Any]) -> None:
    """Also the widgets that they made and never mounted, as when a connection drops while a screen is composed."""
    while nodes:
        attributes = vars(nodes.pop())
        nodes += attributes.get("_given_children", ())
        for value in attributes.values():
            if isinstance(value, LRUCache):
                value.clear()
            elif isinstance(value, LightWidget) and vars(value).get("_is_mounted") is False:
                nodes.append(value)
        attributes.clear()
