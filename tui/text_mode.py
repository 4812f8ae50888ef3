"""Plain mode: the same pages and questions as the screens, as lines of text and numbered choices."""

from collections.abc import Callable, Hashable, Sequence

from engine.game import Refused
from engine.lobby.clock import ResettableTimer
from tui.connection import PaintPriority
from tui.entries import entry_text
from tui.navigator import Navigator
from tui.page import Page
from tui.question import Choice, Field, Question
from tui.render.terminal_caps import PLAIN_GLYPHS

_READABLE = str.maketrans({**PLAIN_GLYPHS, "·": "-", "…": "...", "→": "to"})
_BACKLOG = 20
_COMMANDS = ("quit", "exit", "help", "look", "back")
_HELP = (
    "Type a choice's number and press Enter. Enter alone takes the default. An amount goes after the number, "
    "as in: 2 800. At any time: look, say WORDS, back, help, quit."
)


class TextFrontend:
    """Says what is new and what is asked, and takes whole lines as answers."""

    def __init__(
        self, navigator: Navigator, write: Callable[[str], object], failed: Callable[[Exception], object]
    ) -> None:
        self._navigator = navigator
        self._write: Callable[[str], object] = write
        self._failed: Callable[[Exception], object] = failed
        self._soon = ResettableTimer(navigator.clock)
        self._page: Page | None = None
        self._last_serial = -1
        self._asked: Hashable = None
        self._listed: list[str] = []
        self._status = ""
        self._briefed: Sequence[str] = ()
        self._told_of_turn = False
        self._typing_for: Hashable = None
        self._write_lines(
            [_HELP, *([f"If you are cut off: {line}"] if (line := navigator.connection.rejoin_line) else [])]
        )
        navigator.attach(self)

    def changed(self, priority: PaintPriority) -> None:
        self._soon.ensure(0, self.flush)

    def copy(self, text: str) -> None:
        self._write_lines([text])

    def stop(self) -> None:
        self._soon.clear()
        self._write = self._failed = _nothing  # Both point back at the connection, which holds this.

    def began_typing(self) -> None:
        self._typing_for = self._asked

    def handle_line(self, line: str) -> None:
        self.flush()
        with self._navigator.handling_input():
            self._answer(line.strip())
        self._typing_for = None
        self.flush()

    def _answer(self, line: str) -> None:
        navigator, question = self._navigator, self._navigator.page.question()
        word, _, rest = line.partition(" ")
        word = word.lower()
        extra = next((extra for extra in question.extras if word and word in _names_of(extra)), None)
        field = navigator.field or question.field
        # A name is asked for before anything else, and nobody who types "quit" there wants to be called that.
        if field and not (field.start and line.lower() in _COMMANDS):
            self._asked = None
            if line or field.start:
                navigator.submit(field, (line or field.start)[: field.limit + 1])
            else:
                navigator.field = None
        elif word in ("quit", "exit"):
            navigator.quit()
        elif word == "help":
            self._write_lines([_HELP])
            self._asked = None
        elif word == "look":
            self._briefed = navigator.page.describe()
            self._write_lines(list(self._briefed))
            self._asked, self._status = None, ""
        elif word == "back" and field:
            navigator.field = self._asked = None
        elif navigator.session.is_match_starting:
            return
        elif word == "back":
            if question.back is None:
                raise Refused("There is nothing to go back to from here.")
            question.back()
        elif extra := extra or next((extra for extra in question.extras if (word, extra.key) == ("say", "t")), None):
            extra.choose()
            if rest and (field := navigator.field):
                navigator.field = None
                field.submit(rest)
        elif word == "say":
            raise Refused("There is no chat on this page. Type back first.")
        elif self._typing_for not in (None, self._asked):
            raise Refused("The question changed while you typed, so nothing was played.")
        else:
            self._choose(question, word, rest)

    def _choose(self, question: Question, word: str, rest: str) -> None:
        choices = question.choices
        if not choices:
            raise Refused(f"There is nothing to choose just now. {question.text}")
        if not word:
            choice: Choice | None = choices[question.default]
        elif word.isascii() and word.isdigit():
            # A number means what it did when the list was read out, even if tables have come and gone since.
            label = self._listed[int(word) - 1] if len(word) < 4 and 0 < int(word) <= len(self._listed) else None
            same = [other for other in choices if other.label == label]
            choice = same[min(self._listed[: int(word)].count(label), len(same)) - 1] if label and same else None
        elif choice := next((one for one in choices if f"{word} {rest}".lower() == one.label.lower()), None):
            rest = ""
        else:
            choice = next((one for one in choices if word in (one.key, one.label.lower())), None)
            choice = choice or _only([one for one in choices if one.label.lower().startswith(f"{word} ")])
        if choice is None:
            raise Refused(f"That is not a choice. Type a number from 1 to {len(self._listed)}, or help.")
        digits = rest.replace("$", "").replace(",", "").strip()
        if digits and not (choice.amount_input and digits.isascii() and digits.isdigit() and len(digits) < 10):
            raise Refused("Only an amount, in digits, may follow a choice that takes one.")
        choice.choose(choice.amount_input.meant(int(digits)) if choice.amount_input and digits else None)
        if question.menu:
            self._asked = None

    def flush(self) -> None:
        self._soon.clear()
        try:
            self._write_lines(self._what_is_new())
        except Exception as error:
            self._failed(error)

    def _what_is_new(self) -> list[str]:
        navigator, page = self._navigator, self._navigator.page
        if navigator.session.is_match_starting:
            return []
        lines = [navigator.notice] if navigator.notice else []
        navigator.notice = ""
        entries = [entry for entry in navigator.base.entries() if entry.serial > self._last_serial]
        entries += [
            entry for entry in page.entries() if entry.serial > self._last_serial and page is not navigator.base
        ]
        lines += map(entry_text, entries if page is self._page else entries[-_BACKLOG:])
        self._last_serial = max([self._last_serial, *(entry.serial for entry in entries)])
        question, arrived = page.question(), page is not self._page
        field = navigator.field or question.field
        asked = (page, field.label) if field else (page, question.id, bool(question.choices))
        if arrived or asked != self._asked:
            if arrived:
                self._briefed = page.describe()
                lines += self._briefed
            elif question.choices and not field and not question.menu:
                lines += self._fresh(page.brief())
            if field or question.choices:
                lines += _ask_for(field, question) if field else self._list(question, page)
            self._page, self._asked = page, asked
            if not field and question.choices:
                self._status = question.text
        if not field and not question.menu and question.text != self._status:
            lines.append(question.text)
        self._status = question.text
        wanted = navigator.is_awaited and page is not navigator.base
        if wanted and not self._told_of_turn:
            lines.append("It is your turn. Type back to return to the game.")
        self._told_of_turn = wanted
        page.presented()
        if navigator.take_bell() and lines:
            lines[-1] += "\a"
        return lines

    def _fresh(self, brief: Sequence[str]) -> list[str]:
        """Listening is slow, so what was said before the last question and still holds is not said again."""
        said, self._briefed = self._briefed, brief
        return [sentence for sentence in brief if sentence not in said]

    def _list(self, question: Question, page: Page) -> list[str]:
        self._listed = [choice.label for choice in question.choices]
        countdown = page.countdown()
        lines = [question.text + (f" You have {countdown.seconds} seconds." if countdown else "")]
        for number, choice in enumerate(question.choices, 1):
            lines.append(f"{number}. {_read_out(choice)}{' (default)' if number - 1 == question.default else ''}")
        words = [extra.label.split()[0] for extra in question.extras if extra.label]
        return [*lines, f"Your choice? Or: {', '.join(['look', *words, *(['back'] if question.back else [])])}."]

    def _write_lines(self, lines: list[str]) -> None:
        if text := "\n".join(filter(None, lines)):
            self._write(text.translate(_READABLE))


def _nothing(_: object) -> None:
    pass


def _names_of(extra: Choice) -> tuple[str, str]:
    return extra.key, extra.label.lower().partition(" ")[0]


def _only(choices: Sequence[Choice]) -> Choice | None:
    return choices[0] if len(choices) == 1 else None


def _ask_for(field: Field, question: Question) -> list[str]:
    otherwise = f"Enter alone takes {field.start}." if field.start else "Enter alone cancels."
    return [question.note if question.field else "", f"{field.label} {otherwise}"]


def _read_out(choice: Choice) -> str:
    text = f"{choice.label}, {choice.detail}" if choice.detail else choice.label
    if choice.why_not:
        return f"{text}: not allowed. {choice.why_not}"
    if amounts := choice.amount_input:
        start, least, most = map(amounts.show, (amounts.start, amounts.values[0], amounts.values[-1]))
        text += f" {start}, or an amount from {least} to {most}"
    return f"{text}: {hint}" if (hint := choice.explain()) else text
