"""Somebody's own bot, speaking JSON lines. docs/bot-protocol.md describes them, and they are a promise."""

from typing import Any, NamedTuple, cast

import msgspec

from engine.game import LEVELS, Level, Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from engine.lobby.sanitize import sanitize
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.tournaments.views import TournamentView
from engine.lobby.views import Alert, LobbyView, TableView
from engine.match import read_action
from engine.rate_limit import TokenBucket
from server.handlers.base import Handler
from server.handlers.channel import ClientChannel
from server.handlers.line_reader import LineReader

VERSION = 1
LONGEST_LINE = 4096
_WRONG_LINES_A_MINUTE = 600
_USAGE = "Usage: bot play GAME [--against LEVEL,LEVEL] [--name NAME] | bot join CODE [--name NAME]"


class Answer(msgspec.Struct):
    prompt: int
    action: dict[str, Any]
    v: int = VERSION


class BotCommand(NamedTuple):
    verb: str
    target: str
    name: str | None
    against: tuple[Level, ...]


def parse_bot_command(text: str) -> BotCommand:
    words = text.replace("=", " ").split()
    options = dict(zip(words[2::2], words[3::2], strict=False))
    verb = words[0].lower() if words else ""
    allowed = {"play": {"--name", "--against"}, "join": {"--name"}}.get(verb)
    if allowed is None or len(words) != 2 + 2 * len(options) or not allowed.issuperset(options):
        raise Refused(_USAGE)
    levels = options.get("--against", "normal").lower().split(",")
    if not set(levels).issubset(LEVELS):
        raise Refused(f"A level is one of {', '.join(LEVELS)}.")
    return BotCommand(verb, words[1], options.get("--name"), cast(tuple[Level, ...], tuple(levels)))


def _entrant(lobby: Lobby, tournament: Tournament, key: str | None, name: str | None, origin: str) -> Person:
    """It connects anew for each round, and with no key is known again by its name and its address."""
    if not name:
        raise Refused("A program enters a tournament by name: bot join CODE --name NAME")
    program = lobby.people.program(key or f"{tournament.code} {origin}", name)
    try:
        lobby.tournaments.check_entry(tournament, program)
        if not key and program.session and tournament.table_of(program):
            raise Refused("A program of that name is playing. Use an SSH key to take over from it.")
    except Refused:
        lobby.people.forget_if_gone(program)
        raise
    return program


class BotApiHandler(Handler):
    """Seats an outside program, and trades prompts and answers with it as JSON lines."""

    def __init__(
        self, channel: ClientChannel, lobby: Lobby, command: BotCommand, origin: str, idle_seconds: float
    ) -> None:
        super().__init__(channel)
        key = channel.client.key
        # A mistake is refused now, before it takes over from a connection that is in the middle of a game.
        tournament = lobby.tournaments.find(command.target, origin) if command.verb == "join" else None
        if tournament:
            game, program = tournament.game, _entrant(lobby, tournament, key, command.name, origin)
        else:
            game = lobby.find(command.target, origin).game if command.verb == "join" else lobby.game(command.target)
            program = lobby.people.program(key if key and command.name else codes.new_code(codes.REJOIN), command.name)
        self._game = game
        self._is_entrant = tournament is not None
        self._keeps_seat = bool(key and command.name) or self._is_entrant
        self._idle = ResettableTimer(lobby.context.clock)
        self._lines = LineReader(LONGEST_LINE)
        self._wrong_lines = TokenBucket(lobby.context.clock.now, _WRONG_LINES_A_MINUTE / 60, _WRONG_LINES_A_MINUTE // 3)
        self._free_errors = 0
        """One for each prompt, since an honest answer can always be overtaken by another seat's move."""
        self._clock = lobby.context.clock
        self._sent_hello = False
        self._table: TableView | None = None
        self._last_update: tuple[int, str, tuple[str, ...], bool] | None = None
        self._sent_prompt: int | None = None
        self._repeating = False
        self._answered: list[int] = []
        """The prompts named by the last two answers not yet refused. The table keeps only one waiting."""
        self._session = session = lobby.enter(program, self, key=key, origin=origin)
        try:
            if command.verb == "join":
                session.join(command.target)
            elif not session.resume(game.name):
                session.play_bots(command.target, command.against)
        except BaseException:
            session.end()
            raise
        self._send_hello()
        self._keep_active_while_waiting(idle_seconds / 2)

    def received(self, data: bytes) -> None:
        # A PTY's Enter is a bare return.
        for line in self._lines.feed(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")):
            try:
                if line is None:
                    raise Refused(f"A line takes at most {LONGEST_LINE:,} bytes.")
                if line.strip():
                    self._play(line)
                else:
                    self._session.take_back_seat()
            except Refused as refusal:
                self._error(str(refusal), None)
            if not self._wrong_lines.allows():
                self.dismiss("Too many lines were refused.")
                return

    def drained(self) -> None:
        if self._table:
            self.show_table(self._table)

    def input_ended(self) -> None:
        self.finish("Your input has ended.", 0)

    def closed(self) -> None:
        self._table = None
        self._idle.clear()
        if not self._keeps_seat and self._session.seat_state:
            self._session.leave()
        self._session.end()

    def finish(self, message: str, status: int) -> None:
        if self._awaits_round and status:
            super().finish(message, status)
        else:
            self._send("bye", message=message)
            self.channel.close(status)

    def show_lobby(self, view: LobbyView) -> None:
        self.dismiss("The tournament is off." if self._awaits_round else "The table has closed.")

    def show_tournament(self, view: TournamentView) -> None:
        if not self._awaits_round:
            self.dismiss("The table has closed.")
        elif view.listing.status == "finished":
            self.dismiss("That tournament is over.")

    def show_table(self, view: TableView) -> None:
        self._table = view
        self._send_hello()
        if self.channel.congested and not view.result:
            return
        self._update(view)
        if view.result:
            record = self._session.finished_record()
            by_the_rules = record.ending.result if record and record.ending else view.result
            self._send("over", match=view.match_id, result=by_the_rules, outcome=view.result)
            self.channel.close(0)
        elif view.prompt is None or (view.pause and view.starts_at is None):
            self._sent_prompt = None
        elif view.prompt.id != self._sent_prompt:
            self._sent_prompt = view.prompt.id
            self._free_errors += not self._repeating
            self._repeating = False
            seconds = None if view.deadline is None else round(view.deadline - self._clock.now(), 1)
            self._send(
                "prompt",
                prompt=view.prompt.id,
                view=view.position,
                legal=view.legal,
                default=view.prompt.default,
                seconds=seconds,
            )

    def refused(self, reason: str) -> None:
        """The prompt is repeated if it is still open, so a client that answers every prompt never stalls."""
        prompt = self._answered.pop() if self._answered else None
        self._error(reason, prompt)
        if prompt is not None and prompt == self._sent_prompt:
            self._sent_prompt, self._repeating = None, True
            # With a move on its way to the disk, a new view is about to come anyway.
            if self._table and self._session.is_table_idle:
                self.show_table(self._table)

    def inbox_changed(self, alert: Alert | None) -> None:
        pass

    def inform(self, text: str) -> None:
        if not self._awaits_round:
            self._send("notice", message=text)

    def dismiss(self, reason: str) -> None:
        self.finish(reason, 1)

    @property
    def _awaits_round(self) -> bool:
        """It is sent nothing meanwhile, since `hello` is the first line and names a table."""
        return self._is_entrant and not self._sent_hello

    def _keep_active_while_waiting(self, seconds: float) -> None:
        if self._awaits_round:
            self.channel.reset_idle_timer()
            self._idle.set(seconds, lambda: self._keep_active_while_waiting(seconds))

    def _error(self, reason: str, prompt: int | None) -> None:
        if self._free_errors:
            self._free_errors -= 1
        else:
            self._wrong_lines.take()
        self._send("error", message=sanitize(reason)[:300], prompt=prompt)

    def _send_hello(self) -> None:
        if not self._sent_hello and (table := self._session.table):
            self._sent_hello = True
            self._send("hello", name=self._session.person.name, table=table.code, game=self._game.name)

    def _update(self, view: TableView) -> None:
        """Chat and spectators change a table's view too, and are no news to a program."""
        stand_in = view.seat is not None and view.seats[view.seat].presence == "stand-in"
        if (update := (view.moves, view.status, view.names, stand_in)) == self._last_update:
            return
        moved = self._last_update is None or self._last_update[0] != view.moves or self._last_update[1] == "waiting"
        self._last_update = update
        self._send(
            "update",
            status=view.status,
            seat=view.seat,
            players=[{"name": seat.name, "bot": seat.kind in ("bot", "program")} for seat in view.seats],
            stand_in=stand_in,
            moves=view.moves,
            view=view.position,
            events=view.events if moved else (),
        )

    def _play(self, line: bytes) -> None:
        try:
            answer = msgspec.json.decode(line, type=Answer)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise Refused(f'Expected {{"prompt": ID, "action": {{...}}}}: {error}.') from None
        if answer.v != VERSION:
            raise Refused(f"This server speaks version {VERSION} of the protocol.")
        self._answered = [*self._answered[-1:], answer.prompt]
        try:
            self._session.act(answer.prompt, read_action(self._game, answer.action))
        except Refused as refusal:
            self.refused(str(refusal))

    def _send(self, kind: str, **fields: object) -> None:
        self.channel.write_line(msgspec.json.encode({"v": VERSION, "type": kind, **fields}).decode())
