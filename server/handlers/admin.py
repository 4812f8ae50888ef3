"""What an admin may do, as text commands. The screens and `ssh host admin` both come here."""

import re
from collections.abc import Callable
from ipaddress import IPv6Network, ip_network
from typing import Literal

from engine.game import Refused
from engine.lobby import codes
from engine.lobby.accounts.names import name_key
from engine.lobby.accounts.sanctions import because, describe_term
from engine.lobby.lobby import Lobby
from engine.lobby.sanitize import quoted, sanitize
from engine.lobby.store import Sanction
from engine.rate_limit import TokenBucket
from server.runtime.logs import log

USAGE = """Admin commands:
  who                            who is here, with keys and addresses
  announce TEXT                  tell everyone
  kick NAME [REASON]             disconnect someone
  mute WHO TERM [REASON]         stop their chat
  ban WHO TERM [REASON]          disconnect them and keep them out
  unmute WHO, unban WHO          lift that
  bans                           list the bans and mutes in force
  close CODE                     end a table, unrated
WHO is a key's SHA256 fingerprint, an address, a network, or a name, which
stands for the account's keys or a guest's address. Write a space in a name
as _. TERM is like 30m, 12h, 7d or forever."""

_ARGUMENTS = {
    "announce": "TEXT",
    "kick": "NAME [REASON]",
    **dict.fromkeys(("ban", "mute"), "WHO TERM [REASON], with a term like 30m, 12h, 7d or forever"),
    **dict.fromkeys(("unban", "unmute"), "WHO"),
    "close": "CODE",
}
_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")
_TERM = re.compile(r"([1-9][0-9]{0,5})([smhdw])")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

Kind = Literal["ban", "mute"]


class Admin:
    """Checks an admin's key, then runs and logs their command."""

    def __init__(self, lobby: Lobby, is_admin: Callable[[str | None], bool], enforce: Callable[[], object]) -> None:
        """`enforce` disconnects whoever may no longer be here."""
        self._lobby = lobby
        self._is_admin = is_admin
        self._enforce = enforce
        # Any client can cause this line, and must not fill the disk with it.
        self._refusals_logged = TokenBucket(lobby.context.clock.now, per_second=1, burst=30)

    def run(self, key: str | None, line: str) -> str:
        if not self._is_admin(key):
            if self._refusals_logged.take():
                log("admin_refused", key=key)
            raise Refused(f"That takes an admin's key, and {f'yours is {key}' if key else 'you have no key'}.")
        line = sanitize(line)
        verb, _, rest = line.partition(" ")
        who, _, detail = rest.partition(" ")
        match verb.lower():
            case "" | "help":
                return USAGE
            case "who":
                outcome = self._who()
            case "bans":
                outcome = self._list()
            case "announce" if rest:
                self._lobby.announce(rest)
                outcome = "Announced."
            case "kick" if who:
                outcome = self._kick(who, detail)
            case "ban" | "mute" if detail:
                outcome = self._impose("ban" if verb.lower() == "ban" else "mute", who, detail)
            case "unban" | "unmute" if who:
                outcome = self._lift(verb.lower().removeprefix("un"), who)
            case "close" if who:
                # The rest of a private table's code would let whoever reads the log in.
                line = f"close {codes.read_code(who)[: codes.PUBLIC_TABLE]}"
                outcome = self._close(who)
            case "announce" | "kick" | "ban" | "mute" | "unban" | "unmute" | "close" as known:
                raise Refused(f"Usage: {known} {_ARGUMENTS[known]}")
            case _:
                raise Refused(f"Unknown admin command {quoted(verb)}. Try: admin help")
        log("admin", key=key, command=line, outcome=None if verb.lower() in ("who", "bans") else outcome)
        return outcome

    def _who(self) -> str:
        lines = [
            f"{session.person.name}: {session.person.key or 'guest'} from {session.person.origin}"
            + (f", at table {session.table_code}" if session.table_code else "")
            for session in self._lobby.sessions
        ]
        return "\n".join(lines) or "Nobody is here."

    def _list(self) -> str:
        now = self._lobby.context.clock.date()
        lines = [
            f"{one.kind}: {one.target} {describe_term(one, now)}.{because(one.reason)}"
            for one in self._lobby.sanctions.in_force()
        ]
        return "\n".join(lines) or "Nobody is banned or muted."

    def _kick(self, name: str, reason: str) -> str:
        person = self._lobby.people.named(name)
        if person is None or person.session is None:
            raise Refused(f"Nobody called {quoted(name)} is here.")
        person.session.dismiss(f"An admin has disconnected you.{because(reason)}")
        return f"Kicked {person.name}."

    def _impose(self, kind: Kind, who: str, detail: str) -> str:
        term, _, reason = detail.partition(" ")
        length = _TERM.fullmatch(term.lower())
        if not length and term.lower() != "forever":
            raise Refused(f"{quoted(term)} is not a term. Write it like 30m, 12h, 7d or forever.")
        now = self._lobby.context.clock.date()
        until = int(now) + int(length[1]) * _SECONDS[length[2]] if length else None
        sanctions = [Sanction(kind, target, until, reason) for target in self._targets(who)]
        if any(self._is_admin(sanction.target) for sanction in sanctions):
            raise Refused("That key is an admin's. Take it out of the admins file first.")
        for sanction in sanctions:
            self._lobby.sanctions.impose(sanction, lambda: None)
        self._enforce()
        targets = ", ".join(sanction.target for sanction in sanctions)
        return f"{'Banned' if kind == 'ban' else 'Muted'} {targets} {describe_term(sanctions[0], now)}."

    def _lift(self, kind: str, who: str) -> str:
        targets = self._targets(who)
        lifted = [one for one in self._lobby.sanctions.in_force() if one.kind == kind and one.target in targets]
        if not lifted:
            raise Refused(f"There is no {kind} on {quoted(who)}. Try: bans")
        for sanction in lifted:
            self._lobby.sanctions.lift(sanction, lambda: None)
        return f"Lifted the {kind} on {', '.join(sanction.target for sanction in lifted)}."

    def _close(self, code: str) -> str:
        table = self._lobby.tables.get(codes.read_code(code))
        if table is None:
            raise Refused(f"There is no table with the code {quoted(code)}.")
        self._lobby.close_table(table)
        return "Closed the table."

    def _targets(self, who: str) -> list[str]:
        if _FINGERPRINT.fullmatch(who):
            return [who]
        store = self._lobby.context.store
        person = self._lobby.people.named(who)
        if network := _network(who):
            if person and person.name == who:  # Or a player could have somebody else's address banned.
                raise Refused(f"That is a name too. For the person write {who.replace('.', '_')}, or else {network}.")
            return [network]
        known = person or store.account_named(name_key(who))
        keys = set(store.keys_of(known.id) if known else ())
        if person and person.key:
            keys.add(person.key)
        if keys:
            return sorted(keys)
        if person and person.origin:
            return [str(ip_network(person.origin))]
        raise Refused(f"{quoted(who)} is not a key, an address or anyone's name.")


def _network(text: str) -> str | None:
    """As clients are matched: IPv4 as itself, and IPv6 by its /64 at the least."""
    try:
        network = ip_network(text, strict=False)
    except ValueError:
        return None
    if isinstance(network, IPv6Network):
        if mapped := network.network_address.ipv4_mapped:
            return str(ip_network((mapped, network.prefixlen - 96)))
        return str(IPv6Network((int(network.network_address), min(network.prefixlen, 64)), strict=False))
    return str(network)
