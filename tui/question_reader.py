"""A question as a numbered list for listening: in full, or in few words."""

import re
from collections.abc import Callable, Iterable

from tui.question import Choice, Question

_USUAL_WORDS = 28
"""A short question tells what its choices would do only as far as this."""
_WORDS_WHEN_NEW = 50
"""And explains what is new only as far as this. The rest waits for a later question."""
_MOST_REMEMBERED = 1000

_SENTENCE_END = re.compile(r"(?<=\S[.!?]) +")
_KEY_IN_LABEL = re.compile(r"^\w\) | \(\w\)$")
_ABOUT_KEYS = re.compile(r"\b(?:[Aa] letter|[Aa]ny key|[Aa]rrows?|Tab|Esc|[Cc]lick|[Tt]ap)\b|Press \?")
_DRAWN_DIE = re.compile(r"\[(\d)\]")
_FIGURES = re.compile(r"[-+$]*\d(?:(?:[,.]|, | and )?\d)*")
_PARTICULAR = re.compile(r"\d|\b(?!NOPE)[A-Z]{2,}")
"""A figure or a card's name."""
_WARNING = re.compile(r"Take care|[Yy]ou are (?:knocked )?out|go out")
_OUTCOME = re.compile(
    r"\b(?:loses?|takes?|rolls?|saves?) \d|\d cards? fall|\d%|average|knocked out|nothing\.|gains anything|not change"
    r"|\d (?:to|on) \d|to column \d|your column \d|^The \d at"
)
"""A sentence that tells what a choice would do this time, and is no standing explanation."""
_PROMPT = "Your choice?"


def without_hot_key(label: str) -> str:
    return _DRAWN_DIE.sub(r"\1", _KEY_IN_LABEL.sub("", label))


def as_spoken(text: str) -> str:
    return " ".join(_sentences(text))


class QuestionReader:
    """Words questions for one listener, and remembers what has been explained to them."""

    def __init__(self) -> None:
        self._explained: set[str] = set()

    def in_full(self, question: Question, clock: str, *, repeat: bool) -> list[str]:
        """Unless `repeat`, a menu leaves out the hints that it has given before."""
        lines = [as_spoken(question.text) + clock]
        for index, choice in enumerate(question.choices):
            label = without_hot_key(choice.label) + (f", {choice.detail}" if choice.detail else "")
            hint = as_spoken(choice.explain())
            if choice.why_not:
                hint = f"not allowed. {hint}"
            elif amounts := choice.amount_input:
                start, least, most = map(amounts.show, (amounts.start, amounts.values[0], amounts.values[-1]))
                label += f" {start}, or an amount from {least} to {most}"
            if question.menu and not self._is_new(f"{label}: {hint}") and not (repeat or choice.why_not):
                hint = ""
            lines.append(_line(question, index, label, hint))
        return [*lines, _prompt(_commands(question))]

    def in_short(self, question: Question, clock: str, label_of: Callable[[Choice], str]) -> list[str]:
        """What is not allowed is left out, and the rest keep their numbers."""
        allowed = {index: choice for index, choice in enumerate(question.choices) if not choice.why_not}
        labels = {index: without_hot_key(label_of(choice)) + _amounts(choice) for index, choice in allowed.items()}
        hints = {index: _sentences(choice.explain()) for index, choice in allowed.items()}
        said = {index: {one for one in hint if _WARNING.search(one)} for index, hint in hints.items()}
        first, *rest = _sentences(question.text) or [""]
        rest = [one for one in rest if _PARTICULAR.search(one) or _WARNING.search(one) or self._is_new(one)]
        head = " ".join([first, *rest]) + clock
        prompt = _prompt([word for word in ("more", *_commands(question)) if self._is_new(f"Or: {word}")])

        def lines() -> list[str]:
            told = {index: " ".join(one for one in hint if one in said[index]) for index, hint in hints.items()}
            return [head, *(_line(question, index, labels[index], told[index]) for index in allowed), prompt]

        def add(more: dict[int, set[str]], most: int) -> bool:
            extra = [one for index, sentences in more.items() for one in sentences - said[index]]
            if fits := _words([*lines(), *extra]) <= most:
                said.update({index: said[index] | sentences for index, sentences in more.items()})
            return fits

        # For every choice or for the default alone, so that silence never reads as "no loss".
        outcomes = {index: set(filter(_OUTCOME.search, hint)) for index, hint in hints.items()}
        if not add(outcomes, _USUAL_WORDS) and question.default in outcomes:
            add({question.default: outcomes[question.default]}, _USUAL_WORDS)
        for index in sorted(allowed, key=lambda index: index != question.default):
            new = {one for one in hints[index] if not (self._knows(one) or _OUTCOME.search(one))}
            if self._knows(labels[index]):
                new = {one for one in new if one.startswith("Coach:")}
            if new and add({index: new}, _WORDS_WHEN_NEW):
                self._explained.update(map(_shape, (*new, labels[index])))
        return lines()

    def _knows(self, text: str) -> bool:
        return _shape(text) in self._explained

    def _is_new(self, text: str) -> bool:
        """True only the first time."""
        if len(self._explained) > _MOST_REMEMBERED:
            self._explained.clear()
        is_new = text not in self._explained
        self._explained.add(text)
        return is_new


def _sentences(text: str) -> list[str]:
    """Without those about the screens' keys."""
    return [one for one in _SENTENCE_END.split(_DRAWN_DIE.sub(r"\1", text)) if one and not _ABOUT_KEYS.search(one)]


def _shape(text: str) -> str:
    """The same for texts that differ only in their figures."""
    return _FIGURES.sub("0", text)


def _words(lines: Iterable[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _amounts(choice: Choice) -> str:
    if (amounts := choice.amount_input) is None:
        return ""
    start, least, most = map(amounts.show, (amounts.start, amounts.values[0], amounts.values[-1]))
    if start == most:
        return f" {start}" if start == least else f" {start}, down to {least}"
    return f" {start}, up to {most}" if start == least else f" {start}, or {least} to {most}"


def _line(question: Question, index: int, label: str, hint: str) -> str:
    return f"{index + 1}. {label}{f': {hint}' if hint else ''}{' (default)' if index == question.default else ''}"


def _commands(question: Question) -> list[str]:
    extras = [extra.label.split()[0] for extra in question.extras if extra.label]
    return ["look", *extras, *(["back"] if question.back else [])]


def _prompt(commands: list[str]) -> str:
    return f"{_PROMPT} Or: {', '.join(commands)}." if commands else _PROMPT
