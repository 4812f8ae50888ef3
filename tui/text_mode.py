"""Plain mode: the same pages and questions as the screens, as lines of text and numbered choices."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from unicodedata import normalize

from engine.game import Refused
from engine.lobby.views import Entry
from tui.connection import PaintPriority
from tui.entries import entry_text
from tui.keyboard_layout import KeyboardLayout
from tui.late_keys import CONFIRM, REACTION, Focus
from tui.navigator import INBOX_KEY, Navigator
from tui.page import Page
from tui.pages.digest import Digest
from tui.pages.inbox import open_inbox
from tui.question import Choice, Field, Question
from tui.question_reader import QuestionReader, without_hot_key
from tui.render.scheduler import FrameScheduler
from tui.render.terminal_caps import PLAIN_GLYPHS

_READABLE = str.maketrans({**PLAIN_GLYPHS, "·": "-", "…": "...", "→": "to"})
_BACKLOG = 20
_TYPED_REACTION = 1.0
"""For a line of which only the end is seen."""
_COMMANDS = ("quit", "exit", "help", "look", "back")
_HELP = (
    "Type a choice's number and press Enter. Enter alone takes the default. An amount goes after the number, "
    "as in: 2 800. At any time: look, say WORDS, inbox, back, help, quit. "
    "A game is told in short: more gives the whole question, news all that happened, and verbose everything always."
)
_MOST_NEWS = 80


class TextFrontend:
    """Says what is new and what is asked, and takes whole lines as answers."""

    def __init__(
        self,
        navigator: Navigator,
        scheduler: FrameScheduler,
        write: Callable[[str], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self._navigator = navigator
        self._write: Callable[[str], object] = write
        self._failed: Callable[[Exception], object] = failed
        self._scheduler = scheduler
        self._page: Page | None = None
        self._described: Page | None = None
        """The game that has been read out whole. Coming back to it from its rules does not read it again."""
        self._last_serial = -1
        self._asked: Hashable = None
        self._listed: list[str] = []
        self._status = ""
        self._briefed: Sequence[str] = ()
        self._told_of_turn = False
        self._reader = QuestionReader()
        self._keyboard = KeyboardLayout()
        self._in_full = False
        """The next question has been asked for in full."""
        self._unanswered: list[str] = []
        """The lines of the last question, until something is chosen."""
        self._news: deque[str] = deque(maxlen=_MOST_NEWS)
        """The log in full, since the last answer."""
        self._typing_for: Hashable = None
        self._typing_began_at: float | None = None
        self._is_script = False
        self._was_loading = False
        self._write_lines(
            [_HELP, *([f"If you are cut off: {line}"] if (line := navigator.connection.rejoin_line) else [])]
        )
        navigator.attach(self)

    def changed(self, priority: PaintPriority) -> None:
        self._scheduler.request(self.flush, priority)

    def copy(self, text: str) -> None:
        self._write_lines([text])

    def stop(self) -> None:
        self._scheduler.withdraw(self.flush)
        self._write = self._failed = _nothing  # Both point back at the connection, which holds this.

    def began_typing(self) -> None:
        self._typing_for, self._typing_began_at = self._asked, self._navigator.clock.now()

    def handle_line(self, line: str, *, is_script: bool = False) -> None:
        """A script's line was written in advance, for whatever question it comes to."""
        self.flush()
        self._is_script = is_script
        with self._navigator.handling_input():
            self._answer(line.strip())
            if line.strip():
                self._navigator.report_activity()
        self._typing_for = self._typing_began_at = None
        self.flush()

    def _answer(self, line: str) -> None:
        navigator, question = self._navigator, self._navigator.page.question()
        word, _, rest = line.partition(" ")
        word = word.lower() if navigator.field or question.field else self._as_latin(word.lower())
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
            self._asked, self._unanswered = None, []
        elif word == "look":
            self._briefed = navigator.page.describe()
            self._write_lines(list(self._briefed))
            self._asked, self._status, self._in_full = None, "", True
        elif word in ("more", "news", "verbose") and not any(word in _names_of(one) for one in question.choices):
            self._on_request(word)
        elif word == "back" and field:
            navigator.field = self._asked = None
        elif navigator.session.is_match_starting:
            return
        elif word in ("inbox", INBOX_KEY):
            open_inbox(navigator)
        elif word == "back":
            if question.back is None:
                raise Refused("There is nothing to go back to from here.")
            question.back()
        elif extra := extra or next((extra for extra in question.extras if (word, extra.key) == ("say", "t")), None):
            page = navigator.page
            extra.choose()
            self._in_full = navigator.page is page and page.question().id != question.id
            if rest and (field := navigator.field):
                navigator.field = None
                field.submit(rest)
            elif rest and (step := navigator.page.question()).choices and step.choices[step.default].amount_input:
                self._choose(step, step.choices[step.default].label.lower(), rest)
        elif word == "say":
            raise Refused("There is no chat on this page. Type back first.")
        elif self._typing_for not in (None, self._asked):
            raise Refused("The question changed while you typed, so nothing was played.")
        else:
            self._choose(question, word, rest)

    def _as_latin(self, word: str) -> str:
        """A hot key or a number that was typed on another keyboard."""
        if word.isascii() or not (word.isdecimal() or (len(word) == 1 and not word.isdigit())):
            return word
        return "".join(map(self._keyboard.key_for, word))

    def _on_request(self, command: str) -> None:
        navigator = self._navigator
        if command == "news":
            self._write_lines([*self._news] or ["Nothing has happened since your last answer."])
        elif command == "more":
            self._write_lines(list(navigator.page.brief()))
            self._status, self._in_full = "", True
        else:
            verbose = not navigator.session.setting("verbose")
            navigator.session.save_setting("verbose", verbose)
            self._write_lines([f"Verbose is {'on' if verbose else 'off'}."])
        self._asked, self._unanswered = None, []

    def _choose(self, question: Question, word: str, rest: str) -> None:
        choices = question.choices
        if not choices:
            self._check_not_late(word or CONFIRM, question, Focus(None))
            raise Refused(f"There is nothing to choose just now. {question.text}")
        if not word:
            choice: Choice | None = choices[question.default]
        elif word.isascii() and word.isdigit():
            # A number means what it did when the list was read out, even if tables have come and gone since.
            label = self._listed[int(word) - 1] if len(word) < 4 and 0 < int(word) <= len(self._listed) else None
            same = [other for other in choices if other.label == label]
            choice = same[min(self._listed[: int(word)].count(label), len(same)) - 1] if label and same else None
        elif choice := next((one for one in choices if f"{word} {rest}".lower() in self._labels_of(one)), None):
            rest = ""
        else:
            choice = next((one for one in choices if word in (one.key, one.label.lower())), None)
            choice = choice or _only([one for one in choices if one.label.lower().startswith(f"{word} ")])
            choice = choice or _only([one for one in choices if self._labels_of(one)[0].partition(" ")[0] == word])
        if choice is None:
            raise Refused(f"That is not a choice. Type a number from 1 to {len(self._listed)}, or help.")
        digits = normalize("NFKC", rest).replace("$", "").replace(",", "").strip()
        if digits and not (choice.amount_input and digits.isascii() and digits.isdigit() and len(digits) < 10):
            raise Refused("Only an amount, in digits, may follow a choice that takes one.")
        amount = choice.amount_input.meant(int(digits)) if choice.amount_input and digits else None
        self._check_not_late(CONFIRM, question, Focus(choice, amount, amount is not None), is_typed=bool(word))
        choice.choose(amount)
        self._unanswered = []
        if self._navigator.move_pending:
            self._news.clear()
        if question.menu:
            self._asked = None

    def _labels_of(self, choice: Choice) -> tuple[str, ...]:
        """As it is read out, in short and in full, and as the screens show it."""
        digest = self._navigator.page.digest
        labels = digest.label_of(choice) if digest else choice.label, choice.label
        return *(without_hot_key(label).lower() for label in labels), choice.label.lower()

    def _check_not_late(self, key: str, question: Question, focus: Focus, *, is_typed: bool = False) -> None:
        navigator, reaction = self._navigator, _TYPED_REACTION if is_typed else REACTION
        if self._is_script:
            navigator.late_keys.trust_next()
            return
        if self._typing_began_at is not None:
            reaction = navigator.clock.now() - self._typing_began_at + REACTION
        navigator.late_keys.check(key, navigator.page, question, focus, reaction)

    def flush(self) -> None:
        self._scheduler.withdraw(self.flush)
        navigator = self._navigator
        try:
            if not navigator.session.is_match_starting:
                lines, question = self._what_is_new(), navigator.page.question()
                default = question.choices[question.default] if question.choices else None
                navigator.late_keys.present(navigator.page, question, Focus(default), partial(self._write_lines, lines))
        except Exception as error:
            self._failed(error)

    def _what_is_new(self) -> list[str]:
        navigator, page = self._navigator, self._navigator.page
        lines = [navigator.notice] if navigator.notice else []
        navigator.notice = ""
        entries = [entry for entry in navigator.base.entries() if entry.serial > self._last_serial]
        entries += [
            entry for entry in page.entries() if entry.serial > self._last_serial and page is not navigator.base
        ]
        lines += self._tell(entries if page is self._page else entries[-_BACKLOG:])
        self._last_serial = max([self._last_serial, *(entry.serial for entry in entries)])
        question, arrived, digest = page.question(), page is not self._page, self._digest_of(page)
        field = navigator.field or question.field
        asked = (page, field.label) if field else (page, question.id, bool(question.choices))
        if arrived or asked != self._asked:
            is_short = digest is not None and page.awaits_answer and not self._in_full
            if arrived:
                self._unanswered = []
            if arrived and not (digest and page is self._described):
                self._briefed = page.describe()
                self._described = page if digest else self._described
                lines += self._briefed
            elif digest and is_short and question.choices and not field:
                # The question may begin with the latest news.
                lines = [line for line in lines if not question.text.startswith(line.removesuffix("."))]
                lines += self._fresh(digest.reminders())
            elif question.choices and not (field or self._in_full) and (not question.menu or self._was_loading):
                lines += self._fresh(page.brief())
            if field or question.choices:
                lines += (
                    _ask_for(field, question) if field else self._list(question, page, digest if is_short else None)
                )
            self._page, self._asked, self._in_full, self._was_loading = page, asked, False, page.is_loading
            if not field and question.choices:
                self._status = question.text
        is_routine = digest is not None and digest.is_wait_routine and self._status and not question.choices
        if not (field or question.menu or is_routine) and question.text != self._status:
            lines.append(question.text)
        self._status = question.text
        wanted = navigator.is_awaited and page is not navigator.base
        if wanted and not self._told_of_turn:
            lines.append("It is your turn. Type back to return to the game.")
        self._told_of_turn = wanted
        if navigator.take_bell() and lines:
            lines[-1] += "\a"
        return lines

    def _digest_of(self, page: Page) -> Digest | None:
        return None if self._navigator.session.setting("verbose") else page.digest

    def _tell(self, entries: Sequence[Entry]) -> list[str]:
        self._news += [entry.text for entry in entries if entry.kind == "event"]
        digest = self._digest_of(self._navigator.base)
        return [line for entry in entries for line in (digest.text_of if digest else entry_text)(entry).splitlines()]

    def _fresh(self, brief: Sequence[str]) -> list[str]:
        """Listening is slow, so what was said before the last question and still holds is not said again."""
        said, self._briefed = self._briefed, brief
        return [sentence for sentence in brief if sentence not in said]

    def _list(self, question: Question, page: Page, digest: Digest | None) -> list[str]:
        labels, self._listed = self._listed, [choice.label for choice in question.choices]
        countdown = page.countdown()
        clock = f" You have {countdown.seconds} seconds." if countdown else ""
        if digest is None:
            self._unanswered = []
            return self._reader.in_full(question, clock, repeat=self._in_full)
        head, *choices, prompt = lines = self._reader.in_short(question, clock, digest.label_of)
        # When a rival's move changes an open question, the choices that are as they were are not read again.
        heard, self._unanswered = self._unanswered if labels == self._listed else [], lines
        return [head, *(line for line in choices if line not in heard or line.endswith("(default)")), prompt]

    def _write_lines(self, lines: list[str]) -> None:
        if text := "\n".join(filter(None, lines)):
            self._write(text.translate(_READABLE))
            self._navigator.session.report.reading(len(text.split()))


def _nothing(_: object) -> None:
    pass


def _names_of(extra: Choice) -> tuple[str, str]:
    return extra.key, extra.label.lower().partition(" ")[0]


def _only(choices: Sequence[Choice]) -> Choice | None:
    return choices[0] if len(choices) == 1 else None


def _ask_for(field: Field, question: Question) -> list[str]:
    otherwise = f"Enter alone takes {field.start}." if field.start else "Enter alone cancels."
    return [question.note if question.field else "", f"{field.label} {otherwise}"]
