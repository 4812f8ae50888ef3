"""The bottom row of every screen."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace
from textual.geometry import Size

from engine.game import Value
from tui.cursor import Cursor
from tui.render import theme
from tui.render.lines import Line, fit, line_width
from tui.widgets.choices import KeyTarget
from tui.widgets.panel import NARROW_BELOW, Panel

MORE_KEYS = "*"


class FooterKey(Value, frozen=True):
    shown: str
    does: str
    presses: str
    """When it is clicked."""
    obviousness: int = 0
    """The most obvious go first when room is short. Those with none never do."""


FooterKeys = tuple[FooterKey, ...]


class FooterProps(Value, frozen=True):
    keys: FooterKeys
    page: int


_SEND_KEYS = (FooterKey("Enter", "send", "enter"), FooterKey("Esc", "cancel", "escape"))
_FIELD_KEYS = (FooterKey("Enter", "confirm", "enter"), FooterKey("Ctrl+C", "quit", "ctrl+c"))
_KEY_NAMES = {"tab": "Tab", "escape": "Esc", "left": "←", "right": "→", "pagedown": "PgDn", "backspace": "Bksp"}
_PHONE_NAMES = {"Tab": "@", "Esc": "Bksp", "←": ",", "→": ".", "PgDn": ">"}
_PHONE_NAMES_BY_USE = {"choose": ",.", "amount": "-+", "change": "-+", "cancel": "Esc"}
_key_and_label = attrgetter("key", "label")


def footer_keys(cursor: Cursor, *, typing: bool) -> FooterKeys:
    question, choice = cursor.question, cursor.choice
    if typing:
        return _FIELD_KEYS if question.field else _SEND_KEYS
    takes_amount = choice is not None and choice.amount_input is not None and not choice.why_not
    return _footer_keys(
        min(len(question.choices), 2),
        question.menu,
        bool(choice and question.choices[-1].group),
        takes_amount,
        bool(choice and choice.turn),
        question.back is not None,
        tuple(map(_key_and_label, question.extras)),
    )


@lru_cache(maxsize=256)
def _footer_keys(
    choices: int,
    is_menu: bool,
    has_groups: bool,
    takes_amount: bool,
    turns: bool,
    has_back: bool,
    extras: tuple[tuple[str, str], ...],
) -> FooterKeys:
    keys = []
    if choices > 1:
        vertical = is_menu or any(key == "left" for key, _ in extras)
        keys.append(FooterKey("↑↓", "choose", "down", 1) if vertical else FooterKey("←→", "choose", "right", 1))
    if is_menu and has_groups:
        keys.append(FooterKey("Tab", "other list", "tab", 3))
    if choices:
        keys.append(FooterKey("Enter", "confirm", "enter", 4))
    if takes_amount:
        keys.append(FooterKey("←→ 0-9" if is_menu else "↑↓ 0-9", "amount", "", 2))
    elif turns:
        keys.append(FooterKey("←→", "change", "right", 2))
    if has_back:
        keys.append(FooterKey("Esc", "back", "escape"))
    return (*keys, *[FooterKey(_KEY_NAMES.get(key, key), label, key) for key, label in extras if label])


def draw_footer(props: FooterProps, width: int, height: int) -> list[Line]:
    return [fit([span for _, spans in _fitting(props, width) for span in spans], width, theme.BAR)]


def _fitting(props: FooterProps, width: int) -> list[tuple[str, Line]]:
    """Closer together, then without the obvious keys, and then a page at a time."""
    keys = list(props.keys)
    if width < NARROW_BELOW:
        keys = [replace(k, shown=_PHONE_NAMES_BY_USE.get(k.does) or _PHONE_NAMES.get(k.shown, k.shown)) for k in keys]
    while True:
        for after in (" ", "") if width < NARROW_BELOW else (" ",):
            drawn = [_draw_key(key, after) for key in keys]
            if sum(line_width(spans) for _, spans in drawn) <= width:
                return drawn
        if not (most_obvious := max(keys, key=lambda key: key.obviousness)).obviousness:
            break
        keys.remove(most_obvious)
    more = _draw_key(FooterKey(MORE_KEYS, "keys", MORE_KEYS), "")
    pages: list[list[tuple[str, Line]]] = [[]]
    for one in drawn:
        if pages[-1] and sum(line_width(spans) for _, spans in (*pages[-1], one, more)) > width:
            pages.append([])
        pages[-1].append(one)
    return [*pages[props.page % len(pages)], more]


def _draw_key(key: FooterKey, after: str) -> tuple[str, Line]:
    return key.presses, ((f" {key.shown}", theme.BAR_TITLE), (f" {key.does}{after}", theme.BAR))


class FooterPanel(Panel):
    """The keys that work now: the question's, and the screen's own. Each can be clicked."""

    draw = draw_footer

    _question_keys: FooterKeys = ()
    _screen_keys: FooterKeys = ()
    _page = 0

    def show_keys(self, keys: FooterKeys) -> None:
        if keys != self._question_keys:
            self._question_keys, self._page = keys, 0
            self._update()

    def show_screen_keys(self, keys: FooterKeys) -> None:
        self._screen_keys = keys
        self._update()

    def next_page(self) -> None:
        self._page += 1
        self._update()

    def target_at(self, props: FooterProps, size: Size, x: int, y: int) -> KeyTarget | None:
        for key, spans in _fitting(props, size.width):
            x -= line_width(spans)
            if x < 0:
                return KeyTarget(key) if key else None
        return None

    def _update(self) -> None:
        self.props = _props(self._question_keys, self._screen_keys, self._page)


@lru_cache(maxsize=256)
def _props(keys: FooterKeys, own: FooterKeys, page: int) -> FooterProps:
    if keys not in (_SEND_KEYS, _FIELD_KEYS):
        taken = {key.presses for key in own}
        keys = tuple([key for key in keys if key.presses not in taken])
        keys = (*own, *keys) if "escape" in taken else (*keys, *own)  # The way back is never on a later page.
    return FooterProps(keys, page)
