"""From one viewer's page to its picture. Spectators who see the same get one picture between them."""

from collections.abc import Hashable

from tui.screen.controls import Controls
from tui.screen.drawing import Picture, drawing_of
from tui.screen.layout import lay_out
from tui.usher import Usher

_SHARED_PICTURES = 256

_shared: dict[Hashable, Picture] = {}


class Easel:
    __slots__ = ("_controls", "_onlooking", "_usher", "picture")

    def __init__(self, usher: Usher, controls: Controls) -> None:
        self.picture: Picture = ()
        self._usher = usher
        self._controls = controls
        self._onlooking = False
        """The page offered no choice when it was last laid out, and no key has been pressed since."""

    def touch(self) -> None:
        self._onlooking = False

    def draw(self, width: int, height: int) -> Picture:
        usher = self._usher
        likeness = None if usher.notice or usher.field else usher.page.likeness()
        key = likeness and (likeness, width, height, usher.look)
        if key and self._onlooking and (picture := _shared.get(key)):
            self.picture = picture
            return picture
        self.picture = self._own_picture(width, height)
        self._onlooking = bool(key) and not usher.page.question().choices
        if self._onlooking:
            if len(_shared) >= _SHARED_PICTURES:
                _shared.clear()
            _shared[key] = self.picture
        return self.picture

    def _own_picture(self, width: int, height: int) -> Picture:
        look = self._usher.look
        before = {drawing.pane.name: drawing for drawing in self.picture if drawing.look == look}
        return tuple(
            [
                old if (old := before.get(pane.name)) and old.pane == pane else drawing_of(pane, look)
                for pane in lay_out(self._usher, self._controls, width, height)
            ]
        )
