"""The daily five: the way in, and then the day's result and board."""

from datetime import date, timedelta
from functools import partial

from engine.game import Refused
from engine.lobby.clock import Timer
from engine.lobby.daily_views import DailyBoard, DailyTry
from engine.puzzles import PUZZLES_A_DAY
from engine.wording import counted, ordinal
from tui.navigator import Navigator
from tui.pages.daily_position import DailyPositionPage
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Question

_ROWS = 20
_ABOUT = "Five positions from real games, the same for everyone here. New ones come at midnight UTC."


def daily_choice(navigator: Navigator, today: DailyTry) -> Choice:
    """The lobby's entry, with how far the person is today and their streak."""
    if today.is_finished:
        state, hint = f"{today.score}/{PUZZLES_A_DAY}", "Your result and today's board. More at midnight UTC."
    elif today.marks:
        state, hint = f"at {len(today.marks) + 1}", "Go on where you stopped."
    else:
        state, hint = "new", "Five positions, one try, three minutes."
    if today.streak and navigator.session.me.kind == "account":
        streak = f"Streak: {counted(today.streak, 'day')}"
        state += f". {streak}" if navigator.connection.plain else f" {today.streak}d"
        hint = f"{streak}. {hint}"
    return Choice("Daily five", partial(open_daily, navigator), "d", hint, detail=state)


def open_daily(navigator: Navigator) -> None:
    page = DailyPage(navigator)
    navigator.open(page)
    page.load()


def share_line(daily_try: DailyTry, ssh: str | None) -> str:
    """It tells which were right and nothing of any position. ASCII, so that it pastes anywhere."""
    marks = "".join("+" if mark else "-" for mark in daily_try.marks)
    words = [f"Last Call daily {_date(daily_try.day)}: {daily_try.score}/{PUZZLES_A_DAY} [{marks}]"]
    if daily_try.streak > 1:
        words.append(f"{daily_try.streak}-day streak")
    if ssh:
        words.append(f"{ssh} daily")
    return " | ".join(words)


def _date(day: int) -> str:
    return (date(1970, 1, 1) + timedelta(day)).isoformat()


class DailyPage(ReaderPage):
    """Waits for today's positions, opens them over itself one by one, and shows the result."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator, "daily five", Topic("The daily five", (_ABOUT, "Setting up today's tables…")))
        self._is_loading = True
        self._loading: Timer | None = None

    @property
    def is_loading(self) -> bool:
        return self._is_loading

    def load(self) -> None:
        try:
            self._loading = self._navigator.session.daily().open(self._loaded, self._failed)
        except Refused:
            self._navigator.back()
            raise

    def question(self) -> Question:
        question = super().question()
        question.id = self.topic
        return question

    def close(self) -> None:
        if self._loading:
            self._loading.cancel()

    def _loaded(self, daily_try: DailyTry) -> None:
        self._is_loading = False
        try:
            if daily_try.is_finished:
                self._show_result(daily_try)
            else:
                self._show_position(daily_try, len(daily_try.marks))
        except Refused as refusal:
            self._failed(str(refusal))
        self._navigator.changed()

    def _failed(self, reason: str) -> None:
        self._is_loading, self.topic = False, Topic("The daily five", (reason,))
        self._navigator.changed()

    def _show_position(self, daily_try: DailyTry, number: int) -> None:
        navigator = self._navigator
        if number == PUZZLES_A_DAY:
            self._show_result(daily_try)
            navigator.back()
            return
        page = DailyPositionPage(navigator, daily_try, number, self._show_position, self._leave)
        self._close_pages_above()
        navigator.open(page)

    def _leave(self, daily_try: DailyTry) -> None:
        self._close_pages_above()
        if daily_try.is_finished:
            self._show_result(daily_try)
        else:
            self._navigator.back()

    def _close_pages_above(self) -> None:
        while self._navigator.page is not self:
            self._navigator.back()

    def _show_result(self, daily_try: DailyTry) -> None:
        navigator, ssh = self._navigator, self._navigator.connection.ssh
        line = share_line(daily_try, ssh)
        result = f"You got {daily_try.score} of {PUZZLES_A_DAY}."
        if ssh:
            board = navigator.session.daily().board(daily_try.day, _ROWS)
            lines = [f"{result} {_standing(daily_try, board)}", line, *_board_lines(board), _ABOUT]
        else:
            lines = [result, line, "New positions come at midnight UTC."]
        self.topic = Topic(f"The daily five of {_date(daily_try.day)}", tuple(lines))
        self._choices = [Choice("Lobby", navigator.back, "l")]
        if not navigator.connection.plain:
            self._choices.append(Choice("Copy the line", partial(navigator.copy, line), "c", "It spoils no answer."))
        self._choices.append(Choice("See the answers", partial(self._show_position, daily_try, 0), "a"))


def _standing(daily_try: DailyTry, board: DailyBoard) -> str:
    if board.place is None:
        return "Connect with an SSH key to keep a streak and get a place on the board."
    return f"You are {ordinal(board.place)} of {board.players:,}. Streak: {counted(daily_try.streak, 'day')}."


def _board_lines(board: DailyBoard) -> list[str]:
    """One for each place, since equal scores share it."""
    names: dict[tuple[int, int], list[str]] = {}
    for row in board.rows:
        streak = f" ({row.streak} days)" if row.streak > 1 else ""
        names.setdefault((row.place, row.score), []).append(row.name + streak)
    lines = [f"{ordinal(place)}, with {score}: {', '.join(those)}" for (place, score), those in names.items()]
    if board.players > len(board.rows):
        lines.append(f"And {board.players - len(board.rows):,} more.")
    return lines or ["Nobody is on today's board yet."]
