"""A table before its game: the seats, the options and the invitation."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from engine.game import LEVELS, Level, Seat, TableOption
from engine.lobby.views import Entry, TableView
from tui.kit import theme
from tui.kit.lines import Line, paragraph
from tui.kit.menu import menu_pane
from tui.kit.page import Cursor, Heading, Page
from tui.kit.pane import Box, Pane
from tui.kit.presenter import seat_label
from tui.kit.question import Choice, Dial, Question
from tui.kit.shapes import framed
from tui.kit.talk import merged, talk_pane
from tui.pages.chat import ask_for_words, chat_key
from tui.pages.help import open_rules

if TYPE_CHECKING:
    from tui.usher import Usher


class WaitingPage(Page):
    def __init__(self, usher: "Usher", table: TableView) -> None:
        self.table = table
        self._usher = usher
        self._game = usher.visit.lobby.game(table.game)
        self._options = self._game.table_options(usher.visit.lobby.house.decks[table.game])
        self._invitation = f"{usher.venue.ssh} join {table.code}" if usher.venue.ssh else ""

    def heading(self) -> Heading:
        table = self.table
        aside = f"{'private ' * table.private}table {table.code} · {'rated' if table.rated else 'unrated'}"
        return Heading(self._game.title, self._status(), aside)

    def question(self) -> Question:
        usher, table = self._usher, self.table
        choices = [self._first_choice(), *self._host_choices()]
        if self._invitation:
            hint = "To your clipboard, if your terminal allows. Shift and drag selects it too."
            choices.append(Choice("Copy the invitation", self._copy, "i", hint))
        if table.seat is not None:
            given, hint = table.seats[table.seat].gave_words, "Mixed into the dice, so the server cannot pick them."
            choices.append(Choice("Lucky words", partial(ask_for_words, usher), "w", hint, detail="given" * given))
        choices += [self._seat(seat) for seat in range(len(table.seats))]
        rules = Choice("rules", lambda: open_rules(usher, table.game, "", self.table), "?")
        extras = (chat_key(usher), rules, Choice("leave", usher.visit.leave, "q"))
        return Question(self._status().capitalize(), choices, extras=extras, menu=True, note=table.pause)

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        table, venue = self.table, self._usher.venue
        top, rest = area.centred(110, 32).split_top(11)
        menu, seats = top.split_left(top.width // 2)
        rejoin = venue.rejoin_line if table.seat is not None else None
        invitation, talk = rest.split_top((4 + bool(rejoin)) * bool(self._invitation))
        taken = f"{len(table.seats)} of {self._game.max_seats}"
        return (
            menu_pane(menu, cursor, "The table"),
            menu_pane(seats, cursor, "Seats", group=1, note=taken),
            Pane("invitation", invitation, _draw_invitation, (self._invitation, table.seal, rejoin)),
            talk_pane("log", talk, "Chat", merged(table.log, table.chat)),
        )

    def describe(self) -> Sequence[str]:
        lines = [f"{self._game.title}, {self.heading().aside}.", f"The seal of the dice is {self.table.seal}."]
        if self._invitation:
            lines.append(f"Invite a friend with: {self._invitation}")
        return lines

    def news(self) -> Sequence[Entry]:
        return merged(self.table.log, self.table.chat)

    def wake_in(self) -> float | None:
        starts_at = self.table.starts_at
        return None if starts_at is None else (starts_at - self._usher.clock.now()) % 1 + 0.01

    def _status(self) -> str:
        table = self.table
        if table.starts_at is not None:
            return f"starting in {max(ceil(table.starts_at - self._usher.clock.now()), 0)} s"
        return "waiting for players" if table.host in (None, table.seat) else "waiting for the host to start"

    def _first_choice(self) -> Choice:
        table, visit = self.table, self._usher.visit
        if table.seat is None:
            return Choice("Take a seat", partial(visit.join, table.code), hint="Or stay as you are, and watch.")
        if table.starts_at is not None:
            return Choice("Start now", visit.start, "s", "Skip the wait. Bots take the empty seats.")
        if table.seat == table.host:
            short = len(table.seats) < self._game.min_seats
            return Choice("Start", visit.start, "s", "A bot will join you." if short else "Deal with those seated.")
        host = table.seats[table.host or 0].name
        return Choice(
            "Wait for the host",
            partial(self._usher.inform, f"{host} will start the game."),
            hint="Press t to chat meanwhile.",
        )

    def _host_choices(self) -> list[Choice]:
        table, hosting = self.table, self._usher.visit.hosting
        is_host = table.seat is not None and table.seat == table.host
        choices = []
        if is_host:
            bots = [seat for seat, view in enumerate(table.seats) if view.kind == "bot"]
            full = "Every seat is taken." * (len(table.seats) == self._game.max_seats)
            level = next(level for level in LEVELS if level == self._usher.setting("bots"))
            hint = "Choose a bot under Seats to change its level."
            choices.append(Choice("Add a bot", lambda: hosting().add_bot(level), "b", hint, full))
            if bots:
                choices.append(Choice("Remove a bot", lambda: hosting().remove_bot(bots[-1]), "x"))
            if table.starts_at is not None:
                choices.append(Choice("Keep waiting", lambda: hosting().keep_waiting(), "k", "Stop the countdown."))
        choices += [self._option(option, is_host) for option in self._options]
        if self._game.has_coach:
            hint = "Shows everyone the exact odds. A coached game is not rated."
            choices.append(
                Choice("Coach", lambda: hosting().set_coach(not table.coach), "", hint, detail=_on(table.coach))
            )
        return choices

    def _option(self, option: TableOption, is_host: bool) -> Choice:
        def choose(value: int | bool) -> None:
            self._usher.visit.hosting().set_option(option.field, value)

        now = getattr(self.table.options, option.field)
        if isinstance(now, bool):
            return Choice(option.label, partial(choose, not now), hint=option.about, detail=_on(now))
        now = min(now, option.values[-1])
        if not is_host:
            return Choice(option.label, partial(choose, now), hint=option.about, detail=str(now))
        return Choice(option.label, choose, hint=option.about, dial=Dial(option.values, now))

    def _seat(self, seat: Seat) -> Choice:
        view, label = self.table.seats[seat], seat_label(self.table, seat)
        if view.level is None:
            role = "host" if seat == self.table.host else "guest" if view.kind == "guest" else ""
            return Choice(label, lambda: None, detail=role, group=1)
        following: Level = LEVELS[(LEVELS.index(view.level) + 1) % len(LEVELS)]
        hint = f"Enter makes {view.name} {following}."
        return Choice(
            label, lambda: self._usher.visit.hosting().set_level(seat, following), "", hint, detail=view.level, group=1
        )

    def _copy(self) -> None:
        self._usher.copy(self._invitation)
        self._usher.inform("Sent to your clipboard. If it is not there, hold Shift and select the line.")


def _on(value: bool) -> str:
    return "on" if value else "off"


def _draw_invitation(facts: tuple[str, str, str | None], width: int, height: int) -> list[Line]:
    invitation, seal, rejoin = facts
    body = paragraph(invitation, width - 4, theme.GREAT)
    if rejoin:
        body.append((("Your secret way back: ", theme.MUTED), (rejoin, theme.TEXT)))
    body.append((("Dice seal: ", theme.MUTED), (seal, theme.FAINT)))
    return framed(body, width, height, "Invite a friend")
