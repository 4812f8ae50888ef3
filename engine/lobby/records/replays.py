"""The positions of finished matches, worked out when they are wanted and shared by all who replay them."""

from itertools import islice
from weakref import WeakValueDictionary

from engine.game import AnyGame, Refused, Seat
from engine.lobby.records.record import Record, latest_words, replay_from, set_up
from engine.match import Match

SEGMENT = 32
"""Moves from one checkpoint to the next."""
_SEGMENTS_KEPT = 8
_REPLAYS_KEPT = 16
MOVES_KEPT = 20_000
"""In all the replays that are kept although nobody may have them open."""


class Replay:
    """Any position of one match, played on from the checkpoint before it."""

    def __init__(self, game: AnyGame, record: Record) -> None:
        self.game = game
        self.record = record
        self.last = len(record.moves)
        """The last move that can be shown, as far as is known."""
        self.fault = ""
        """Why the match stops short, if it has been found to."""
        self._checkpoints: list[tuple[Match, dict[Seat, str]]] = [
            (set_up(game, record), latest_words(record.seats, ()))
        ]
        self._segments: dict[int, list[Match]] = {}
        """The least recently used first."""

    def work_towards(self, number: int) -> bool:
        """Do a few milliseconds of the work that `at(number)` needs. True once none is left. It may lower `last`."""
        wanted, furthest = min(number, self.last) // SEGMENT, len(self._checkpoints) - 1
        self._segment(min(wanted, furthest))
        return wanted <= furthest

    def at(self, number: int) -> Match:
        """The match after that many moves, up to `last`, once `work_towards` has reached it."""
        return self._segment(number // SEGMENT)[number % SEGMENT]

    def _segment(self, index: int) -> list[Match]:
        self._segments[index] = segment = self._segments.pop(index, None) or self._play(index)
        if len(self._segments) > _SEGMENTS_KEPT:
            del self._segments[next(iter(self._segments))]
        return segment

    def _play(self, index: int) -> list[Match]:
        first, words = self._checkpoints[index]
        matches, words = [first], dict(words)
        try:
            for match in islice(replay_from(first, self.record, words), SEGMENT):
                matches.append(match)
        except Refused as error:
            self.fault, self.last = str(error), matches[-1].moves
        if len(matches) > SEGMENT and index == len(self._checkpoints) - 1:
            self._checkpoints.append((matches[-1], words))
        return matches


class Replays:
    """Gives everyone who opens a match the same `Replay`, and keeps the latest for whoever opens them next."""

    def __init__(self) -> None:
        self._open: WeakValueDictionary[str, Replay] = WeakValueDictionary()
        self._kept: dict[str, Replay] = {}

    def of(self, game: AnyGame, record: Record) -> Replay:
        replay = self._open.get(record.id)
        if replay is None or replay.record != record:
            replay = self._open[record.id] = Replay(game, record)
        self._kept.pop(record.id, None)
        self._kept[record.id] = replay
        while len(self._kept) > _REPLAYS_KEPT or sum(len(one.record.moves) for one in self._kept.values()) > MOVES_KEPT:
            del self._kept[next(iter(self._kept))]
        return replay
