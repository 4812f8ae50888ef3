"""One viewer's side of a match of Last Stand."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.lobby.views import TableView
from engine.stand import (
    AbilityOffer,
    Arranging,
    CardWindow,
    Discarding,
    NopeWindow,
    Over,
    View,
)
from engine.stand.real_choice import has_real_choice
from tui.presenter import Animation, Presenter, Scene
from tui.question import Choice, Question
from tui.stand import describe, digest, rules_text
from tui.stand.animation import animation_of
from tui.stand.cost import CostTracker
from tui.stand.default_played import default_played
from tui.stand.panels.props import UNASKED, PanelMode, TableProps, table_props
from tui.stand.questions.browsing import Browsing, browse, browsing_order
from tui.stand.questions.card_cursor import choice_above_or_below
from tui.stand.questions.click_targets import NO_HIGHLIGHT, ClickTarget, Highlight, InHand, InPile, InTray, OnBoard
from tui.stand.questions.menu import first, prompt_context
from tui.stand.questions.move_builder import MoveBuilder

_WHY_A_WAIT = "The others cannot know that, so a short wait keeps your secret card a secret."
_EVERY_WINDOW = "Press O to be asked whenever you could play a card."


class StandPresenter(Presenter):
    """Turns one viewer's table into questions, animations and descriptions."""

    def __init__(self, send: Callable[[object], object]) -> None:
        super().__init__(send)
        self._prompt: Hashable = None
        self._builder: MoveBuilder | None = None
        self._interrupted: tuple[MoveBuilder, ClickTarget | None] | None = None
        """A half-made move whose window a rival's card has closed, and where its highlight was."""
        self._browsing: Browsing | None = None
        self._cursor: ClickTarget | None = None
        """Where the highlight was last seen."""
        self._jump: tuple[Hashable, int, int] = (None, 0, 0)
        """The question whose highlight an arrow has moved, where to, and how many times."""
        self._made_for: Hashable = None
        self._question = Question("")
        self._mode = UNASKED
        self._cost = CostTracker()

    def heading(self, table: TableView) -> str:
        return describe.heading(table.position, table.names)

    def question(self, table: TableView) -> Question:
        self._refresh(table)
        made = self._question  # The page writes on the one that it is given.
        return Question(made.text, made.choices, made.default, made.id, made.extras, made.back, made.note)

    def props(self, scene: Scene) -> TableProps:
        self._refresh(scene.table)
        focus = scene.focus
        highlight: Highlight = focus.value if focus and self._offers(focus) else NO_HIGHLIGHT
        self._cursor = highlight.cursor
        return table_props(scene, self._mode, highlight, self._cost)

    def click(self, table: TableView, click_target: Hashable) -> None:
        self._sync_prompt(table)
        view: View = table.position
        if isinstance(click_target, InTray):
            self._refresh(table)
            for choice in self._question.choices:
                if choice.value and choice.value.cursor == click_target:
                    choice.choose()
        elif isinstance(view.phase, Arranging) or (self._builder and self._builder.begun and not self._browsing):
            return  # A stray click must not hide a move that is half made.
        elif isinstance(click_target, OnBoard):
            self._browsing = Browsing(click_target.seat, click_target)
        elif isinstance(click_target, InHand) and view.seat is not None:
            self._browsing = Browsing(view.seat, InPile(view.seat, "hand", click_target.card))

    def default_played(self, table: TableView) -> str:
        return default_played(table.prompt and table.prompt.default, table.names)

    def animation(self, table: TableView) -> Animation | None:
        return animation_of(table.events, table.seat)

    def describe(self, table: TableView) -> Sequence[str]:
        return describe.describe(self._as_arranged(table), table.names)

    def brief(self, table: TableView) -> Sequence[str]:
        return describe.brief(self._as_arranged(table), table.names)

    def news(self, table: TableView) -> Sequence[str]:
        return digest.news(table.position, table.events, table.names)

    def reminders(self, table: TableView) -> Sequence[str]:
        return digest.reminders(self._as_arranged(table), table.names)

    def spoken_label(self, table: TableView, choice: Choice) -> str:
        return digest.spoken_label(table.position, choice)

    def topic(self, table: TableView) -> str:
        match table.position.phase:
            case _ if self._browsing:
                return rules_text.READING.title
            case Arranging():
                return rules_text.SETTING_UP.title
            case CardWindow():
                return rules_text.CARDS.title
            case NopeWindow():
                return rules_text.PLAYING.title
            case AbilityOffer():
                return rules_text.ABILITIES.title
            case Over():
                return rules_text.GOAL.title
        return rules_text.TURN.title

    def _refresh(self, table: TableView) -> None:
        self._sync_prompt(table)
        view, builder = table.position, self._builder
        basis = (view, self._prompt, builder and builder.steps, self._browsing, table.auto_pass, self._jump)
        if basis != self._made_for:
            self._made_for = basis
            if self._browsing:
                self._question, self._mode = self._browsing_question(table, self._browsing)
            elif builder:
                self._question, self._mode = self._move_question(view, builder)
            else:
                self._question, self._mode = self._waiting_question(table), UNASKED

    def _sync_prompt(self, table: TableView) -> None:
        view, prompt = table.position, table.prompt
        asked = prompt and (prompt.id, prompt.default, table.coach)
        if asked == self._prompt:
            return
        if self._builder and self._builder.can_resume(view):
            self._interrupted = self._builder, self._cursor
        self._prompt, self._builder = asked, None
        if prompt and view.seat is not None:
            self._builder, self._browsing = (
                MoveBuilder(prompt_context(table, view.seat, prompt.default)),
                None,
            )
            self._resume(view)

    def _resume(self, view: View) -> None:
        if self._builder and self._interrupted and isinstance(view.phase, CardWindow):
            (earlier, cursor), self._interrupted = self._interrupted, None
            if earlier.can_resume(view):
                self._builder.resume(earlier, cursor)

    def _offers(self, choice: Choice) -> bool:
        """A highlight left over from another question must not be previewed on this position."""
        return isinstance(choice.value, Highlight) and any(choice.value is one.value for one in self._question.choices)

    def _as_arranged(self, table: TableView) -> View:
        self._sync_prompt(table)
        return self._builder.as_arranged(table.position) if self._builder else table.position

    def _waiting_question(self, table: TableView) -> Question:
        view, names = table.position, table.names
        if table.auto_pass and view.seat is not None:
            text = "You have nothing to play that plainly helps."
            note = _WHY_A_WAIT if has_real_choice(replace(view, seat=None), view.seat) else _EVERY_WINDOW
        else:
            text, note = describe.waiting_text(view, names), describe.waiting_hint(view, names)
        return Question(text, extras=self._extras(view), note=note)

    def _move_question(self, view: View, builder: MoveBuilder) -> tuple[Question, PanelMode]:
        menu, choices = builder.menu, builder.choices(self._send)
        question = Question(menu.text, choices, menu.default, (self._prompt, builder.steps))
        question.back = builder.back if builder.begun else None
        question.extras = () if builder.begun else self._extras(view)
        if menu.close_up and menu.click_scope == "card" and isinstance(choices[-1].click_target, OnBoard):
            self._add_arrows(question)
        keys = tuple(
            [(one.click_target, one.key) for one in choices if isinstance(one.click_target, InHand) and not one.why_not]
        )
        on_dice = any(isinstance(choice.value and choice.value.cursor, InTray) for choice in choices)
        each_copy = isinstance(view.phase, Discarding) and view.phase.count > 1
        return question, PanelMode(menu.board, menu.click_scope, menu.close_up, keys, on_dice, each_copy, True)

    def _browsing_question(self, table: TableView, browsing: Browsing) -> tuple[Question, PanelMode]:
        view, done = table.position, partial(self._browse, None)
        choices, order = browse(view, browsing.seat, done), browsing_order(view)
        following = [*map(Browsing, order), None][order.index(browsing.seat) + 1]
        whose = "your" if browsing.seat == view.seat else f"{table.names[browsing.seat]}'s"
        text = f"Looking through {whose} cards.{' The table waits for you.' if self._builder else ''}"
        onward = Choice("next" if following else "done", partial(self._browse, following), "tab")
        default = first(browsing.start is not None and choice.click_target == browsing.start for choice in choices)
        question = Question(text, choices, default, browsing, (onward,), done)
        self._add_arrows(question)
        return question, PanelMode(browsing.seat, close_up=True)

    def _extras(self, view: View) -> list[Choice]:
        if isinstance(view.phase, Arranging):
            return []
        return [Choice("boards", partial(self._browse, Browsing(browsing_order(view)[0])), "tab")]

    def _add_arrows(self, question: Question) -> None:
        base, (jumped_in, place, count) = question.id, self._jump
        if jumped_in == base and place < len(question.choices):
            question.id, question.default = (base, count), place
        arrows = [Choice("", partial(self._move_cursor, base, step), key) for key, step in (("up", -1), ("down", 1))]
        question.extras = (*question.extras, *arrows)

    def _move_cursor(self, question: Hashable, step: int) -> None:
        choices = self._question.choices
        place = choice_above_or_below(choices, self._cursor, step)
        self._jump, self._cursor = (question, place, self._jump[2] + 1), choices[place].value.cursor

    def _browse(self, browsing: Browsing | None) -> None:
        self._browsing, self._jump = browsing, (None, 0, 0)
