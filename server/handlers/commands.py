"""The command that follows `ssh host`. It is parsed here and never reaches a shell."""

from typing import NamedTuple

from engine.game import Refused
from engine.lobby.sanitize import quoted

LONGEST = 1024

USAGE = {
    "play": ("play GAME", "a game against bots: chance or stand"),
    "quick": ("quick [GAME]", "sit with whoever is waiting"),
    "join": ("join CODE", "take a seat at a table, or enter a tournament"),
    "watch": ("watch [CODE]", "watch a table or a tournament, or the best game"),
    "daily": ("daily", "today's five positions: one try, three minutes"),
    "learn": ("learn GAME", "a three-minute lesson in chance or stand"),
    "rejoin": ("rejoin SECRET", "a guest's way back to a seat"),
    "plain": ("plain [COMMAND]", "the lobby, or any of the above, as lines of text"),
    "rules": ("rules GAME", "print the rules of chance or stand"),
    "table": ("table ...", "a table in advance: table new GAME, table start CODE"),
    "tables": ("tables [--json]", "list the public tables"),
    "turns": ("turns [--json]", "list the slow games that await you"),
    "history": ("history [--json]", "list your finished matches"),
    "record": ("record ID", "print a finished match, to verify or replay"),
    "review": ("review ID [--json]", "print a finished match's costliest decisions"),
    "export": ("export", "print all your finished matches, one to a line"),
    "delete-account": ("delete-account", "delete your account; it says how to confirm"),
    "link": ("link CODE", "add this key to the account that showed the code"),
    "tournament": ("tournament ...", "new GAME --rounds N, or start, show or cancel CODE"),
    "bot": ("bot ...", "your own program: bot play GAME, bot join CODE"),
    "admin": ("admin COMMAND", "run the room, with an admin's key"),
    "help": ("help", "this list"),
}
INTERACTIVE = ("", "play", "quick", "join", "watch", "daily", "learn", "rejoin")


class SshCommand(NamedTuple):
    verb: str
    """Empty for the lobby."""
    argument: str = ""
    """For `bot`, `admin`, `table` and `tournament`, all the rest."""
    plain: bool = False
    as_json: bool = False


def parse_command(command: str | None) -> SshCommand:
    if len(command or "") > LONGEST:
        raise Refused(f"A command takes at most {LONGEST:,} characters.")
    words = (command or "").split()
    plain = bool(words) and words[0].lower() == "plain"
    verb, *rest = words[plain:] or [""]
    verb = "help" if verb in ("-h", "--help") else verb.lower()
    if not verb:
        return SshCommand("", plain=plain)
    if verb not in USAGE or verb == "plain":
        raise Refused(f"Unknown command {quoted(verb)}. Try: help")
    usage, about = USAGE[verb]
    if verb == "help":
        return SshCommand(verb)
    if verb in ("bot", "admin", "table", "tournament"):
        return SshCommand(verb, " ".join(rest))
    if rest in (["-h"], ["--help"]):
        return SshCommand("help")
    if verb == "delete-account":
        return SshCommand(verb, " ".join(rest))
    form = usage.removesuffix(" [--json]")
    if as_json := form != usage and "--json" in rest:
        rest.remove("--json")
    least, most = int(" " in form and "[" not in form), int(" " in form)
    if not least <= len(rest) <= most:
        raise Refused(f"Usage: {usage}  ({about})")
    return SshCommand(verb, "".join(rest), plain, as_json)
