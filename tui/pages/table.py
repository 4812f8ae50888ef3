"""A live table, for a player or a spectator."""

from collections.abc import Hashable, Sequence
from functools import partial
from math import ceil

from engine.game import Refused, Seat
from engine.lobby.records.record import Record
from engine.lobby.views import EXHIBITION, Entry, TableView
from engine.wording import time_left
from tui.navigator import Navigator
from tui.page import Countdown, Heading
from tui.pages.chat import ask_for_words, chat_key
from tui.pages.digest import Digest
from tui.pages.game import SKIPPING, GamePage
from tui.pages.ladder import after_the_game
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.replay import ReplayPage
from tui.pages.review import ReviewPage
from tui.pages.spectating import add_commentary, commentary_sentences, next_game_choice, pick_key, pick_verdict
from tui.pages.table_menu import play_on_choice, table_key
from tui.pages.turns import next_game_key
from tui.presenter import GiveOrder
from tui.question import Choice, Question

_QUIET_GAP = 0.8
"""When a game ends, keys are taken to be meant for it until there has been this long a gap between them."""
_NOTICE_WIDTH = 76
_LAST_SECONDS = 5
"""Everyone sees these counted."""
_OWN_SECONDS = 10
"""The one awaited sees these counted, and before them every fifth."""
_LAST_MINUTE = 60
"""Until then a slow game shows the time left in its heading, and counts no seconds."""


class TablePage(GamePage):
    """Puts the game's questions to a player and sends the answers. A spectator is asked nothing."""

    def __init__(self, navigator: Navigator, table: TableView) -> None:
        super().__init__(navigator, table)
        self.is_steady = not table.time_control.is_slow
        self._answered: int | None = None
        self._unfolded: Hashable = None
        """The question whose choices a listener has asked to hear in full."""
        self._ignoring_keys_until = 0.0
        self._may_have_choices = False
        """As a spectator has who looks through the boards, even while an animation or a pause hides them."""
        self._leaving = False
        self._keys = [chat_key(navigator), self.rules_key(), Choice("leave", self._leave, "q")]
        if table.seat is not None:
            self._keys.append(Choice("", lambda: ask_for_words(navigator, self.table), "w"))
        if table.seat is not None and hasattr(self.game, "has_real_choice"):
            self._keys.append(Choice("auto-pass", self._switch_auto_pass, "o"))
        if table.seat is not None and table.time_control.is_slow:
            self._keys.insert(0, next_game_key(navigator, table.code))
        if table.group and navigator.connection.ssh:
            is_alone = table.seat is not None and sum(seat.kind != "bot" for seat in table.seats) == 1
            self._keys.append(table_key(navigator, "" if is_alone and not navigator.connection.plain else "table"))
        self._pick = [pick_key(navigator, self.shown_table)] if table.seat is None else []
        if table.seat is not None and not table.result:
            navigator.notice = self._greeting()
            self.digest = Digest(self.presenter, table) if navigator.connection.plain else None
        if self.awaits_answer:
            navigator.ring(f"Your turn in {self.game.title}.")

    @property
    def is_seated(self) -> bool:
        return self.table.seat is not None

    @property
    def awaits_answer(self) -> bool:
        prompt = self.table.prompt
        return prompt is not None and prompt.id != self._answered

    @property
    def question_key(self) -> Hashable:
        table = self.table
        if table.seat is None:
            return None
        if self._leaving and not table.result:
            return table.match_id, "leaving"
        held = self.suspense() is not None, bool(table.pause), self._has_stand_in(), table.result is not None
        return table.match_id, table.prompt and table.prompt.id, held

    def update(self, table: TableView) -> None:
        old, new = self.table.prompt, table.prompt
        if table.result and not self.table.result and table.seat is not None:
            self._ignore_keys_briefly()
        changed, was_asked = (old and old.id) != (new and new.id), old is not None
        if changed and old and (self._answered != old.id or table.clock_answers > self.table.clock_answers):
            self._explain_closing(table)
        self._tell_of_next_game(table)
        self.advance(table)
        if self.digest:
            self.digest.follow(table)
        if not changed:
            return
        self._answered = None
        if self.awaits_answer and not was_asked:
            self.navigator.ring(f"Your turn in {self.game.title}.")

    def send(self, action: object) -> None:
        if isinstance(action, GiveOrder):
            self.navigator.late_keys.playing()
            self.navigator.session.give_order(action.order)
            return
        prompt = self.table.prompt
        if prompt is None or self._answered == prompt.id:
            return
        self.navigator.late_keys.playing()
        self._answered = prompt.id
        self.navigator.move_pending, self.navigator.is_newcomer = True, False
        self.navigator.session.act(prompt.id, action)

    def ask_again(self) -> None:
        self._answered = None

    def heading(self) -> Heading:
        table = self.table
        aside = [f"table {table.code}" if self.navigator.connection.ssh else "practice"]
        if is_exhibition := table.code == EXHIBITION:
            aside = ["exhibition"]
        if (left := self._long_wait()) is not None:
            aside.insert(0, f"{time_left(left)} left")
        if table.tournament_round:
            aside.append(f"tournament round {table.tournament_round}")
        if table.spectators > (1 if is_exhibition else 0):
            aside.append(f"{table.spectators:,} watching")
        if table.rung:
            aside.append(f"rung {table.rung}")
        if table.rated or table.coach:
            aside.append("rated" if table.rated else "coach on")
        return Heading(self.game.title, self.presenter.heading(self.shown_table()), " · ".join(aside), is_exhibition)

    def question(self) -> Question:
        table = self.table
        if table.seat is None:
            self._may_have_choices = bool(self.presenter.question(table).choices)
        if self._leaving and not table.result:
            return self._ask_before_leaving()
        if self.suspense():
            held = Question("…", extras=[*self._pick, *self._keys], id="suspense", note=SKIPPING)
            return add_commentary(held, self.shown_table())
        if table.result:
            return self._game_over()
        if self._has_stand_in():
            back = Choice("Take my seat back", self.navigator.session.take_back_seat)
            return Question("A bot is standing in for you. Press any key.", [back], id="stand-in", extras=self._keys)
        question = self.presenter.question(table)
        if table.pause and (table.starts_at is None or not table.prompt):
            may_end = table.seat is not None and table.group is not None and table.group.is_paused
            choices = (
                [play_on_choice(table, lambda: self.navigator.session.membership().end_pause())] if may_end else []
            )
            return Question(f"Paused. {table.pause}", choices, id="paused", extras=self._keys)
        question.id = (table.prompt and table.prompt.id, question.id)
        question.extras = [*question.extras, *(() if question.choices else self._pick), *self._keys]
        return self._folded(question) if self.navigator.connection.plain else add_commentary(question, table)

    def describe(self) -> Sequence[str]:
        label = ["This is an exhibition between expert bots."] if self.table.code == EXHIBITION else []
        return [*label, *super().describe(), *commentary_sentences(self.table)]

    def entries(self) -> Sequence[Entry]:
        spoken = self.table.commentary and self.table.commentary.spoken
        return [*super().entries(), spoken] if spoken else super().entries()

    def brief(self) -> Sequence[str]:
        return () if self._leaving else self.describe() if self.table.result else super().brief()

    def countdown(self) -> Countdown | None:
        table, now = self.table, self.navigator.clock.now()
        if table.starts_at is not None:
            time_control = table.time_control
            return Countdown(
                ceil(max(table.starts_at - now, 0)),
                round(2 * time_control.countdown if table.result else time_control.reconnect_wait),
            )
        if table.deadline is None or self._long_wait() is not None:
            return None
        left = ceil(max(table.deadline - now, 0))
        if self.awaits_answer:
            shown = left if left <= _OWN_SECONDS else -(-left // 5) * 5
            return Countdown(shown, max(shown, ceil(table.allowed)))
        return Countdown(left, ceil(table.allowed)) if 0 < left <= _LAST_SECONDS else None

    def seconds_left(self) -> int | None:
        deadline = self.table.deadline
        left = None if deadline is None else ceil(max(deadline - self.navigator.clock.now(), 0))
        return left if left is not None and 0 < left <= _LAST_SECONDS else None

    def next_frame_in(self) -> float | None:
        frame, tick = GamePage.next_frame_in(self), self._next_tick_in()
        return frame if tick is None else tick if frame is None else min(frame, tick)

    def shared_view_key(self) -> Hashable:
        if self.table.seat is not None or self._may_have_choices or not self.is_steady:
            return None
        return self.table, self.playback(), self.countdown(), self.seconds_left(), self.navigator.caps

    def click(self, target: Hashable) -> None:
        self._may_have_choices = True
        super().click(target)

    def mode_switched(self) -> None:
        super().mode_switched()
        listens = self.navigator.connection.plain and self.is_seated and not self.table.result
        self.digest = Digest(self.presenter, self.table) if listens else None

    def interrupt(self) -> bool:
        if self._has_stand_in() and not self._leaving and self.navigator.session.take_back_seat():
            return True
        skipped = super().interrupt()
        if self.table.result and (skipped or self.navigator.clock.now() < self._ignoring_keys_until):
            self._ignore_keys_briefly()
            return True
        return skipped

    def _next_tick_in(self) -> float | None:
        """Until the countdown reads differently."""
        table = self.table
        if (due := table.starts_at or table.deadline) is None:
            return None
        if (long_wait := self._long_wait()) is not None:
            return long_wait % (1800 if long_wait > 2 * 3600 else 60) + 0.005
        if (left := due - self.navigator.clock.now()) <= 0:
            return None
        if table.starts_at or left <= (_OWN_SECONDS if table.prompt else _LAST_SECONDS):
            return left % 1 + 0.005
        return (left % 5 if table.prompt else left - _LAST_SECONDS) + 0.005

    def _long_wait(self) -> float | None:
        """The seconds on a slow game's clock, until its last minute."""
        if self.is_steady or self.table.deadline is None:
            return None
        left = self.table.deadline - self.navigator.clock.now()
        return left if left > _LAST_MINUTE else None

    def _tell_of_next_game(self, table: TableView) -> None:
        """For someone who is reading, and cannot see `Game over`."""
        is_reading = table.seat is not None and self.navigator.page is not self
        if is_reading and table.result and table.starts_at is not None and self.table.starts_at is None:
            asker = next(seat.name for seat in table.seats if seat.wanted_game)
            self.navigator.notice = f"{asker} wants to play on. Your seat is kept while you read."

    def _explain_closing(self, table: TableView) -> None:
        """The open prompt is closing, and not by the player's answer."""
        if table.clock_answers > self.table.clock_answers:
            cause = "Your time ran out"
            self.navigator.notice = f"{cause}, so the clock {self.presenter.default_played(self.table)}."
        else:
            cause = "Another player got in first" if table.moves > self.table.moves else "The question has closed"
        self.navigator.late_keys.closing(cause)

    def _folded(self, question: Question) -> Question:
        """Most listeners take the suggested arrangement, and are spared a list of all its cards."""
        prompt, choices, whole = self.table.prompt, question.choices, question.id
        if (
            prompt
            and prompt.wait == "arranging"
            and choices
            and choices[0].click_target is None
            and self._unfolded != whole
        ):
            more = Choice("Pick a card", partial(self._unfold, whole), hint=f"Lists all {len(choices) - 1}.")
            question.choices, question.id = [choices[0], more], (whole, "folded")
        return question

    def _unfold(self, question_id: Hashable) -> None:
        self._unfolded = question_id

    def _ignore_keys_briefly(self) -> None:
        self._ignoring_keys_until = self.navigator.clock.now() + _QUIET_GAP * self._pace

    def _greeting(self) -> str:
        navigator = self.navigator
        if line := navigator.connection.rejoin_line:
            fits = navigator.connection.plain or len(f"Cut off? {line}") <= _NOTICE_WIDTH
            return f"Cut off? {line}" if fits else "Your secret way back to this seat is under ?, in This table."
        if self.table.time_control.is_slow:
            left = self._long_wait() if self.table.prompt else None
            mine = f", and you have {time_left(left)} left" if left else ""
            return f"This is a slow game{mine}. {'Type go' if navigator.connection.plain else 'Press g'} for your next."
        if navigator.connection.plain:
            return "New to this game? Type rules. The lobby has a short lesson." if navigator.is_newcomer else ""
        return "New to this game? ? has the rules, and the lobby has a short lesson." if navigator.is_newcomer else ""

    def _switch_auto_pass(self) -> None:
        on = self.navigator.setting("auto_pass") == "off"
        self.navigator.choose_setting("auto_pass", "on" if on else "off")
        self.navigator.inform(
            "Auto-pass is on: you are asked when a card could help."
            if on
            else "Auto-pass is off: you are asked whenever you could play a card."
        )

    def _has_stand_in(self) -> bool:
        return self.table.seat is not None and self.table.seats[self.table.seat].presence == "stand-in"

    def _leave(self) -> None:
        if self.table.result or self.table.seat is None:
            self.navigator.session.leave()
        else:
            self._leaving = True

    def _ask_before_leaving(self) -> Question:
        def stay() -> None:
            self._leaving = False

        session, table = self.navigator.session, self.table
        company = sum(seat.kind != "bot" and seat.presence != "left" for seat in table.seats) > 1
        company = company or bool(table.tournament_round)
        away = round(table.time_control.away)
        waits = f"A bot stands in after {away} seconds." if company else "The game waits for you in the lobby."
        if table.time_control.is_slow:
            waits = "You have a day for each answer."
        cost = "A bot takes your seat for good." if company else "The game ends here."
        choices = [
            Choice("Stay (n)", stay, "n", "Back to the game."),
            Choice("Step out", session.go_to_lobby, "s", f"Keep your seat. {waits}"),
            Choice("Walk out (y)", session.leave, "y", f"{cost} Unless you are out already, that is a loss."),
        ]
        return Question("Leave this game?", choices, id="leaving", back=stay)

    def _game_over(self) -> Question:
        navigator, table = self.navigator, self.table
        assert table.result is not None
        text, why = self.verdict(), table.result.reason
        review = Choice("Review", lambda: navigator.open(ReviewPage(navigator, self._record(), table.seat)), "v", why)
        replay = Choice("Replay", lambda: navigator.open(ReplayPage(navigator, self._record(), table.seat)), "p", why)
        choices = [review, replay]
        if table.seat is not None and (change := table.seats[table.seat].rating_change) is not None:
            text += f" Rating {change:+}."
        if table.tournament_round:
            choices.insert(0, Choice("Standings", navigator.session.leave, "s", why))
        else:
            choices.append(Choice("Lobby", navigator.session.leave, "l", why))
        if table.group and table.seat is not None:
            rematch, *other_games = [self._next_game(name, table.seat) for name, _ in table.next_seals]
            choices = [review, rematch, *choices[1:], *other_games]
        for name, _ in table.next_seals:
            if willing := [seat.name for seat in table.seats if seat.wanted_game == name]:
                title = "Rematch" if name == table.game else navigator.session.game(name).title
                text += f" {title}: {', '.join(willing)}."
        climbed, onward = after_the_game(navigator.session, table)
        text, choices = text + climbed, [*onward, *choices]
        if is_unnamed(navigator):
            hint = f"You are {navigator.session.me.name} until you pick a name."
            choices.append(Choice("Name", lambda: ask_for_name(navigator), "n", hint))
        if table.seat is None:
            text += pick_verdict(navigator, table)
            choices.append(next_game_choice(navigator))
        extras = [*self.presenter.question(table).extras, *self._keys]
        default = len(choices) - 1 if navigator.session.moves_on else 0
        return Question(text, choices, default, id="over", extras=extras)

    def _next_game(self, name: str, seat: Seat) -> Choice:
        session, table = self.navigator.session, self.table
        game, ask = session.game(name), partial(session.rematch, name)
        waiting = "The others have a moment to say yes." if table.seats[seat].wanted_game == name else ""
        if name == table.game:
            return Choice("Rematch", ask, "r", "The same seats, new dice.", waiting)
        is_crowded = sum(one.kind != "bot" and one.presence != "left" for one in table.seats) > game.max_seats
        hint = f"It seats {game.max_seats}: the others watch, first in the queue." if is_crowded else game.blurb
        return Choice(f"Play {game.title}", ask, self.navigator.game_uis[name].hot_key, hint, waiting)

    def _record(self) -> Record:
        self.navigator.session.stay()  # Whoever reads it is not taken to another game meanwhile.
        record = self.navigator.session.finished_record()
        if record is None:
            raise Refused("That game has been cleared away.")
        return record
