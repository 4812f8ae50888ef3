"""Commands that are bound to fail, refused before they take over from a window in the middle of a game."""

from engine.game import Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.lobby import Lobby
from engine.lobby.tables.live_match import DISK_FAILING


def refuse_slip(lobby: Lobby, person: Person, verb: str, argument: str, origin: str, ssh: str) -> None:
    own = {table.code for table in person.tables}
    match verb:
        case "watch" if not argument:
            lobby.busiest()
        case "watch":
            lobby.find(argument, origin)
        case "join" if codes.read_code(argument) not in own:
            table = lobby.find(argument, origin)
            if not table.free_seats:
                state = "has started" if table.is_live else "is full" if table.status == "waiting" else "has finished"
                lost = table.is_live and any(
                    seat_state.kind == "guest" and not seat_state.present for seat_state in table.seats
                )
                hint = "  (If you were a guest at it, run the rejoin line that you were shown.)" * lost
                raise Refused(f"Table {table.code} {state}, but you can watch it: {ssh} watch {table.code}{hint}")
            _require_a_seat_to_spare(lobby, person)
        case "play" | "quick":
            game = lobby.game(argument) if argument else None
            if not any(game in (None, table.game) for table in person.tables):
                _require_a_seat_to_spare(lobby, person)
                if lobby.context.disk_failing:
                    raise Refused(DISK_FAILING)


def _require_a_seat_to_spare(lobby: Lobby, person: Person) -> None:
    held = [table.code for table in person.tables if table.status != "finished"]
    if len(held) >= lobby.context.limits.tables_per_person:
        raise Refused(f"You have as many seats as you may, at {', '.join(held)}. Finish or leave a game first.")
