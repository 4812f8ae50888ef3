"""A whole screen as panes: the page, with the header above it and the prompt and the keys below."""

from functools import lru_cache

from tui.controls import Controls
from tui.navigator import Navigator
from tui.page import Cursor
from tui.question import Choice
from tui.render.pane import Box, Pane
from tui.widgets import chrome

LEAST = (80, 24)
_MOST = (160, 58)
_ROOMY = 34
_FIELD_KEYS = (("Enter", "confirm", "enter"), ("Ctrl+C", "quit", ""))
_KEY_NAMES = {"tab": "Tab", "escape": "Esc", "left": "←", "right": "→", "pagedown": "PgDn", "backspace": "Bksp"}


def lay_out(navigator: Navigator, controls: Controls, width: int, height: int) -> list[Pane]:
    if width < LEAST[0] or height < LEAST[1]:
        return [Pane("too-small", Box(0, 0, width, height), chrome.draw_too_small, (width, height))]
    page, cursor = navigator.page, controls.cursor()
    question, choice = cursor.question, cursor.choice
    hint = navigator.notice or (choice and choice.explain(cursor.amount)) or question.note
    header, body, prompt, below, foot = _regions(width, height, question.menu)
    field: list[Pane] = []
    if editor := controls.editor(question):
        typing = chrome.Typing(editor.field.label, editor.text, editor.caret, editor.offered)
        keys = Pane("keys", foot, chrome.draw_typing, typing)
        hint = navigator.notice or (question.note if question.field else "Enter sends it. Esc puts it away.")
        if question.field and (box := page.field_box(body)):
            field = [Pane("field", box, chrome.draw_typing, typing)]
            keys = Pane("keys", foot, chrome.draw_keys, _FIELD_KEYS, chrome.key_at)
    else:
        keys = Pane("keys", foot, chrome.draw_keys, _keys(cursor), chrome.key_at)
    panes = [
        Pane("header", header, chrome.draw_header, navigator.heading()),
        keys,
        Pane("hint", below, chrome.draw_hint, chrome.Hint(hint, bool(navigator.notice))),
        *field,
    ]
    if not question.menu:
        amounts = [cursor.amount if index == cursor.place else None for index in range(len(question.choices))]
        buttons = tuple(map(_button, question.choices, amounts))
        asking = chrome.Asking(question.text, buttons, cursor.place, page.countdown())
        panes.append(Pane("prompt", prompt, chrome.draw_prompt, asking, chrome.button_at))
    panes += [pane for pane in page.panes(body, cursor) if pane.box.width > 0 < pane.box.height]
    page.presented()
    return panes


@lru_cache(maxsize=64)
def _regions(width: int, height: int, is_menu: bool) -> tuple[Box, Box, Box, Box, Box]:
    header, rest = Box(0, 0, width, height).centred(*_MOST).split_top(1)
    roomy = height >= _ROOMY
    prompt_rows, hint_rows = (0 if is_menu else 5 if roomy else 2), 1 + roomy
    body, rest = rest.split_top(rest.height - prompt_rows - hint_rows - 1)
    prompt, rest = rest.split_top(prompt_rows)
    return header, body, prompt, *rest.split_top(hint_rows)


def _button(choice: Choice, amount: int | None) -> chrome.Button:
    label = choice.label
    if choice.amount_input and not choice.why_not:
        label += (
            f" {choice.amount_input.show(choice.amount_input.start)}"
            if amount is None
            else f" ◂{choice.amount_input.show(amount)}▸"
        )
    return chrome.Button(label, choice.key, not choice.why_not)


def _keys(cursor: Cursor) -> chrome.Keys:
    question, choice = cursor.question, cursor.choice
    keys = []
    if choice:
        if len(question.choices) > 1:
            arrows_taken = question.menu or any(extra.key == "left" for extra in question.extras)
            keys.append(("↑↓" if arrows_taken else "←→", "choose", ""))
        if question.menu and question.choices[-1].group:
            keys.append(("Tab", "other list", "tab"))
        keys.append(("Enter", "confirm", "enter"))
        if choice.amount_input and not choice.why_not:
            keys.append(("←→ 0-9" if question.menu else "↑↓ 0-9", "amount", ""))
        elif choice.turn:
            keys.append(("←→", "change", "right"))
    if question.back:
        keys.append(("Esc", "back", "escape"))
    keys += [(_KEY_NAMES.get(extra.key, extra.key), extra.label, extra.key) for extra in question.extras if extra.label]
    return tuple(keys)
