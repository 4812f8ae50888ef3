"""Keeps a key from answering a question that the player did not have in front of them when they pressed it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from engine.game import Refused, Value
from engine.lobby.clock import Clock
from tui.link import Link, Receipt
from tui.page import Page
from tui.question import Choice, Question

CONFIRM = "enter"
"""Stands for Enter, Space, a click, and an empty line in plain mode."""
REACTION = 0.2
"""Nobody takes in a new question and answers it faster than this."""
_AT_ONCE = 0.02
"""A key this close behind the receipt is a program's answer to the new question."""
_INTERRUPTED = 1.0
"""Someone halfway through a move is slower to notice that the question is another."""
_EXPLAINED = 10.0
"""For this long, a key of a question that closed unanswered says why it does nothing."""
_REPEAT = 0.25
"""The longest gap in a key that is doubled or held down."""
_HELD, _HELD_ON_A_SLOW_LINK = 0.4, 2.0
"""A key held down answers a question only once that has been on the screen for this long."""

_CHANGED = "The question changed just before your answer, so nothing was played."
_UNSEEN = "That came before the question was on your screen, so nothing was played."
_REPEATED = "That key was doubled or held down, so nothing was played."


class Focus(Value, frozen=True):
    """The highlighted choice."""

    choice: Choice | None
    amount: int | None = None
    is_typed: bool = False
    """The amount was given in digits, so it is what the player means whatever the screen shows."""


@dataclass(slots=True, eq=False)
class _Shown:
    """One question at a table, from when it was first sent to the client."""

    identity: Hashable
    topic: Hashable
    receipt: Receipt | None = None
    topic_receipt: Receipt | None = None
    """That of the first question in a row on this topic."""
    step: Hashable = None
    """Where the player's own keys have led within the question."""
    step_receipt: Receipt | None = None
    meanings: dict[str, Hashable] | None = None
    """What each key would choose. None while there is nothing to choose."""
    extras: frozenset[str] = frozenset()
    is_half_made: bool = False
    is_answered: bool = False


class LateKeyGuard:
    """Follows which question a seated player's screen shows, and refuses a key that was meant for another."""

    def __init__(self, clock: Clock, link: Link) -> None:
        self._clock = clock
        self._link = link
        self._has_presented = False
        self._shown: _Shown | None = None
        self._missed: _Shown | None = None
        """The last question, if it closed unanswered and no key has been taken since."""
        self._missed_at = 0.0
        self._cause = self._closing_cause = ""
        self._cannot_play = ""
        """Why the key being handled may move about, but must play nothing."""
        self._refused_at = self._last_key_at = self._run_began_at = float("-inf")
        self._last_key = ""
        self._idle_repeats = 0
        """Presses in this run of one key that had nothing to answer."""

    def has_nothing_to_follow(self, page: Page) -> bool:
        """As for a spectator, whose frames can then skip `present`."""
        return self._has_presented and self._shown is None and page.question_key is None

    def present(self, page: Page, question: Question, focus: Focus, write: Callable[[], object]) -> None:
        """`write` sends the question to the client, and a request for a receipt follows.

        On a fast link the request goes first, or a program could answer before its SSH library had.
        """
        if self._link.is_fast:
            self._present(page, question, focus)
            write()
        else:
            write()
            self._present(page, question, focus)

    def closing(self, cause: str) -> None:
        """Why the open question is about to close unanswered."""
        self._closing_cause = cause

    def check(self, key: str, page: Page, question: Question, focus: Focus, reaction: float = REACTION) -> None:
        """Before a key is acted on. Raises `Refused` if it must do nothing."""
        now, self._cannot_play = self._clock.now(), ""
        if key != self._last_key or now - self._last_key_at > _REPEAT:
            self._run_began_at, self._idle_repeats = now, 0
        self._last_key, self._last_key_at = key, now
        if (identity := page.question_key) is None and (self._shown is None or not self._link.is_slow):
            return
        before, shown = self._shown, self._follow(identity, question)
        if before and key in before.extras and any(extra.key == key for extra in question.extras):
            return  # Such as the chat, which is the same on any screen.
        why = self._why_late(key, shown, question, focus, reaction)
        if why or not question.choices:
            self._idle_repeats += 1
        if why:
            if key != CONFIRM:
                self._refused_at = now
            raise Refused(why)
        if question.choices:
            self._missed = None
            self._cannot_play = self._why_unplayable(key, shown, question, focus)

    def playing(self) -> None:
        """Before the key being handled plays something. Raises `Refused` if it must not."""
        why, self._cannot_play = self._cannot_play, ""
        if why:
            raise Refused(why)
        if self._shown:
            self._shown.is_answered = True

    def trust_next(self) -> None:
        """In place of `check`, for input that was written in advance, as a script's is."""
        self._cannot_play = ""

    def _present(self, page: Page, question: Question, focus: Focus) -> None:
        if not self._has_presented:
            self._has_presented = True
            self._link.request_receipt()  # So that the round trip is known before it matters.
        identity = page.question_key
        if identity is None and self._shown is None:
            return
        shown, step = self._follow(identity, question), _step(question, focus)
        if question.choices and (shown.receipt is None or (step != shown.step and identity is not None)):
            shown.step_receipt = self._link.request_receipt()
            shown.receipt = shown.receipt or shown.step_receipt
        if shown.topic is not None and shown.topic_receipt is None:
            shown.topic_receipt = shown.receipt or self._link.request_receipt()
        shown.step, shown.is_half_made = step, question.back is not None
        shown.extras = frozenset([extra.key for extra in question.extras])
        if question.choices:
            shown.meanings = {one.key: _meaning(one, None) for one in question.choices if one.key}
            shown.meanings[CONFIRM] = _meaning(focus.choice, focus.amount)
        if identity is None and self._link.seen_for(shown.receipt) is not None:
            self._shown = self._missed = None

    def _follow(self, identity: Hashable, question: Question) -> _Shown:
        old = self._shown
        if old and old.identity == identity:
            return old
        self._shown = new = _Shown(identity, question.topic)
        if old and old.topic is not None and old.topic == new.topic:
            new.topic_receipt = old.topic_receipt
        cause, self._closing_cause = self._closing_cause, ""
        if old and old.meanings and cause:
            if self._missed is None or self._link.seen_for(old.receipt) is not None:
                self._missed, self._missed_at, self._cause = old, self._clock.now(), cause
        elif old and old.is_answered:
            self._missed = None
        return new

    def _why_late(self, key: str, shown: _Shown, question: Question, focus: Focus, reaction: float) -> str:
        missed = self._missed if self._clock.now() - self._missed_at < _EXPLAINED else None
        chosen = focus.choice if key == CONFIRM else next((one for one in question.choices if one.key == key), None)
        is_digit = key.isdigit() or key == "backspace"
        is_amount = is_digit and any(one.amount_input for one in question.choices)
        is_unbound = chosen is None and not is_amount and all(extra.key != key for extra in question.extras)
        if is_unbound and missed and key in (missed.meanings or ()) and question.id != "suspense":
            return f"{self._cause}, so that key played nothing."
        if not question.choices:
            return ""
        if self._link.is_slow and self._clock.now() - self._refused_at < 2 * _REPEAT and (is_digit or key == CONFIRM):
            if is_digit:
                self._refused_at = self._clock.now()
            return _CHANGED  # It finishes what a refused key began, and would mean something else alone.
        lasts = is_amount or (chosen is not None and chosen.lasts) or (key == CONFIRM and focus.is_typed)
        if lasts and shown.topic is not None and self._link.seen_for(shown.topic_receipt) is not None:
            return ""
        seen_for = self._link.seen_for(shown.receipt)
        if seen_for is None:
            return _CHANGED if missed else _UNSEEN
        if missed and missed.meanings and not (self._link.is_measured and seen_for < _AT_ONCE):
            if key == CONFIRM and missed.is_half_made:
                reaction = max(reaction, _INTERRUPTED)
            meaning = _meaning(chosen, focus.amount if key == CONFIRM else None)
            is_same = shown.topic is not None and shown.topic == missed.topic and missed.meanings.get(key) == meaning
            could_answer_missed = (self._link.seen_for(missed.receipt) or 0.0) >= REACTION
            if seen_for < reaction and could_answer_missed and not is_same and (chosen or is_digit):
                return _CHANGED
        return _REPEATED if chosen and self._is_repeat(seen_for) else ""

    def _is_repeat(self, seen_for: float) -> bool:
        """On a fast link one doubled key cannot be told from a quick answer, and the screen did offer it."""
        run = self._clock.now() - self._run_began_at
        if run <= seen_for:
            return False
        if self._idle_repeats > 1 and run > _REPEAT / 2:
            return seen_for < (_HELD_ON_A_SLOW_LINK if self._link.is_slow else _HELD)
        return self._link.is_slow and _AT_ONCE <= seen_for < REACTION

    def _why_unplayable(self, key: str, shown: _Shown, question: Question, focus: Focus) -> str:
        """A player may type ahead through the steps of a move, but on a slow link must see the last to play it."""
        if not self._link.is_slow or (key == CONFIRM and focus.is_typed):
            return ""
        if self._link.seen_for(shown.receipt) is None:  # Let through since it lasts.
            return ""
        seen_for = self._link.seen_for(shown.step_receipt) if shown.step == _step(question, focus) else None
        if seen_for is None:
            return "That came before your screen had caught up, so nothing was played."
        return _REPEATED if self._is_repeat(seen_for) else ""


def _step(question: Question, focus: Focus) -> Hashable:
    """An amount that was turned counts, since the arrows still on their way change what Enter would commit."""
    amounts = focus.choice.amount_input if focus.choice else None
    is_turned = amounts is not None and not focus.is_typed and focus.amount not in (None, amounts.start)
    starts = tuple([one.amount_input.start for one in question.choices if one.amount_input])
    return question.id, starts, focus.amount if is_turned else None


def _meaning(choice: Choice | None, amount: int | None) -> Hashable:
    if choice is None:
        return None
    return choice.label, amount or (choice.amount_input and choice.amount_input.start)
