"""How a finished match came out. The screens, the history and the ratings all take it from here.

A record's own result is by the rules, whoever held the seats. This adds who left, and who was already out.
"""

from collections.abc import Iterable, Sequence

from engine.game import Result, Seat, Value
from engine.lobby.records.record import Move, Record
from engine.lobby.views import Outcome
from engine.match import Match
from engine.wording import listed

REAL_PLAY = 10
"""Moves of one's own that show real play, even in a match that one then leaves."""


class MatchOutcome(Value, frozen=True):
    """The winners, and each seat's place and outcome."""

    result: Result
    """Whoever forfeited comes after all who stayed. Any winners have first place."""
    outcomes: tuple[Outcome, ...]
    by_forfeit: bool
    """The winners are not the ones that the rules name."""


def outcome_of(record: Record) -> MatchOutcome:
    """docs/ratings.md has the rules."""
    assert record.ending is not None
    ending, seats, gone = record.ending, range(len(record.seats)), _forfeited(record)
    winners = _winners(record)
    places = _places([(seat not in winners, *_rank(record, seat)) for seat in seats])
    by_forfeit = bool(winners) and set(winners) != set(ending.result.winners)

    def outcome(seat: Seat) -> Outcome:
        if seat in gone:
            return "walked out"
        if seat in winners:
            return "won"
        is_decided = ending.manner == "played" or (ending.manner == "abandoned" and _out_at(record, seat) is not None)
        return "lost" if is_decided else "unfinished"

    reason = ending.result.reason
    if by_forfeit or (ending.result.winners and not winners):
        reason = "Whoever leaves before the end forfeits."
    return MatchOutcome(Result(winners, places, reason), tuple(map(outcome, seats)), by_forfeit)


def verdict(result: Result, names: Sequence[str], viewer: Seat | None, *, by_forfeit: bool) -> str:
    """Who won, in a sentence for this viewer."""
    winners = ["You" if seat == viewer else names[seat] for seat in result.winners]
    if not winners:
        return "Nobody wins."
    if len(winners) > 1:
        return f"{listed(winners)} share the win{' by forfeit' if by_forfeit else ''}."
    return f"{winners[0]} {'win' if result.winners == (viewer,) else 'wins'}{' by forfeit.' if by_forfeit else '!'}"


def knockouts(match: Match, before: Sequence[int | None] = ()) -> tuple[int | None, ...]:
    """For each seat, the move that put it out of the game, given the same for the move before."""
    return tuple(
        [
            match.moves if at is None and match.game.is_out(match.state, seat) else at
            for seat, at in enumerate(before or [None] * match.seats)
        ]
    )


def outlasted(record: Record, seat: Seat, leaver: Seat) -> bool:
    """Whether `seat` was still in the game when a bot took over for good from `leaver`, who forfeited."""
    at = _out_at(record, seat)
    if at is None or (record.ending and record.ending.manner == "played" and at == len(record.moves)):
        return True
    movers = [move.by for move in record.moves[:at] if move.seat == leaver][-1:]
    return bool(movers) and {*movers, *(move.by for move in record.moves[at:] if move.seat == leaver)} == {"bot"}


def own_moves(moves: Iterable[Move], seat: Seat) -> int:
    return sum(move.seat == seat and move.by == "person" for move in moves)


def really_played(record: Record, seat: Seat) -> bool:
    """The seat's person made `REAL_PLAY` moves, or made any and saw their own game to its end."""
    assert record.ending is not None
    saw_it_out = record.ending.manner == "played" or _out_at(record, seat) is not None
    return own_moves(record.moves, seat) >= (1 if saw_it_out and seat not in _forfeited(record) else REAL_PLAY)


def is_worth_keeping(record: Record) -> bool:
    """Not so for a match that was given up with nothing at stake, and next to nothing played."""
    assert record.ending is not None
    if record.ending.manner != "abandoned" or record.rated:
        return True
    return any(
        really_played(record, seat) or (player.kind == "account" and own_moves(record.moves, seat))
        for seat, player in enumerate(record.seats)
    )


def _forfeited(record: Record) -> set[Seat]:
    assert record.ending is not None
    return {*record.walked_out, *(record.ending.absent if record.ending.manner == "played" else ())}


def _out_at(record: Record, seat: Seat) -> int | None:
    out = record.ending.out if record.ending else ()
    return out[seat] if seat < len(out) else None


def _rank(record: Record, seat: Seat) -> tuple[int, int]:
    """Lower is better."""
    assert record.ending is not None
    if seat in record.walked_out:
        return 3, -record.walked_out.index(seat)
    if record.ending.manner == "played":
        return (2, 0) if seat in record.ending.absent else (0, record.ending.result.places[seat])
    at = _out_at(record, seat)
    return (0, 0) if at is None else (1, -at)


def _places(ranks: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple([1 + sum(other < own for other in ranks) for own in ranks])


def _winners(record: Record) -> tuple[Seat, ...]:
    assert record.ending is not None
    ending, gone = record.ending, _forfeited(record)
    stayed = [seat for seat in range(len(record.seats)) if seat not in gone]
    people = [seat for seat in stayed if record.seats[seat].kind != "bot"]
    if not gone:
        return ending.result.winners
    if ending.manner == "closed" or not stayed:
        return ()
    best = min(_rank(record, seat) for seat in stayed)
    leaders = [seat for seat in stayed if _rank(record, seat) == best]

    def may_win(seat: Seat) -> bool:
        """Being out bars a win, unless only the leavers' stand-ins lasted longer."""
        return _out_at(record, seat) is None or (
            seat in leaders and all(outlasted(record, seat, leaver) for leaver in gone)
        )

    if any(seat in people for seat in ending.result.winners):
        return tuple([seat for seat in ending.result.winners if seat not in gone])
    if len(people) == 1 and may_win(people[0]):
        rivals = [seat for seat, player in enumerate(record.seats) if player.kind != "bot" and seat != people[0]]
        if gone.issuperset(rivals):
            return (people[0],)
    return tuple([seat for seat in leaders if may_win(seat)]) if ending.result.winners else ()
