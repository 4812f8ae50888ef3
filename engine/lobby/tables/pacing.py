"""How long a table dwells on each move, so that people can follow the bots and never wait long for them."""

from engine.lobby.clock import Clock

LONGEST_WAIT = 7.5
"""Seconds, at the normal pace and speed, from a person's answer to the next question for a person."""
_SHARE_OF_TIME_LEFT = 0.3
"""The most that one move takes of what is left of that wait, since nobody knows how many more will follow."""
_DECISION_GAP = 0.35
"""The least between a move and a bot's next decision, so that two moves never blur into one."""
_REACTION_GAP = 0.05


class Pacing:
    """Decides when the latest move has been shown for long enough. The longer people wait, the sooner that is."""

    __slots__ = ("_asked", "_clock", "_moved_at", "_new_move", "_pace", "_readable_at", "_waiting_since", "factor")

    def __init__(self, clock: Clock, pace: float) -> None:
        self.factor = 1.0
        """Scales the latest move's dwell and its animation, on top of the table's pace."""
        self._clock = clock
        self._pace = pace
        self._new_move: tuple[float, bool] | None = None
        self._asked = True
        self._moved_at = self._readable_at = self._waiting_since = clock.now()

    def moved(self, dwell: float, *, by_person: bool) -> None:
        """A person who moves has seen all that came before. `update` must follow."""
        self._new_move = dwell, by_person

    def update(self, *, speed: float, game_pace: float, asked: bool, waiting: bool) -> None:
        """`asked`: a person has a question now. `waiting`: the match runs, and a person is still in it."""
        now = self._clock.now()
        if self._asked or not waiting:
            self._waiting_since = now
        self._asked = asked or not waiting
        if self._new_move is None:
            return
        (dwell, by_person), self._new_move = self._new_move, None
        time_left = max(LONGEST_WAIT * self._pace * speed - (now - self._waiting_since), 0)
        allowed = time_left if self._asked else time_left * _SHARE_OF_TIME_LEFT
        wanted = max(dwell, _DECISION_GAP) * self._pace * speed * game_pace
        self.factor = speed * game_pace * (allowed / wanted if wanted > allowed else 1)
        readable_at = now + dwell * self._pace * self.factor
        self._moved_at, self._readable_at = now, readable_at if by_person else max(readable_at, self._readable_at)

    def pause(self, *, reaction: bool) -> float:
        """Seconds from now until a bot may move, or the table may pass for someone."""
        gap = (_REACTION_GAP if reaction else _DECISION_GAP) * self._pace * self.factor
        return max(max(self._readable_at, self._moved_at + gap) - self._clock.now(), 0)
