"""Who may come in, who they are, and what answers their command."""

import asyncio
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from engine.game import Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.sanctions import because, describe_term
from engine.lobby.lobby import Lobby
from server.addresses import address_group
from server.handlers import one_shot, own_data, tournament_command
from server.handlers.admin import Admin
from server.handlers.base import Handler
from server.handlers.bot_api import BotApiHandler, parse_bot_command
from server.handlers.channel import ClientChannel, ClientInfo, Pty
from server.handlers.commands import INTERACTIVE, SshCommand, parse_command
from server.handlers.finished_match import print_record, print_review
from server.handlers.first_page import open_first_page
from server.handlers.interactive import SessionConfig
from server.handlers.one_shot import OneShotHandler, in_pieces
from server.handlers.table_command import run_table_command
from server.handlers.text_mode import TextHandler
from server.handlers.tui import TuiHandler
from server.limits import Limits
from server.store import SqliteStore
from tui.pages.key_help import choosing_a_key, without_terminal
from tui.presenter import GameUi
from tui.render.scheduler import FrameScheduler


class KeySet(Protocol):
    """The key fingerprints in one of the operator's lists, as it is now."""

    @property
    def exists(self) -> bool: ...

    def __contains__(self, fingerprint: object) -> bool: ...


class CommandRouter:
    """Decides who may come in, and picks the handler for each channel's command."""

    def __init__(
        self,
        lobby: Lobby,
        store: SqliteStore,
        limits: Limits,
        game_uis: Mapping[str, GameUi],
        admins: KeySet,
        allowed: KeySet,
        enforce: Callable[[], object],
    ) -> None:
        self.ssh_command = "ssh -t"
        """The command that reaches this room. Set once the port is known."""
        self.scheduler = FrameScheduler()
        self._lobby = lobby
        self._store = store
        self._limits = limits
        self._game_uis = game_uis
        self._admins = admins
        self._allowed = allowed
        self._admin = Admin(lobby, self._is_admin, enforce)
        self._flushes: set[asyncio.Task[None]] = set()

    def refusal_reason(self, address: str, key: str | None) -> str | None:
        if self._is_admin(key):
            return None  # Or a ban on an address could lock the admins out.
        if ban := self._lobby.sanctions.against("ban", key, address_group(address)):
            return f"You are banned {describe_term(ban, self._lobby.context.clock.date())}.{because(ban.reason)}"
        if self._allowed.exists and (key is None or key not in self._allowed):
            return "This room is private, and your key is not on its list."
        return None

    def route(self, channel: ClientChannel) -> Handler:
        try:
            command = parse_command(channel.client.command)
            if command.verb in INTERACTIVE:
                return self._interactive_handler(channel, command)
            return self._command_handler(channel, command)
        except Refused as refusal:
            handler = Handler(channel)
            handler.dismissed(str(refusal))
            return handler

    def _is_admin(self, key: str | None) -> bool:
        return key is not None and key in self._admins

    def _interactive_handler(self, channel: ClientChannel, command: SshCommand) -> Handler:
        client, origin = channel.client, address_group(channel.client.address)
        if command.verb in ("play", "quick", "learn") and command.argument:
            self._lobby.game(command.argument)  # Or the advice to use a terminal would only lead to this refusal.
        if not command.plain:
            self._require_terminal(client.pty, command)
        person, secret = self._identify(channel, command, origin)
        self._check_seating(person, command.verb, command.argument, origin)
        admin = partial(self._admin.run, client.key) if self._is_admin(client.key) else None
        first_page = partial(open_first_page, command)
        config = SessionConfig(
            self._lobby, self._limits, person, first_page, self._game_uis, origin, self.ssh_command, secret, admin
        )
        return (TextHandler if command.plain else TuiHandler)(channel, config, self.scheduler)

    def _require_terminal(self, pty: Pty | None, command: SshCommand) -> None:
        # Only a bare word is repeated, since the line is there to be pasted into a shell.
        argument = command.argument if re.fullmatch(r"[A-Za-z0-9-]{0,24}", command.argument) else "..."
        wanted = f" {command.verb} {argument}".rstrip()
        if pty is None:
            raise Refused(f"This needs a terminal: {self.ssh_command}{wanted}  (or, as lines of text: plain{wanted})")
        if pty.term.lower() in ("dumb", "unknown"):
            raise Refused(f"Your terminal cannot draw the screens. For lines of text: {self.ssh_command} plain{wanted}")

    def _check_seating(
        self, person: Person, verb: str, argument: str, origin: str, opponents: int | None = None
    ) -> None:
        """Refuse a command that is bound to fail, before it takes over from a connection in the middle of a game."""
        seating = self._lobby.seating
        person.origin = person.origin or origin  # A newcomer has none until their session begins.
        try:
            if verb in ("join", "watch") and (tournament := self._lobby.tournaments.find(argument, origin)):
                if verb == "join" and (tournament.status != "finished" or person.kind == "program"):
                    self._lobby.tournaments.check_entry(tournament, person)
            elif verb == "watch":
                seating.check_watch(person, argument, origin)
            elif verb == "join":
                seating.check_join(person, argument, origin, f"{self.ssh_command} watch")
            elif verb in ("play", "quick"):
                game = self._lobby.game(argument) if argument else None
                if seating.can_resume(person, game):
                    return
                if verb == "quick":
                    seating.check_quick_match(person, game)
                elif game and opponents is not None:
                    seating.check_play_bots(person, game, opponents)
                else:
                    seating.check_create(game, [person], person)
        except Refused:
            self._lobby.people.forget_if_gone(person)
            raise

    def _identify(self, channel: ClientChannel, command: SshCommand, origin: str) -> tuple[Person, str | None]:
        client, people = channel.client, self._lobby.people
        if command.verb == "rejoin":
            secret = codes.read_code(command.argument)
            person = people.guest_with(secret)
            self._lobby.check_code_attempt(origin, right=person is not None)
            if person is None:
                raise Refused("That rejoin line is wrong, or its game is over.")
            return person, secret
        if client.key:
            return people.with_key(client.key, client.username), None
        secret = codes.new_code(codes.REJOIN)
        return people.guest(secret, client.username), secret

    def _command_handler(self, channel: ClientChannel, command: SshCommand) -> Handler:
        lobby, key, argument = self._lobby, channel.client.key, command.argument
        match command.verb:
            case "bot":
                bot_command, origin = parse_bot_command(argument), address_group(channel.client.address)
                if key and bot_command.name:
                    program = lobby.people.program(key, bot_command.name)
                    self._check_seating(program, bot_command.verb, bot_command.target, origin, len(bot_command.against))
                return BotApiHandler(channel, lobby, bot_command, origin, self._limits.idle_seconds)
            case "history":
                person = lobby.people.id_of_key(_require_key(channel.client))
                return OneShotHandler(channel, one_shot.history(lobby, person, as_json=command.as_json))
            case "turns":
                person = lobby.people.id_of_key(_require_key(channel.client))
                return OneShotHandler(channel, one_shot.turns(lobby, person, as_json=command.as_json))
            case "export":
                records = own_data.export(lobby, lobby.people.id_of_key(_require_key(channel.client)))
                return OneShotHandler(channel, records, self.scheduler.add_job)
            case "delete-account":
                return own_data.delete_account(channel, lobby, _require_key(channel.client), argument)
            case "link":
                return self._link_key(channel, _require_key(channel.client), argument)
            case "admin":
                return self._run_admin(channel, argument)
            case "tournament":
                return self._run_tournament_command(channel, argument)
            case "table":
                origin = address_group(channel.client.address)
                maker = lobby.people.id_of_key(key) if key else None
                return self._once_stored(channel, run_table_command(lobby, argument, maker, origin, self.ssh_command))
            case "tables":
                text = one_shot.tables(lobby, as_json=command.as_json)
            case "rules":
                game = lobby.game(argument)
                text = one_shot.rules(game.title, self._game_uis[game.name].rules)
            case "record" | "review":
                record = one_shot.visible_record(lobby, argument, key and lobby.people.id_of_key(key))
                if command.verb == "review":
                    return print_review(channel, lobby, record, as_json=command.as_json)
                return print_record(channel, lobby, record)
            case _:
                text = one_shot.usage(self.ssh_command)
        return OneShotHandler(channel, in_pieces(text))

    def _run_admin(self, channel: ClientChannel, line: str) -> Handler:
        client = channel.client
        try:
            return self._once_stored(channel, self._admin.run(client.key, line))
        except Refused as refusal:
            if self._is_admin(client.key):
                raise
            lines = [str(refusal), *choosing_a_key(without_terminal(self.ssh_command), "admin")]
            lines.append("link joins the accounts of two keys, but each admin's key must be in the admins file itself.")
            if client.key_problem:
                lines.insert(1, f"You came in as a guest: {client.key_problem}.")
            raise Refused("\n".join(lines)) from None

    def _run_tournament_command(self, channel: ClientChannel, line: str) -> Handler:
        lobby, client, origin = self._lobby, channel.client, address_group(channel.client.address)
        if line in ("", "help") or not {"-h", "--help"}.isdisjoint(line.split()):
            return OneShotHandler(channel, in_pieces(tournament_command.USAGE))
        command = tournament_command.parse_tournament_command(line)
        if command.verb == "show":
            return OneShotHandler(channel, in_pieces(tournament_command.show_tournament(lobby, command, origin)))
        person = lobby.people.with_key(_require_key(client), client.username)
        if person.session is None:
            person.key, person.origin = client.key, origin
        try:
            is_admin = self._is_admin(client.key)
            text = tournament_command.change_tournament(
                lobby, command, person, origin, self.ssh_command, is_admin=is_admin
            )
        finally:
            lobby.people.forget_if_gone(person)
        return self._once_stored(channel, text)

    def _link_key(self, channel: ClientChannel, key: str, code: str) -> Handler:
        origin = address_group(channel.client.address)
        self._lobby.check_code_attempt(origin, right=True)
        if self._lobby.sanctions.against("mute", key, ""):
            # Or its account could be rid of the mute by giving the key away.
            raise Refused("This key is muted, and cannot move to another account until that ends.")
        if not self._lobby.people.link(key, codes.read_code(code)):
            self._lobby.check_code_attempt(origin, right=False)
            raise Refused("That code is wrong, used or out of date. Settings shows a new one.")
        return self._once_stored(channel, "This key now opens that account.")

    def _once_stored(self, channel: ClientChannel, text: str) -> Handler:
        async def confirm() -> None:
            await self._store.flush()
            handler.finish(text, 0)

        handler = Handler(channel)
        if self._store.failing:
            handler.finish(f"{text}\nThe disk is failing, so this is not stored yet.", 0)
        else:
            self._flushes.add(task := asyncio.create_task(confirm()))
            task.add_done_callback(self._flushes.discard)
        return handler


def _require_key(client: ClientInfo) -> str:
    if client.key is None:
        cause = client.key_problem or "your client offered none"
        raise Refused(f"That needs an SSH key, and {cause}. ssh-keygen makes one.")
    return client.key
