"""From one viewer's page to its picture. Spectators who see the same get one picture between them."""

from collections.abc import Hashable

from tui.controls import Controls
from tui.navigator import Navigator
from tui.render.block import Picture, drawing_of
from tui.screens.layout import lay_out

_SHARED_PICTURES = 256

_shared: dict[Hashable, Picture] = {}


class PageRenderer:
    __slots__ = ("_controls", "_navigator", "_onlooking", "picture")

    def __init__(self, navigator: Navigator, controls: Controls) -> None:
        self.picture: Picture = ()
        self._navigator = navigator
        self._controls = controls
        self._onlooking = False
        """The page offered no choice when it was last laid out, and no key has been pressed since."""

    def touch(self) -> None:
        self._onlooking = False

    def draw(self, width: int, height: int) -> Picture:
        navigator = self._navigator
        shared_render_key = None if navigator.notice or navigator.field else navigator.page.shared_render_key()
        key = shared_render_key and (shared_render_key, width, height, navigator.caps)
        if key and self._onlooking and (picture := _shared.get(key)):
            self.picture = picture
            return picture
        self.picture = self._own_picture(width, height)
        self._onlooking = bool(key) and not navigator.page.question().choices
        if self._onlooking:
            if len(_shared) >= _SHARED_PICTURES:
                _shared.clear()
            _shared[key] = self.picture
        return self.picture

    def _own_picture(self, width: int, height: int) -> Picture:
        caps = self._navigator.caps
        before = {drawing.pane.name: drawing for drawing in self.picture if drawing.caps == caps}
        return tuple(
            [
                old if (old := before.get(pane.name)) and old.pane == pane else drawing_of(pane, caps)
                for pane in lay_out(self._navigator, self._controls, width, height)
            ]
        )
