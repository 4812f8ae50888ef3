"""A table before its game: the seats, the options and the invitation."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from engine.game import LEVELS, Level, OptionValue, Refused, Seat, TableOption
from engine.lobby.views import Entry, GroupView, TableView
from engine.wording import counted, listed
from tui.entries import merged
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.chat import ask_for_words, chat_key
from tui.pages.clock_choice import clock_choice
from tui.pages.help import open_rules
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.people import open_people
from tui.pages.review import ReviewPage
from tui.pages.table_menu import group_sentences, open_person, queue_choice, table_key
from tui.presenter import seat_label
from tui.question import AmountInput, Choice, Question


class WaitingPage(Page):
    """What can be done at a table before its game, followed by a choice for each seat and each spectator."""

    def __init__(self, navigator: Navigator, table: TableView) -> None:
        self.table = table
        self._navigator = navigator
        self._read_game()
        self.invitation = f"{navigator.connection.ssh} join {table.code}" if navigator.connection.ssh else ""
        self.watch_line = f"{navigator.connection.ssh} watch {table.code}"
        if table.seat is not None and is_unnamed(navigator):
            navigator.notice = f"You are {navigator.session.me.name} here. n changes your name, and ? has the rules."

    @property
    def is_seated(self) -> bool:
        return self.table.seat is not None

    def update(self, table: TableView) -> None:
        before, self.table = self.table, table
        if table.game != before.game:
            self._read_game()
        if table.pause != before.pause and (table.pause or self._navigator.notice == before.pause):
            self._navigator.notice = table.pause
        elif table.why_unrated != before.why_unrated and self._navigator.connection.plain:
            self._navigator.notice = self.rating_sentence()
        if table.seat is not None and before.seat is not None and _people(table) > _people(before):
            self._navigator.ring()

    def heading(self) -> Heading:
        table = self.table
        aside = f"{'private ' if table.private else ''}table {table.code} · {'rated' if table.rated else 'unrated'}"
        return Heading(self.game.title, self._status(), aside)

    def rating_sentence(self) -> str:
        return f"Unrated: {self.table.why_unrated}." if self.table.why_unrated else "This game will be rated."

    def question(self) -> Question:
        navigator, table = self._navigator, self.table
        choices = [self._first_choice(), *self._host_choices()]
        if table.seat is not None and is_unnamed(navigator):
            name = navigator.session.me.name
            choices.append(
                Choice("Your name", partial(ask_for_name, navigator), "n", "What the others see.", detail=name)
            )
        if self.invitation and table.seat is not None:
            choices.append(Choice("Invite someone here", partial(open_people, navigator), "", "From who is here now."))
        if self.invitation and not navigator.connection.plain:
            hint = "To your clipboard, if your terminal allows. Shift and drag selects it too."
            choices.append(Choice("Copy the invitation", partial(navigator.copy, self.invitation), "i", hint))
        if table.seat is not None:
            given, hint = table.seats[table.seat].gave_words, "Mixed into the dice, so the server cannot pick them."
            choices.append(
                Choice(
                    "Lucky words", partial(ask_for_words, navigator, table), "w", hint, detail="given" if given else ""
                )
            )
        choices += [*self._group_choices(), *map(self._seat, range(len(table.seats))), *self._spectators()]
        rules = Choice("rules", lambda: open_rules(navigator, table.game, "", self.table), "?")
        extras = [chat_key(navigator), rules, Choice("leave", navigator.session.leave, "q")]
        if table.group and self.invitation:
            extras.append(table_key(navigator))
        text = f"{self._status().capitalize()}."
        return Question(text, choices, id=choices[0].label, extras=extras, menu=True, note=table.pause)

    def describe(self) -> Sequence[str]:
        lines = [f"{self.game.title}, {self.heading().aside}.", f"The seal of the dice is {self.table.seal}."]
        lines += filter(None, (self.rating_sentence(), self.table.pause))
        if self.invitation:
            lines.append(f"Invite a friend with: {self.invitation}")
            lines.append(f"To watch: {self.watch_line}")
        return lines + group_sentences(self.table)

    def entries(self) -> Sequence[Entry]:
        return merged(self.table.log, self.table.chat)

    def next_frame_in(self) -> float | None:
        starts_at = self.table.starts_at
        return None if starts_at is None else (starts_at - self._navigator.clock.now()) % 1 + 0.01

    def _read_game(self) -> None:
        self.game = self._navigator.session.game(self.table.game)
        self._options = self._navigator.session.table_options(self.table.game)

    def _status(self) -> str:
        table = self.table
        if table.pause:
            return "the server cannot save"
        if table.starts_at is not None:
            return f"starting in {self._seconds_left()} s"
        return "waiting for players" if table.host in (None, table.seat) else "waiting for the host to start"

    def _seconds_left(self) -> int:
        return max(ceil((self.table.starts_at or 0) - self._navigator.clock.now()), 0)

    def _is_full(self) -> bool:
        return len(self.table.seats) == self.game.max_seats

    def _first_choice(self) -> Choice:
        table, session = self.table, self._navigator.session
        if table.seat is None and table.group and self._is_full():
            return queue_choice(self._navigator, table.group, "Every seat is taken.")
        if table.seat is None:
            full = "Every seat is taken. You will see the game when it starts." if self._is_full() else ""
            return Choice("Take a seat", partial(session.join, table.code), "", "Or stay as you are, and watch.", full)
        if not table.seats[table.seat].is_ready:
            return Choice("I am ready", session.rematch, "r", "Your seat was kept. Say so, and the game can be rated.")
        if table.starts_at is not None:
            hint = "Others may still join. Skip the wait, and bots take the empty seats."
            return Choice("Start now", session.start, "s", hint, detail=f"or in {self._seconds_left()} s")
        if table.seat == table.host:
            hint = "Deal with those seated."
            if len(table.seats) < self.game.min_seats:
                hint = "Nobody else is here yet, so a bot will join you."
            elif unready := [seat.name for seat in table.seats if not seat.is_ready]:
                hint = f"Not ready yet, but dealt in all the same: {listed(unready)}."
            return Choice("Start", session.start, "s", hint)
        host = "The table's maker" if table.host is None else table.seats[table.host].name
        return Choice(
            "Wait for the host",
            partial(self._navigator.inform, f"{host} will start the game."),
            hint="Meanwhile, t chats and ? has the rules.",
        )

    def _host_choices(self) -> list[Choice]:
        table, hosting = self.table, self._navigator.session.hosting
        is_host = table.seat is not None and table.seat == table.host
        choices = []
        if is_host:
            bots = [seat for seat, view in enumerate(table.seats) if view.kind == "bot"]
            full = "Every seat is taken." if self._is_full() else ""
            level = next(level for level in LEVELS if level == self._navigator.setting("bots"))
            hint = "Choose a bot under Seats to change its level."
            choices.append(Choice("Add a bot", lambda: hosting().add_bot(level), "b", hint, full))
            if bots:
                choices.append(Choice("Remove a bot", lambda: hosting().remove_bot(bots[-1]), "x"))
            if table.starts_at is not None:
                choices.append(Choice("Keep waiting", lambda: hosting().keep_waiting(), "k", "Stop the countdown."))
        if table.group and len(self._navigator.session.games) > 1:
            choices.append(self._game_choice())
        choices += [self._option(option, is_host) for option in self._options]
        if self._navigator.connection.ssh:
            choices.append(clock_choice(self._navigator.session))
        if self.game.has_coach:
            hint = "Suggests moves to everyone, and says why. A coached game is not rated."
            choices.append(
                Choice("Coach", lambda: hosting().set_coach(not table.coach), "", hint, detail=_on(table.coach))
            )
        return choices

    def _game_choice(self) -> Choice:
        session = self._navigator.session
        names = list(session.games)
        following = session.games[names[(names.index(self.game.name) + 1) % len(names)]]
        hint = f"Change to {following.title}, for {following.min_seats} to {following.max_seats} players."
        return Choice("Game", lambda: session.hosting().set_game(following.name), hint=hint, detail=self.game.title)

    def _group_choices(self) -> list[Choice]:
        session, group, choices = self._navigator.session, self.table.group, []
        if group and group.last_match:
            choices.append(Choice("Review the last game", partial(self._review, group.last_match), "v"))
        if group and self.invitation and self.is_seated:
            hint = "Give up your seat, and stay at the table."
            choices.append(Choice("Stand up and watch", lambda: session.membership().stand_up(), "u", hint))
        return choices

    def _review(self, match_id: str) -> None:
        session = self._navigator.session
        if (record := session.account.record(match_id)) is None:
            raise Refused("That game is open only to those who played it, or was too short to keep.")
        seat = next((seat for seat, player in enumerate(record.seats) if player.name == session.me.name), None)
        self._navigator.open(ReviewPage(self._navigator, record, seat))

    def _spectators(self) -> list[Choice]:
        group = self.table.group or GroupView()
        places = {name: f"queue {place}" for place, name in enumerate(group.queue, 1)}
        names = dict.fromkeys(group.queue + group.watching)
        return [self._person(name, name, places.get(name, "watching"), is_seated=False) for name in names]

    def _person(self, name: str, label: str, role: str, *, is_seated: bool) -> Choice:
        table, navigator = self.table, self._navigator
        choice = Choice(label, lambda: None, detail=role, aside=self._points(name), group=1)
        if table.seat is not None and table.seat == table.host and name != table.seats[table.seat].name:
            choice.do = partial(open_person, navigator, name, is_seated=is_seated)
            choice.hint = "Hand the table over to them, or remove them." if is_seated else "You can remove them."
        return choice

    def _points(self, name: str) -> str:
        score = self.table.group.score if self.table.group else ()
        return next((counted(line.points, "pt") for line in score if line.name == name), "")

    def _option(self, option: TableOption, is_host: bool) -> Choice:
        def choose(value: OptionValue) -> None:
            self._navigator.session.hosting().set_option(option.field, value)

        now = getattr(self.table.options, option.field)
        if isinstance(now, bool):
            return Choice(option.label, partial(choose, not now), hint=option.about, detail=_on(now))
        if isinstance(now, str):
            following = option.values[(option.values.index(now) + 1) % len(option.values)]
            return Choice(option.label, partial(choose, following), hint=option.about, detail=now.replace("_", " "))
        amounts = tuple(map(int, option.values))
        now = min(now, amounts[-1])
        if not is_host:
            return Choice(option.label, partial(choose, now), hint=option.about, detail=str(now))
        return Choice(option.label, choose, hint=option.about, amount_input=AmountInput(amounts, now))

    def _seat(self, seat: Seat) -> Choice:
        view, label = self.table.seats[seat], seat_label(self.table.seats[seat], mine=seat == self.table.seat)
        if view.level is None:
            role = "host" if seat == self.table.host else "guest" if view.kind == "guest" else ""
            return self._person(view.name, label, role if view.is_ready else "not ready", is_seated=True)
        following: Level = LEVELS[(LEVELS.index(view.level) + 1) % len(LEVELS)]
        hint = f"Choose this to make {view.name} {following}." if self.table.seat == self.table.host else ""
        return Choice(
            label,
            lambda: self._navigator.session.hosting().set_level(seat, following),
            "",
            hint,
            detail=view.level,
            aside=self._points(view.name),
            group=1,
        )


def _people(table: TableView) -> int:
    """Those who are ready."""
    return sum(seat.kind != "bot" and seat.is_ready for seat in table.seats)


def _on(value: bool) -> str:
    return "on" if value else "off"
