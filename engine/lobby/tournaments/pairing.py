"""Swiss seating for tables of more than two: as few repeated opponents as can be found, then like scores together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random

_PREFERRED_SEATS = 4
_REPEAT_COST = 1e7
"""More than any spread of scores can cost."""
_TABLES_A_STEP = 50
_SHUFFLES = 2400
"""Divided by the number of players, since each shuffle of a larger field takes longer to mend."""


def table_sizes(players: int, min_seats: int, max_seats: int) -> list[int]:
    """Within one of each other. A size is under `min_seats` only if no split fits the game, and then bots fill up."""
    count = -(-players // min(max(_PREFERRED_SEATS, min_seats), max_seats))
    if count > 1 and players // count < min_seats and players <= (count - 1) * max_seats:
        count -= 1
    return [players // count + (table < players % count) for table in range(count)]


class PairingSearch:
    """Seats a round in order of score, and improves on that by swapping players between tables."""

    def __init__(
        self, points: Mapping[int, int], earlier: Iterable[Sequence[int]], sizes: Sequence[int], rng: Random
    ) -> None:
        """`points` has the players to seat, and `earlier` who sat at each table so far."""
        self._points = points
        self._rng = rng
        self._met = {player: dict.fromkeys(points, 0) for player in points}
        for table in earlier:
            for one, other in combinations([player for player in table if player in points], 2):
                self._met[one][other] += 1
                self._met[other][one] += 1
        ranked = iter(sorted(rng.sample(list(points), len(points)), key=points.__getitem__, reverse=True))
        self._tables = [list(islice(ranked, size)) for size in sizes]

    def steps(self) -> Iterator[None]:
        """Search, in steps of about a millisecond."""
        for count, _ in enumerate(self._search(), 1):
            if count % max(_TABLES_A_STEP // len(self._tables), 1) == 0:
                yield

    def tables(self) -> list[tuple[int, ...]]:
        """The leaders' first, each with its seats drawn by lot."""
        ranked = sorted(self._tables, key=lambda table: -self._total(table) / len(table))
        return [tuple(self._rng.sample(table, len(table))) for table in ranked]

    def _search(self) -> Iterator[None]:
        yield from self._swap_while_better(range(len(self._tables)))
        best = self._cost()
        is_first_round = not any(any(met.values()) for met in self._met.values())
        for _ in range(0 if is_first_round or len(self._tables) == 1 else _SHUFFLES // len(self._points)):
            kept = [list(table) for table in self._tables]
            yield from self._swap_while_better(self._shuffle_some())
            if (cost := self._cost()) <= best:
                best = cost
            else:
                self._tables = kept

    def _total(self, table: Sequence[int]) -> int:
        return sum(map(self._points.__getitem__, table))

    def _repeats(self, table: Sequence[int]) -> int:
        return sum(self._met[one][other] for one, other in combinations(table, 2))

    def _cost(self) -> float:
        """The second term is, but for a constant, the squared distance of each score from its table's mean."""
        return sum(_REPEAT_COST * self._repeats(table) - self._total(table) ** 2 / len(table) for table in self._tables)

    def _shuffle_some(self) -> list[int]:
        """Deal up to three tables afresh, to get past a seating that no single swap improves."""
        everywhere = range(len(self._tables))
        first = self._rng.choice([index for index in everywhere if self._repeats(self._tables[index])] or everywhere)
        chosen = sorted({first, *self._rng.sample(everywhere, 2)})
        players = [player for index in chosen for player in self._tables[index]]
        dealt = iter(self._rng.sample(players, len(players)))
        for index in chosen:
            self._tables[index] = list(islice(dealt, len(self._tables[index])))
        return chosen

    def _swap_while_better(self, indexes: Iterable[int]) -> Iterator[None]:
        unsettled = set(indexes)
        while unsettled:
            index = unsettled.pop()
            if (other := self._make_best_swap(index)) is not None:
                unsettled |= {index, other}
            yield

    def _make_best_swap(self, index: int) -> int | None:
        """The other table of the swap, or None if none helps."""
        points, met, own = self._points, self._met, self._tables[index]
        own_total, best, best_gain = self._total(own), None, 1e-6
        met_here = {player: sum(met[player][each] for each in own) for player in own}
        for other_index, other in enumerate(self._tables):
            if other_index == index:
                continue
            slope = 2 * (own_total / len(own) - self._total(other) / len(other))
            curve = 1 / len(own) + 1 / len(other)
            saved_by = [met_here[player] - sum(map(met[player].__getitem__, other)) for player in own]
            for other_seat, coming in enumerate(other):
                known = met[coming]
                saved = sum(map(known.__getitem__, other)) - sum(map(known.__getitem__, own))
                for seat, going in enumerate(own):
                    change = points[coming] - points[going]
                    repeats_saved = saved + saved_by[seat] + 2 * known[going]
                    gain = _REPEAT_COST * repeats_saved + change * (slope + change * curve)
                    if gain > best_gain:
                        best, best_gain = (seat, other_index, other_seat), gain
        if best is None:
            return None
        seat, other_index, other_seat = best
        other = self._tables[other_index]
        own[seat], other[other_seat] = other[other_seat], own[seat]
        return other_index
