"""Keys and clicks, applied to whatever the page asks."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence

from tui.line_editor import LineEditor
from tui.navigator import Navigator
from tui.page import Cursor, Page
from tui.question import Choice, Question
from tui.render.pane import Pane
from tui.widgets.chrome import KeyName
from tui.widgets.menu import Arrow, Nth

_PAGE = 10
_DIGITS = 6


class Controls:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._asked: tuple[Page, Hashable] | None = None
        self._index = 0
        self._label = ""
        self._amount: int | None = None
        """What the highlighted dial was turned or typed to."""
        self._digits = ""
        self._editor: LineEditor | None = None

    def cursor(self) -> Cursor:
        page = self._navigator.page
        question = page.question()
        choices = question.choices
        if self._asked != (page, question.id):
            same_page = self._asked is not None and self._asked[0] is page
            self._asked = (page, question.id)
            # An amount being set means the same after another player's raise. Nothing else carries over.
            kept = self._find(question) if same_page and self._amount is not None else None
            if kept is None or choices[kept].amount_input is None:
                self._move_to(question, self._navigator.bookmarks.pop(page, question.default))
            else:
                self._index = kept
        elif choices and (self._index >= len(choices) or choices[self._index].label != self._label):
            found = self._find(question)
            self._move_to(question, min(self._index, len(choices) - 1) if found is None else found)
        amount_input = choices[self._index].amount_input if choices else None
        return Cursor(
            question, self._index, amount_input and (amount_input.start if self._amount is None else self._amount)
        )

    def editor(self, question: Question) -> LineEditor | None:
        field = self._navigator.field or question.field
        if field is None:
            self._editor = None
        elif self._editor is None or self._editor.field is not field:
            self._editor = LineEditor(field)
        return self._editor

    def press(self, key: str, character: str | None) -> None:
        navigator, cursor = self._navigator, self.cursor()
        question, hot_key = cursor.question, (character or key).lower()
        if editor := self.editor(question):
            self._type(editor, key, character)
        elif navigator.is_match_starting:
            return
        elif extra := next((extra for extra in question.extras if extra.key == hot_key), None):
            extra.choose()
        elif navigator.page.interrupt():
            return
        elif key in ("enter", "space"):
            self._choose(cursor)
        elif key == "escape":
            if self._digits:
                self._move_to(question, cursor.place)
            elif question.back:
                question.back()
        elif key in ("pageup", "pagedown") and navigator.page.scroll(_PAGE if key == "pagedown" else -_PAGE):
            return
        elif (
            index := next((n for n, choice in enumerate(question.choices) if choice.key == hot_key), None)
        ) is not None:
            if question.choices[index].amount_input is None:
                question.choices[index].choose()  # The highlight stays where it was, on something safe.
            else:
                self._pick(cursor, index, at_once=index == cursor.place)
        elif cursor.choice is None:
            navigator.page.scroll({"up": -1, "down": 1}.get(key, 0))
        elif key == "backspace" or (hot_key.isascii() and hot_key.isdigit()):
            self._type_amount(cursor, character or "")
        else:
            self._steer(cursor, cursor.choice, key)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys: where there is chat, it becomes a message to look over."""
        question = self.cursor().question
        if self.editor(question) is None and (chat := next((one for one in question.extras if one.key == "t"), None)):
            chat.choose()
        if editor := self.editor(question):
            editor.paste(text)

    def click_at(self, panes: Sequence[Pane], x: int, y: int) -> None:
        pane = next((pane for pane in reversed(panes) if pane.box.holds(x, y)), None)
        click_target = None
        if pane and pane.target_at:
            click_target = pane.target_at(pane.props, pane.box.width, pane.box.height, x - pane.box.x, y - pane.box.y)
        cursor = self.cursor()
        if isinstance(click_target, KeyName):
            self.press(click_target.key, None)
        elif self._navigator.is_match_starting or self._navigator.page.interrupt() or click_target is None:
            return
        elif isinstance(click_target, Arrow):
            if click_target.place < len(cursor.question.choices):
                self._pick(cursor, click_target.place, at_once=False)
                if (cursor := self.cursor()).choice:
                    self._steer(cursor, cursor.choice, "right" if click_target.step > 0 else "left")
        elif isinstance(click_target, Nth):
            if click_target.place < len(cursor.question.choices):
                needs_a_look = cursor.question.choices[click_target.place].amount_input is not None
                self._pick(cursor, click_target.place, at_once=not needs_a_look or click_target.place == cursor.place)
        elif cursor.choice and cursor.choice.click_target == click_target:
            self._choose(cursor)
        elif (
            index := next(
                (n for n, one in enumerate(cursor.question.choices) if one.click_target == click_target), None
            )
        ) is not None:
            self._move_to(cursor.question, index)
        else:
            self._navigator.page.point_at(click_target)

    def wheel(self, lines: int) -> None:
        if not self._navigator.page.scroll(3 * lines) and (cursor := self.cursor()).choice:
            self._steer(cursor, cursor.choice, "down" if lines > 0 else "up")

    def _type(self, editor: LineEditor, key: str, character: str | None) -> None:
        if key == "enter":
            self._navigator.submit(editor.field, editor.text)
        elif key == "escape":
            self._navigator.field = None
        else:
            editor.press(key, character)

    def _pick(self, cursor: Cursor, index: int, *, at_once: bool) -> None:
        if index != cursor.place:
            self._move_to(cursor.question, index)
        if at_once:
            self._choose(self.cursor())

    def _choose(self, cursor: Cursor) -> None:
        if cursor.choice:
            page = self._navigator.page
            self._digits = ""
            cursor.choice.choose(cursor.amount)
            self._amount = None
            if self._navigator.page is not page and self._navigator.holds(page):
                self._navigator.bookmarks[page] = cursor.place

    def _type_amount(self, cursor: Cursor, digit: str) -> None:
        choices = cursor.question.choices
        amount_inputs = [index for index, choice in enumerate(choices) if choice.amount_input and not choice.why_not]
        if cursor.place not in amount_inputs:
            # With two dials, as for Yes and No, a bare number must not pick a side.
            if len(amount_inputs) != 1 or not digit:
                return
            self._move_to(cursor.question, amount_inputs[0])
        amount_input = choices[self._index].amount_input
        self._digits = (self._digits + digit)[:_DIGITS] if digit else self._digits[:-1]
        self._amount = amount_input.meant(int(self._digits)) if amount_input and self._digits else None

    def _steer(self, cursor: Cursor, choice: Choice, key: str) -> None:
        question = cursor.question
        turns = {"left": -1, "right": 1} if question.menu else {"down": -1, "up": 1, "pagedown": -5, "pageup": 5}
        if choice.amount_input and cursor.amount is not None and (turn := {**turns, "minus": -1, "plus": 1}.get(key)):
            values = choice.amount_input.values
            self._digits = ""
            self._amount = values[min(max(bisect_left(values, cursor.amount) + turn, 0), len(values) - 1)]
            if question.menu:
                self._choose(self.cursor())
            return
        if choice.turn and key in ("left", "right"):
            choice.turn(turns[key])
            return
        group = [index for index, other in enumerate(question.choices) if other.group == choice.group]
        place = group.index(cursor.place)
        if question.menu and key in ("left", "right", "tab", "shift+tab"):
            others = (index for index, other in enumerate(question.choices) if other.group != choice.group)
            if (other := next(others, None)) is not None:
                self._move_to(question, other)
            elif key in ("tab", "shift+tab"):
                self._steer(cursor, choice, "down" if key == "tab" else "up")
        elif not question.menu and key in ("up", "down") and self._navigator.page.scroll(1 if key == "down" else -1):
            return
        elif step := {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}.get(key):
            self._move_to(question, group[(place + step) % len(group)])
        elif jump := {"pageup": -_PAGE, "pagedown": _PAGE, "home": -len(group), "end": len(group)}.get(key):
            self._move_to(question, group[min(max(place + jump, 0), len(group) - 1)])

    def _find(self, question: Question) -> int | None:
        return next((index for index, choice in enumerate(question.choices) if choice.label == self._label), None)

    def _move_to(self, question: Question, index: int) -> None:
        self._index = index = min(index, max(len(question.choices) - 1, 0))
        self._label = question.choices[index].label if question.choices else ""
        self._amount, self._digits = None, ""
