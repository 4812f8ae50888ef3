"""A finished match played again from its record, a little at a time so that nobody else is held up."""

from collections.abc import Callable

from engine.game import AnyGame, Refused, Step
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.records.record import Record, replay
from engine.match import Match, read_action

_MOVES_AT_A_TIME = 25


class ReplayLoader:
    """Replays a record into its positions, a few moves at each turn of the loop."""

    def __init__(self, game: AnyGame, record: Record, clock: Clock, done: Callable[[], object]) -> None:
        self._game = game
        self._record = record
        self._fold = replay(game, record)
        self._done = done
        self._next = ResettableTimer(clock)
        self.matches: list[Match] = [next(self._fold)]
        self.fault = ""
        """Why the match stops short, if it does."""
        self._next.set(0, self._go_on)

    def steps(self) -> list[Step[object, object, object]]:
        first, *later = self.matches
        return [
            Step(None, None, first.state, first.events),
            *(
                Step(move.seat, read_action(self._game, move.action), match.state, match.events)
                for move, match in zip(self._record.moves, later, strict=False)
            ),
        ]

    def stop(self) -> None:
        self._next.clear()

    def _go_on(self) -> None:
        try:
            for _ in range(_MOVES_AT_A_TIME):
                self.matches.append(next(self._fold))
        except StopIteration:
            self._done()
        except Refused as error:
            self.fault = str(error)
            self._done()
        else:
            self._next.set(0, self._go_on)
