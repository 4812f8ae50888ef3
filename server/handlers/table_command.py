"""`table new` and `table start`, which make and start a table without sitting at it."""

import json
from datetime import UTC, datetime

from engine.game import Refused
from engine.lobby.lobby import Lobby
from engine.lobby.tables.time_control import CLOCKS, named_clock
from engine.wording import listed
from tui.pages.key_help import without_terminal

_USAGE = f"Usage: table new GAME [--private] [--clock {'|'.join(CLOCKS)}] [--json] | table start CODE [--json]"
_FLAGS = {"new": {"--private", "--json"}, "start": {"--json"}}


def run_table_command(lobby: Lobby, line: str, maker: str | None, origin: str, ssh: str) -> str:
    """What to print. `maker` is the id of the caller's account, or None if they have no key."""
    words = line.lower().replace("--clock=", "--clock ").split()
    if {"-h", "--help"}.intersection(words):
        return _USAGE
    verb, *rest = words or [""]
    clock = None
    if verb == "new" and "--clock" in rest[:-1]:
        at = rest.index("--clock")
        clock, rest = rest[at + 1], rest[:at] + rest[at + 2 :]
    flags, targets = {word for word in rest if word[0] == "-"}, [word for word in rest if word[0] != "-"]
    if verb not in _FLAGS or len(targets) != 1 or not flags <= _FLAGS[verb]:
        raise Refused(_USAGE)
    if verb == "start":
        return _start(lobby, targets[0], maker, origin, as_json="--json" in flags)

    time_control = named_clock(clock, lobby.context.time_control) if clock else None
    game, private = lobby.game(targets[0]), "--private" in flags
    table = lobby.seating.reserve_table(game, maker, origin, private=private, time_control=time_control)
    expires = datetime.fromtimestamp(table.group.reserved_until, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    join, watch = f"{ssh} join {table.code}", f"{ssh} watch {table.code}"
    start = f"{without_terminal(ssh)} table start {table.code}" if maker else None
    if "--json" in flags:
        facts = {"code": table.code, "game": game.name, "private": private, "clock": clock or "brisk"}
        return json.dumps({**facts, "expires": expires, "join": join, "watch": watch, "start": start})
    return "\n".join(
        (
            f"{game.title} at {'private ' if private else ''}table {table.code}, which waits until {expires}.",
            f"To play:  {join}",
            f"To watch: {watch}",
            f"To start: {start}" if start else "You have no SSH key, so the first person to sit down starts it.",
        )
    )


def _start(lobby: Lobby, code: str, maker: str | None, origin: str, *, as_json: bool) -> str:
    if maker is None:
        raise Refused("A table's maker is known by an SSH key, and your client offered none. Its host can start it.")
    table = lobby.seating.start_as_maker(maker, code, origin)
    names = [seat_state.name for seat_state in table.seats]
    if as_json:
        return json.dumps({"code": table.code, "game": table.game.name, "players": names})
    return f"{table.game.title} has started at table {table.code}, with {listed(names)}."
